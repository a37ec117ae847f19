import re
from pathlib import Path
from unittest import mock

import discord
import pytest

from tests.tables import restart, state

SAMPLES = Path(__file__).parents[1] / "sheets" / "samples"
ZOE = (SAMPLES / "zoe.gcs").read_bytes()


async def upload(person, data, filename="zoe.gcs", options=""):
    data = data.encode() if isinstance(data, str) else data
    return await person.type(f"/character import {options}".strip(), file=(filename, data))


async def test_an_imported_character_is_summed_up_in_private_and_can_roll_at_once(table):
    answer = await upload(table.ann, ZOE)
    assert not answer.public
    for part in ("Imported Zoë Marrow", "DX 13", "3 skills · 1 spell", "Charisma 3"):
        assert part in answer.text
    table.dice.script(roll=[9])
    assert "9 vs 13" in (await table.ann.type("/roll check:lockpicking")).public
    assert "A. Player" not in str(await state(table))


async def test_what_a_sheet_leaves_unknown_is_named(table):
    text = "ST 11; IQ 12; HT 10.\nSkills: Traps; Stealth-12; he owns 3 dogs."
    answer = await upload(table.ann, text, "Old_Tom.txt")
    for part in ("Imported Old Tom", "has no DX", "No level is given for Traps", "he owns 3 dogs"):
        assert part in answer.text
    assert "No skills were found" in (await upload(table.ann, "ST 11", "a.txt")).text


async def test_importing_again_lists_what_changed(table):
    answer = await upload(table.ann, ZOE, options="name:Murdock")
    for part in (
        "Updated Murdock",
        "ST 10 → 11",
        "Lockpicking/TL3 14 → 13",
        "Removed\nStreetwise, Research",
    ):
        assert part in answer.text
    assert "Changed\nNothing." in (await upload(table.ann, ZOE, options="name:Murdock")).text


async def test_a_failed_import_leaves_the_character_untouched(table):
    before = await state(table)
    answer = await upload(table.ann, ZOE[:900], options="name:Murdock")
    assert answer.refused
    assert "cut short" in answer.text
    assert await state(table) == before


async def test_nothing_is_downloaded_that_would_be_refused_anyway(table):
    with mock.patch.object(discord.Attachment, "read", side_effect=AssertionError):
        assert "10 MiB" in (await upload(table.ann, b" " * (10 * 2**20 + 1))).text
        assert "Only a GM" in (await upload(table.ann, ZOE, options="npc:True")).text


async def test_a_refused_paste_comes_back_to_be_mended(table):
    await table.ann.type("/character import")
    assert "no name" in (await table.ann.fill("DX 13, Traps-12")).text
    form = await table.ann.tap("Fix it")
    assert form.boxes["Stats"]["value"] == "DX 13, Traps-12"
    assert "Imported Dai" in (await table.ann.fill("DX 13, Traps-12", "Dai")).text


async def test_a_player_cannot_import_over_anothers_character(table):
    before = await state(table)
    assert (await upload(table.bob, ZOE, options="name:Murdock")).refused
    assert await state(table) == before


async def test_a_player_picks_one_character_from_a_file_of_several(table):
    party = "Ulf: ST 11, Masonry-12\nIda: ST 9, Traps-13"
    assert "Ulf and Ida" in (await upload(table.ann, party)).text
    assert "Imported Ida" in (await upload(table.ann, party, options="name:ida")).text


async def test_setting_a_stat_says_what_changed_and_the_gm_can_see_it(table):
    answer = await table.ann.type("/character set name:murdock stats:iq 13 lockpicking 15")
    assert "IQ 12 → 13\nLockpicking 14 → 15" in answer.text
    assert "Skills keep their levels" in answer.text
    assert "Lockpicking 14 → 15" in (await table.gm.type("/log")).text


async def test_a_typed_skill_is_the_known_one_whatever_its_punctuation(table):
    ann = table.ann
    await ann.type("/character set name:Dai stats:Fast-Talk-9 Guns/TL8 (Pistol)-9 Guns (Rifle)-9")
    answer = await ann.type("/character set name:Dai stats:fast talk 12, guns pistol 13")
    assert "Fast-Talk 9 → 12\nGuns/TL8 (Pistol) 9 → 13" in answer.text
    vague = await ann.type("/character set name:Dai stats:guns 14")
    assert "could be Guns/TL8 (Pistol) or Guns (Rifle)" in vague.text


