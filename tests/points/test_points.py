"""/award, /spend, and what the GM is told of the players' sheets."""

from bot.demo.people import text_of
from tests.tables import restart, state


async def sheet(person):
    return (await person.type("/character show")).text


async def test_an_award_goes_to_the_party_or_to_those_named(table):
    assert (await table.ann.type("/award points:3")).refused
    posted = (await table.gm.type("/award points:3 reason:The abbey")).public
    assert "Hilda and Murdock · +3 points each · The abbey" in posted
    await table.gm.type("/character set name:Spy stats:IQ 9 npc:true")
    answer = await table.gm.type("/award points:1 who:Murdock, Spy")
    assert "Spy" in answer.text
    assert "Spy" not in answer.public + (await table.ann.type("/log")).text
    assert "4 unspent points" in await sheet(table.ann)
    assert "3 unspent points" in await sheet(table.bob)

    assert "Hilda has only 3" in (await table.gm.type("/award points:-4")).text
    assert (await table.gm.type("/award points:0")).refused
    await table.gm.type("/award points:-3 who:Hilda")
    assert "unspent" not in await sheet(table.bob)
    await table.gm.tap("Undo")
    assert "3 unspent points" in await sheet(table.bob)


async def test_an_award_needs_somebody_to_get_it(empty_table):
    await empty_table.gm.type("/campaign start")
    assert "Nobody has a character" in (await empty_table.gm.type("/award points:3")).text
    for command in ("/spend skill:Stealth points:1", "/character export", "/character rename to:X"):
        assert "no character" in (await empty_table.ann.type(command)).text


async def test_a_skill_in_use_needs_no_yes_until_an_adventure_passes_without_it(table):
    await table.gm.type("/award points:2")
    await table.ann.type("/roll check:Lockpicking")
    await table.gm.type("/award points:4")
    posted = (await table.ann.type("/spend skill:Lockpicking points:4")).public
    assert "8 → 12 points, level 14 → 15" in posted
    assert "2 unspent" in posted
    assert "vs 15" in (await table.ann.type("/roll check:Lockpicking")).public
    assert "Spend 2 or fewer" in (await table.ann.type("/spend skill:Lockpicking points:3")).text

    await table.gm.type("/award points:1")
    await table.gm.type("/award points:1")
    assert "asked the GM" in (await table.ann.type("/spend skill:Lockpicking points:1")).text


async def test_a_request_waits_through_a_restart_and_is_allowed_once(table):
    await table.gm.type("/award points:3")
    assert "new to the sheet" in (await table.ann.type("/spend skill:Stealth points:1")).text
    await table.ann.type("/spend skill:Stealth points:2")
    assert "Wait for the answer" in (await table.ann.type("/spend skill:Research points:2")).text
    await restart(table)
    assert "asks to spend 2 points on Stealth" in (await table.gm.type("/gm")).text
    card = await table.gm.tap("Murdock")
    await table.gm.tap("Allow", card)
    assert "Murdock spends 2 points on Stealth" in table.posts()[-1]
    for notice in table.gm.dms()[-2:]:
        assert (await table.gm.tap("Allow", notice)).refused
    assert "1 unspent point" in await sheet(table.ann)
    assert "asked the GM" in (await table.ann.type("/spend skill:Stealth points:1")).text
    await table.gm.tap("Not now", table.gm.dms()[-1])
    assert "keeps the 1 point" in table.posts()[-1]


async def test_a_settled_request_leaves_the_inbox_and_a_deleted_character_leaves_nothing(table):
    table.gm.close_dms()
    await table.gm.type("/award points:3 who:Murdock")
    await table.ann.type("/spend skill:Stealth points:1")
    assert "Request to spend" in (await table.gm.type("/inbox")).text
    await table.ann.type("/character delete Murdock")
    assert "Request to spend" not in (await table.gm.type("/inbox")).text
    left = await state(table)
    assert left["spend_requests"] == left["point_accounts"] == []


