"""/character rename and /character give."""

import json

from tests.tables import export, state, stored_rows


async def give_hilda_a_past(table):
    gm, bob = table.gm, table.bob
    await gm.type("/character set name:Hilda stats:Research-18, History-18")
    await gm.type("/source new name:Annals block:Base time: 1h; Research: +6; Knows: History-18")
    await gm.type("/source plant source:Annals topic:runes answer:They are a map.")
    table.dice.script(research=[6], know=[6])
    await gm.type("/research topic:runes source:Annals subject:History character:Hilda")
    await gm.type("/topic new name:bread skills:History facts:-20: It is baked")
    await bob.type("/know bread")
    await gm.type("/task new name:wall skill:Masonry points:400 setbacks:ignore")
    await bob.type("/work wall")
    await gm.type("/award points:3")
    await bob.type("/spend skill:Stealth points:1")
    await bob.type("/learn skill:Masonry hours:100 story:true")
    await gm.type("/downtime open 1 month")
    await bob.type("/downtime plan")
    await bob.fill("Masonry, 4 h")


async def test_everything_follows_a_new_name(table):
    await give_hilda_a_past(table)
    await table.gm.type("/character set name:Hilda stats:Teaching-14")
    await table.ann.type("/downtime plan")
    await table.ann.fill("Masonry, 4 h, with Hilda")
    before = await state(table)
    assert (
        "Hilda is now called Greta" in (await table.bob.type("/character rename to:Greta")).public
    )

    after = await state(table)
    assert json.dumps(after) == json.dumps(before).replace("Hilda", "Greta")
    assert "runes" in (await table.bob.type("/discoveries")).text
    await table.gm.undo()
    assert await state(table) == before


async def test_a_name_is_taken_once_and_an_npcs_stays_secret(table):
    await table.gm.type("/character set name:Spy stats:IQ 9 npc:true")
    assert (await table.bob.type("/character rename to:murdock")).refused
    assert (await table.bob.type("/character rename to:Max name:Murdock")).refused
    assert not (await table.gm.type("/character rename to:Mole name:Spy")).public
    assert "now called Mole" in (await table.bob.type("/character rename to:Mole")).public
    assert (
        "Rename this one first"
        in (await table.gm.type("/character give name:Mole (NPC)", to=table.ann.member)).text
    )


async def test_everything_follows_a_gift_and_outlasts_the_givers_erasure(table):
    await give_hilda_a_past(table)
    ann, bob = table.ann, table.bob
    assert (await ann.type("/character give name:Hilda", to=ann.member)).refused
    assert "private ones too" in (await bob.type("/character give", to=ann.member)).text
    assert "Hilda is now played by" in (await bob.tap("Give the character")).public

    assert (await bob.type("/discoveries character:Hilda")).refused
    assert "runes" in (await ann.type("/discoveries character:Hilda")).text
    assert "Murdock" in (await ann.type("/character show")).text
    given = await state(table)
    assert str(bob.id) not in json.dumps({k: v for k, v in given.items() if k != "first_studies"})

    await bob.type("/privacy")
    await bob.tap("Delete")
    await bob.tap("In this server")
    assert str(bob.id) not in str(await stored_rows(table))
    assert await state(table) == given


async def test_a_gift_is_erased_with_its_new_player(table):
    await give_hilda_a_past(table)
    await table.bob.type("/character give", to=table.ann.member)
    await table.bob.tap("Give the character")
    await table.ann.type("/privacy")
    await table.ann.tap("Delete")
    await table.ann.tap("In this server")
    assert "Hilda" not in json.dumps(await export(table))
    assert str(table.ann.id) not in str(await stored_rows(table))


async def test_an_npc_leaves_their_crew_to_become_a_newcomers_character(table):
    eve = table.add_player("Eve")
    await table.gm.type("/crew new name:Masons members:2 x Masonry-12")
    await table.gm.type("/character give name:Masons 1", to=eve.member)
    assert "vs 12" in (await eve.type("/roll check:Masonry")).public
    assert len((await state(table))["crews"][0]["members"]) == 1


async def test_a_sheet_for_a_character_who_was_given_away_is_told_how_to_get_them_back(table):
    await table.ann.type("/character give", to=table.bob.member)
    await table.ann.type("/character import")
    refusal = await table.ann.fill("Murdock\nST 10, DX 14, IQ 12, HT 11\nLockpicking-15")
    assert refusal.refused
    assert "/character give" in refusal.text
    assert "delete" not in refusal.text
