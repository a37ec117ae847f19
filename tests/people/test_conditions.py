"""/condition: what it keeps, who hears of it, and what follows a death."""

import pytest

from tests.tables import restart, state, stored_with

WORK = "skill:Masonry attribute:ST interval:day points:9000"


@pytest.fixture
async def site(table):
    await table.gm.type("/crew new name:Masons members:3 x Masonry-12 ST 11 HT 10")
    await table.gm.type("/character set name:Spy npc:True stats:ST 9, Stealth-14")
    await table.gm.type(f"/project new name:Gate {WORK} crew:Masons")
    return table


async def test_injury_is_kept_apart_from_the_sheet_and_survives_an_import(table):
    await table.ann.type("/character set name:Murdock stats:ST 12")
    answer = await table.gm.type("/condition who:Murdock hurt:6")
    assert "Murdock is hurt: −6 HP" in answer.public
    await table.ann.type("/character import")
    await table.ann.fill("Murdock\nST 14; DX 12; IQ 12; HT 10.\nSkills: Lockpicking-15.")
    await restart(table)
    sheet = (await table.ann.type("/character show")).text
    assert "HP 8 of 14 · resting · well in about 12 days" in sheet
    assert "is well again" in (await table.gm.type("/condition who:Murdock heal:9")).public
    assert await stored_with(table, "condition") == []


async def test_a_modifier_is_on_every_roll_until_it_is_lifted(table):
    await table.gm.type("/condition who:Murdock, Hilda modifier:drunk -2")
    table.dice.script(roll=[9, 9, 9])
    assert "9 vs 12" in (await table.ann.type("/roll check:Lockpicking")).public
    assert "drunk −2" in (await table.ann.type("/roll check:DX")).public
    lifted = await table.gm.tap("drunk −2")
    assert "Murdock and Hilda no longer roll with drunk −2" in lifted.public
    assert "9 vs 14" in (await table.ann.type("/roll check:Lockpicking")).public


async def test_the_clock_ends_a_modifier_and_an_absence(table):
    await table.gm.type("/condition who:Murdock modifier:flu -1 lasts:2h away:3 days")
    sheet = (await table.ann.type("/character show")).text
    assert "Away for 3 days" in sheet
    assert "flu −1, for 2 h" in sheet
    await table.gm.type("/campaign time advance:3 days")
    sheet = (await table.ann.type("/character show")).text
    assert "flu" not in sheet
    assert "Away" not in sheet


async def test_the_table_hears_of_an_npc_at_work_with_no_numbers(site):
    answer = await site.gm.type("/condition who:Masons 1, Spy hurt:4 modifier:fever -3")
    assert answer.public == "🩹 Masons 1 is hurt."
    assert "HP 7 of 11" in answer.text
    assert "Spy" not in (await site.ann.type("/log")).text
    assert (await site.gm.tap("Tell the table")).public == "🩹 Spy is hurt."


async def test_the_dead_keep_their_sheet_and_leave_every_place_and_undo_brings_it_back(site):
    before = await state(site)
    assert "Masons 2 has died" in (await site.gm.type("/condition who:Masons 2 dead:True")).public
    after = await state(site)
    assert len(after["characters"]) == len(before["characters"])
    assert len(after["crews"][0]["members"]) == len(after["tasks"][0]["workers"]) == 2
    assert "Died on day 1" in (await site.gm.type("/character show name:Masons 2")).text
    for command in (
        "/task assign task:Gate who:Masons 2",
        "/crew add name:Masons members:Masons 2",
        "/roll check:ST character:Masons 2",
    ):
        assert "Masons 2 is dead" in (await site.gm.type(command)).text
    assert "Masons 2 has died" in (await site.gm.type("/recap")).text
    await site.gm.type("/undo")
    assert await state(site) == before


async def test_a_dead_character_is_no_longer_of_the_party(table):
    await table.gm.type("/condition who:Murdock dead:True")
    assert "Murdock" not in (await table.gm.type("/ask check:Per")).public
    assert "Murdock is dead" in (await table.ann.type("/roll check:Lockpicking")).text
    await table.ann.type("/character set name:Dai stats:DX 15")
    assert "Dai" in (await table.ann.type("/roll check:DX")).public


async def test_bad_input_is_named_and_changes_nothing(table):
    await table.gm.type("/condition who:Hilda dead:True")
    before = await state(table)
    for options, cause in {
        "Murdock hurt:0": "from 1 to 1,000",
        "Murdock heal:3": "no injury to heal",
        "Murdock lasts:1s hurt:2": "lasts is for a modifier",
        "Murdock modifier:shock 0": "no modifier called shock",
        "Murdock modifier:shock 2": "has no sign",
        "Murdock away:soon": "soon",
        "Murdock dead:False": "changes nothing",
        "Murdock, Hilda hurt:1": "Dead already: Hilda",
        "Murdock, Nobody hurt:1": "Nobody",
    }.items():
        assert cause in (await table.gm.type(f"/condition who:{options}")).text
    assert "Only a GM" in (await table.ann.type("/condition who:Murdock hurt:1")).text
    assert await state(table) == before


async def test_the_dead_neither_teach_nor_answer_a_call(site):
    await site.gm.type("/condition who:Spy dead:True")
    taught = await site.gm.type("/learn skill:Stealth hours:9 teacher:Spy character:Hilda")
    assert "Spy is dead" in taught.text
    assert " vs " not in (await site.gm.type("/ask check:Stealth who:Spy secret:True")).text


async def test_the_dead_draw_no_upkeep_and_the_hurt_do(site):
    await site.gm.type("/stores change:+100 meals")
    for who in ("Masons", "Spy"):
        await site.gm.type(f"/upkeep who:{who} uses:1 meals")
    await site.gm.type("/condition who:Spy, Masons 1 dead:True")
    await site.gm.type("/condition who:Masons 2 hurt:50")
    await site.gm.type("/campaign time advance:10 days")
    await site.gm.tap("Approve")
    assert "80" in (await site.ann.type("/stores")).text