async def test_the_campaign_says_when_to_ask_and_a_gm_never_does(table):
    await table.gm.type("/award points:9")
    await table.gm.type("/campaign learning spending:never")
    assert "level 8 → 13" in (await table.ann.type("/spend skill:Stealth points:2")).public
    await table.gm.type("/campaign learning spending:always")
    await table.ann.type("/roll check:Stealth")
    assert "approve all spending" in (await table.ann.type("/spend skill:Stealth points:2")).text
    assert (
        "13 → 14" in (await table.gm.type("/spend skill:Stealth points:2 character:Murdock")).public
    )
    assert (await state(table))["spend_requests"] == []


async def test_a_technique_stops_at_its_maximum(table):
    await table.gm.type("/character set name:Murdock stats:Karate-13")
    await table.gm.type("/award points:9")
    answer = await table.ann.type("/spend skill:Kicking (Karate) points:4")
    assert "maximum of 13. Spend 3 or fewer" in answer.text


async def test_the_sheet_marks_rusty_skills(table):
    await table.gm.type("/campaign learning rust:on")
    await table.gm.type("/campaign time advance:1 year")
    await table.gm.tap("Let the time pass")
    await table.ann.type("/roll check:Research")
    shown = (await sheet(table.ann)).splitlines()
    assert {"Lockpicking 14 · rusty −2", "Research 12"} <= set(shown)


async def test_the_gm_has_one_list_of_what_sheets_lack(table):
    await table.gm.type("/award points:5 who:Murdock")
    await table.gm.type("/spend skill:Lockpicking points:4 character:Murdock")
    await table.gm.type("/gm")
    listed = (await table.gm.tap("What sheets lack")).text
    assert "Hilda · up to date\nMurdock · 1 unspent point\n" in listed
    assert "Lockpicking: 8 → 12 points, level 15" in listed
    told = len(table.gm.dms())
    await table.ann.type("/character set name:Murdock stats:Lockpicking-15")
    assert "Murdock · up to date · 1 unspent" in (await table.gm.tap("What sheets lack")).text
    assert len(table.gm.dms()) == told


async def test_the_gm_is_told_of_a_raised_level_and_can_undo_it(table):
    told = len(table.gm.dms())
    await table.gm.type("/character set name:Murdock stats:Lockpicking-15")
    await table.ann.type("/character set name:Murdock stats:Research-11")
    assert len(table.gm.dms()) == told

    await table.ann.type("/character set name:Murdock stats:Lockpicking-19, DX 14")
    assert "DX 13 → 14\nLockpicking 15 → 19" in text_of(table.gm.dms()[-1])
    await table.gm.tap("Undo", table.gm.dms()[-1])
    assert "Lockpicking 15" in await sheet(table.ann)

    await table.ann.type("/character import", file=("m.txt", b"Murdock\nDX 13\nSkills: Traps-18"))
    assert "imported a sheet with more on it:\nTraps 18 (new)" in text_of(table.gm.dms()[-1])


async def test_removing_what_was_bought_gives_back_the_points_spent_on_it(table):
    ann = table.ann
    await table.gm.type("/award points:50")
    await table.gm.type("/campaign learning spending:never")
    await ann.type("/spend skill:Stealth points:4")
    await ann.type("/spend skill:DX points:20")
    await ann.type("/spend skill:Danger Sense (advantage) points:15")
    await table.gm.tap("Allow")
    table.dice.script(learning=[4])
    await ann.type("/learn skill:Masonry hours:400")
    assert "with 1 point from study. A GM" in (await ann.type("/character remove Masonry")).text
    assert "11 unspent" in await sheet(ann)
    assert "Unspent again: 4 points" in (await ann.type("/character remove Stealth")).text
    assert "gave back 4 spent points" in text_of(table.gm.dms()[-1])
    await ann.type("/character remove Still to copy")
    await ann.tap("No, give")
    await ann.type("/character remove DX")
    assert "50 unspent" in await sheet(ann)
    assert "vs 14" in (await ann.type("/roll Lockpicking")).public