async def test_a_new_skill_that_looks_like_a_slip_is_pointed_out(table):
    typed = "/character set name:Murdock stats:researh 12, lockpick 15, Search 11"
    answer = await table.ann.type(typed)
    assert re.findall(r"If you meant (\w+)", answer.text) == ["Research", "Lockpicking"]


async def test_the_start_of_a_name_makes_no_second_character_unasked(table):
    assert "or someone new?" in (await table.ann.type("/character set name:Murd stats:IQ 9")).text
    assert "Updated Murdock" in (await table.ann.tap("Murdock")).text
    await table.ann.type("/character set name:Murd stats:IQ 9")
    assert "Made Murd" in (await table.ann.tap("Someone new")).text


@pytest.mark.parametrize("joiner", [" and ", ", and ", " + ", " "])
async def test_headcounts_may_be_joined_as_people_speak(table, joiner):
    members = f"2 x Masonry-12{joiner}3x Hauler ST 13"
    answer = await table.gm.type(f"/crew new name:Masons members:{members}")
    assert "Masons 1 and 1 more\nMasonry-12\nHauler 1 and 2 more\nST 13" in answer.text


async def test_a_wrong_skill_can_be_removed_and_that_can_be_undone(table):
    before = await state(table)
    assert await table.ann.suggestions("/character remove", "skill", "stre") == ["Streetwise"]
    assert "Removed Streetwise" in (await table.ann.type("/character remove skill:street")).text
    assert "Streetwise" not in (await table.ann.type("/character show")).text
    assert (await table.bob.type("/character remove skill:DX character:Murdock")).refused
    await table.gm.undo()
    assert await state(table) == before


async def test_a_long_sheet_is_paged_and_its_buttons_outlive_a_restart(table):
    names = [f"{a}{b}{'_' * 90}" for a in "ABCDEF" for b in "abcdefghijklmnopqrstuvwxy"]
    await upload(table.ann, "Sage\nIQ 14\nSkills: " + "; ".join(f"{name}x-12" for name in names))
    first = await table.ann.type("/character show")
    assert "Page 1 of 6" in first.text
    assert first.text.count(" 12") == 25
    await restart(table)
    assert "Page 2 of 6" in (await table.ann.tap("More")).text
    assert "Page 6 of 6" in (await table.ann.tap("Fa")).text


async def test_players_learn_nothing_of_npcs(twins):
    async def game(table, secret):
        await table.gm.type(f"/character set name:{secret} stats:ST 15 npc:True")
        await table.gm.type(f"/crew new name:{secret}s members:2 x Spear-12")
        for typed in ("list", "show name:Ogre", "remove skill:ST character:Ogre"):
            await table.ann.type(f"/character {typed}")
        await table.ann.type("/crew show name:Ogres")
        await upload(table.ann, ZOE, options="name:Ogre")
        return await table.ann.suggestions("/character import", "crew")

    one, other = await twins(game, "Ogre", "Troll")
    assert one == other


async def test_a_gm_pastes_many_npcs_into_a_crew(table):
    await table.gm.type("/character import")
    blocks = "Ulf\nST 11; DX 10.\nSkills: Masonry-12.\n\nIda\nST 9; DX 12.\nSkills: Masonry-14."
    answer = await table.gm.fill(blocks, "", "Wallers")
    assert "Imported 2 NPCs" in answer.text
    assert "Wallers is now a crew of 2" in answer.text
    again = await upload(table.gm, blocks.replace("-14", "-15"))
    assert "Ida (updated: Masonry 14 → 15)" in again.text
    assert "Wallers · crew of 2" in (await table.gm.type("/character list")).text
    assert "Masonry-15" in (await table.gm.tap("Wallers")).text


