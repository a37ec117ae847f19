"""A sheet that comes back, or is pasted in a hurry, keeps what play has made of it."""

import pytest

from tests.tables import export

STEALTHY = "Murdock\nST 10; DX 12; IQ 12; HT 10\nSkills: Stealth (A) DX{:+} [{}]-{}"


async def paste(person, text, options=""):
    await person.type(f"/character import {options}".strip())
    return await person.fill(text)


async def characters(table):
    return {each["name"]: each for each in (await export(table))["characters"]}


async def stealth(table):
    (skill,) = (await characters(table))["Murdock"]["skills"]
    return skill["points"], skill["level"]


async def forget(table):
    table.dice.script(decay=[17] * 9)
    await table.gm.type("/campaign learning decay:true")
    await table.gm.type("/campaign time advance:6 months")
    await table.gm.tap("Let the time pass")


async def test_an_unchanged_sheet_does_not_bring_back_a_forgotten_skill(table):
    await paste(table.ann, STEALTHY.format(-1, 1, 11))
    await forget(table)
    await paste(table.ann, STEALTHY.format(-1, 1, 11))
    assert await stealth(table) == (0, 7)  # its default, DX-5


async def test_a_sheet_copied_between_decay_and_study_loses_no_points(table):
    await paste(table.ann, STEALTHY.format(2, 8, 14))
    await forget(table)
    assert await stealth(table) == (4, 13)
    table.dice.script(learning=[3] * 5)
    await table.ann.type("/learn Stealth hours:2000")
    await paste(table.ann, STEALTHY.format(1, 4, 13))
    assert await stealth(table) == (9, 14)


async def test_a_technique_follows_a_skill_that_is_set(table):
    stats = "Skills: Karate (H) DX+1 [8]-14; Techniques: Kicking (H) Karate-1 [2]-13"
    await table.ann.type("/character set", name="Murdock", stats=stats)
    await table.ann.type("/character set name:Murdock stats:Karate-17")
    assert "vs 16" in (await table.ann.type("/roll Kicking")).public


async def test_a_gm_who_left_npc_out_can_add_it(table):
    orlok = "Count Orlok\nST 20; DX 14\nSkills: Research-15"
    await paste(table.gm, orlok)
    await table.gm.tap("My own")
    await paste(table.gm, orlok, "npc:true")
    await table.gm.tap("Turn it into the NPC")
    assert "Count Orlok" not in await table.ann.suggestions("/learn", "teacher")
    assert [each["owner_id"] for each in (await export(table))["characters"]].count(None) == 1


async def test_a_gm_is_asked_before_a_paste_replaces_a_players_sheet(table):
    before = await characters(table)
    assert "a player's character" in (await paste(table.gm, "Hilda\nST 9; IQ 14")).text
    await table.gm.tap("Make an NPC")
    assert before["Hilda"] in (await export(table))["characters"]


async def test_a_fuller_name_is_asked_about(table):
    assert "or someone new?" in (await paste(table.ann, "Murdock Grey\nST 9; IQ 14")).text
    await table.ann.tap("Murdock")
    assert (await characters(table)).keys() == {"Murdock", "Hilda"}


@pytest.mark.parametrize(
    "text",
    [
        "Will\nSkills: Spear-12, Stealth-10\n\nCaptain\nSkills: Leadership-14, Spear-15",
        "Will: ST 12, Spear-12\nCaptain: IQ 12, Spear-15",
        "Captain: IQ 12, Spear-15\nWill: ST 12, Spear-12",
    ],
)
async def test_pasted_npcs_keep_their_own_skills(table, text):
    await paste(table.gm, text, "crew:Watch")
    found = await characters(table)
    spears = [
        skill["level"]
        for name in ("Will", "Captain")
        for skill in found[name]["skills"]
        if skill["name"] == "Spear"
    ]
    assert spears == [12, 15]


async def test_skills_in_titled_groups_are_one_characters(table):
    groups = "Combat\nSkills: Stealth-12\n\nSocial\nSkills: Diplomacy-12"
    await paste(table.ann, f"Murdock\nST 10; DX 12\n\n{groups}")
    skills = (await characters(table))["Murdock"]["skills"]
    assert {"Stealth", "Diplomacy"} <= {skill["name"] for skill in skills}


async def test_a_gms_new_character_joins_the_party_only_if_they_say_so(table):
    assert (
        "Who is The Duke?" in (await table.gm.type("/character set stats:IQ 14 name:The Duke")).text
    )
    assert "Made The Duke (NPC)" in (await table.gm.tap("An NPC")).text
    assert "The Duke" not in await table.ann.suggestions("/learn", "teacher")
