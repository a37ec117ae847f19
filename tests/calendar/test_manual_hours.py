"""No hour is worked twice, whatever becomes of the project on which it was worked by hand."""

import pytest

from tests.calendar.test_calendar import advance, tasks_of
from tests.tables import state

DIG = "/project new name:{} skill:none points:{} interval:hour"


@pytest.fixture
async def ditch(table):
    """Four diggers have worked two days by hand."""
    await table.gm.type("/crew new name:Diggers members:4 x ST 10")
    await table.gm.type(DIG.format("Ditch", 9000) + " crew:Diggers")
    await table.gm.tap("Run shift")
    await table.gm.tap("Run shift")
    return table


async def rolls_in(table, span):
    await advance(table, span)
    return (await table.gm.tap("Why?")).text


async def finish(table, name):
    await table.gm.tap("Finish", on=await table.gm.type(f"/task show {name}"))


async def test_what_waits_starts_the_day_after_a_finish_that_is_ahead_of_the_clock(ditch):
    await ditch.gm.type(DIG.format("Moat", 9000) + " crew:2 x ST 10 after:Ditch")
    await finish(ditch, "Ditch")
    await advance(ditch, "5 days")
    assert (await tasks_of(ditch))["Moat"]["rounds"] == 24


async def test_a_crew_is_free_only_once_the_clock_reaches_the_finish(ditch):
    await finish(ditch, "Ditch")
    assert "Diggers ×4 · Ditch · 16 h in all" in (await ditch.gm.type("/roster")).text
    await ditch.gm.type(DIG.format("Moat", 9000) + " crew:Diggers")
    before = await state(ditch)
    preview = await ditch.gm.type("/campaign time advance:5 days")
    assert "0 → about 192 of 9,000" in preview.text
    assert "having worked those hours by hand on Ditch" in preview.text
    assert "96 of 96 rolls" in await rolls_in(ditch, "5 days")
    assert not (await state(ditch))["handwork"]
    await ditch.gm.undo()
    assert await state(ditch) == before


async def test_people_who_are_moved_take_their_hours_with_them_from_span_to_span(ditch):
    await ditch.gm.type(DIG.format("Moat", 9000))
    await ditch.gm.type("/roster who:Diggers count:1 from:Ditch to:Moat")
    await advance(ditch, "1 day")
    why = await rolls_in(ditch, "2 days")
    assert "8 of 8 rolls" in why


async def test_a_players_own_rolls_come_out_of_their_other_bookings(table):
    await table.gm.type(DIG.format("Wall", 9000) + " crew:Murdock")
    await table.gm.type(DIG.format("Moat", 9000))
    await table.ann.type("/work Moat rounds:7")
    why = await rolls_in(table, "3 days")
    assert "17 of 17 rolls" in why
    assert "0 of 0 rolls" in why


async def test_a_finished_project_does_not_claim_its_crew_back(ditch):
    await ditch.gm.type(DIG.format("Moat", 9000) + " crew:Diggers after:Ditch")
    await finish(ditch, "Ditch")
    await ditch.gm.type(DIG.format("Wall", 9000))
    asked = await ditch.gm.type("/roster who:Diggers to:Wall")
    assert "Already booked on Moat" in asked.text
    assert "Ditch" not in (await ditch.gm.tap("Move them")).text.replace("by hand on Ditch", "")


async def test_a_player_takes_a_project_at_most_one_working_day_ahead(table):
    await table.ann.type("/character set name:Murdock stats:Leadership-12")
    await table.gm.type(DIG.format("Moat", 9000) + " crew:3 x ST 10")
    await table.ann.type("/lead task:Moat rounds:3")
    assert (
        "a working day ahead of the clock"
        in (await table.ann.type("/lead task:Moat rounds:200")).public
    )
    before = await state(table)
    assert (await tasks_of(table))["Moat"]["rounds"] == 8
    for command in "/lead task:Moat rounds:1", "/work Moat":
        assert "more than a working day ahead" in (await table.ann.type(command)).text
    assert await state(table) == before
    await advance(table, "1 day")
    await table.ann.type("/lead task:Moat rounds:200")
    assert (await tasks_of(table))["Moat"]["rounds"] == 16
    await table.gm.type("/lead task:Moat rounds:200 character:Murdock")
    assert (await tasks_of(table))["Moat"]["rounds"] == 216


async def test_a_leader_leads_by_hand_only_for_the_hours_that_they_are_booked(table):
    await table.ann.type("/character set name:Murdock stats:Leadership-14")
    await table.gm.type(DIG.format("Moat", 9000) + " leader:Murdock hours:1 crew:1 x ST 9")
    await table.gm.type("/task assign who:7 x ST 10")
    table.dice.script(leadership=[9] * 10)
    shift = await table.gm.type("/lead task:Moat rounds:80 character:Murdock")
    assert "progress halved in 70 rounds" in shift.public


async def test_the_team_rules_count_by_hand_only_those_who_have_hours(table):
    await table.gm.type("/crew new name:Diggers members:4 x ST 10")
    await table.gm.type(DIG.format("Ditch", 9000) + " crew:Diggers")
    await table.gm.type(DIG.format("Moat", 9000) + " crew:4 x ST 11")
    await table.gm.type("/task assign who:Diggers task:Moat")
    await table.gm.tap("Neither")
    shift = await table.gm.type("/task round task:Moat")
    assert "progress" in shift.public
    assert "halved" not in shift.public