async def test_a_crew_is_made_of_names_stats_and_headcounts(table):
    gm = table.gm
    await gm.type("/character set name:Ulf stats:Leadership-13 npc:True")
    made = await gm.type("/crew new name:Masons members:Ulf, 12 x Masonry-12 ST 11")
    assert "a crew of 13" in made.text
    assert "Masons 1 and 11 more\nMasonry-12, ST 11" in made.text
    added = await gm.type(
        "/crew add name:masons members:Ida: Traps-12; Bo: ST 9; 2 x Hauler: ST 13; 1 x ST 8"
    )
    for part in ("a crew of 18", "Ida", "Bo", "Hauler 1 and 1 more", "Masons 13"):
        assert part in added.text
    assert "Ulf has left" in (await gm.type("/crew remove name:Masons member:Ulf")).text
    await gm.type("/character delete name:Ida")
    assert "crew of 16" in (await gm.type("/crew list")).text
    await gm.type("/crew new name:Night shift members:Masons 1, Masons 2")
    assert "11 numbered members. Kept 5" in (await gm.type("/crew delete name:Masons")).text
    assert "a crew of 2" in (await gm.type("/crew show name:Night")).text


async def test_a_crew_that_cannot_be_made_changes_nothing(table):
    before = await state(table)
    for members, cause in {
        "501 x ST 10": "1 to 500",
        "Masonry-12": "no name",
        "Murdock": "no NPC called",
        "Ulf: ST 11; 3 x Masonry": "could not read “Masonry”",
        "Ulf: ST 11; ulf: ST 12": "Two NPCs",
    }.items():
        assert cause in (await table.gm.type(f"/crew new name:Masons members:{members}")).text
    assert await state(table) == before


async def test_a_crew_of_the_largest_size_can_be_pasted_and_paged(table):
    await table.gm.type("/crew new name:Army")
    members = "\n".join(f"25 x Spear-{level}" for level in range(1, 21))
    assert "a crew of 500" in (await table.gm.fill("Army", members)).text
    assert "Spear-20" in (await table.gm.tap("More")).text


async def test_points_learned_here_wait_until_the_sheet_holds_them(table):
    await upload(table.ann, ZOE)
    table.dice.script(learning=[9] * 4)
    await table.ann.type("/learn skill:Lockpicking hours:400 also:600 teacher")
    stale = await upload(table.ann, ZOE)
    assert (
        "Still to copy to your sheet\nLockpicking/TL3 14 · 8 pts · 4 pts gained in play"
        in stale.text
    )
    copied = ZOE.replace(b'"points": 4', b'"points": 8').replace(b'"level": 13', b'"level": 14')
    assert "now on your sheet\nLockpicking/TL3: 4 points" in (await upload(table.ann, copied)).text
    assert "Lockpicking/TL3 14 · 8 pts\n" in (await table.ann.type("/character show")).text


async def test_a_task_asks_once_which_of_several_skills_is_used(table):
    await upload(table.ann, "Ida\nIQ 12, ST 10, DX 10\nMechanic/TL6 (Cars)-13, Mechanic (Boats)-11")
    await table.gm.type("/task new name:engine skill:Mechanic attribute:IQ points:400 interval:1h")
    assert "Which Mechanic" in (await table.ann.type("/work task:engine")).text
    table.dice.script(work=[10, 10])
    await table.ann.tap("Mechanic (Boats)")
    assert "10 vs 11" in (await table.ann.type("/work task:engine")).public


async def test_a_gm_must_say_which_when_a_player_takes_the_name_of_an_npc(table):
    await table.gm.type("/character set name:Spy stats:IQ 14, Stealth-15 npc:true")
    await table.ann.type("/character set name:Spy stats:IQ 9, Stealth-8")
    for command in ("/roll check:IQ character:Spy", "/character set name:Spy stats:Poisons-16"):
        assert "could be Spy (NPC) or Spy (player)" in (await table.gm.type(command)).text
    await table.gm.type("/character set name:Spy (NPC) stats:Poisons-16")
    await table.gm.type("/character set name:Spy (player) stats:Cooking-11")
    sheet = (await table.ann.type("/character show Spy")).text
    assert "Cooking" in sheet
    assert "Poisons" not in sheet
    assert "Poisons" in (await table.gm.type("/character show Spy (NPC)")).text
