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
    await ditch.gm.type("/undo")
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
    await table.ann.type("/work Moat rounds:11")
    why = await rolls_in(table, "3 days")
    assert "13 of 13 rolls" in why
    assert "0 of 0 rolls" in why


async def test_a_finished_project_does_not_claim_its_crew_back(ditch):
    await ditch.gm.type(DIG.format("Moat", 9000) + " crew:Diggers after:Ditch")
    await finish(ditch, "Ditch")
    await ditch.gm.type(DIG.format("Wall", 9000))
    asked = await ditch.gm.type("/roster who:Diggers to:Wall")
    assert "Already booked on Moat" in asked.text
    assert "Ditch" not in (await ditch.gm.tap("Move them")).text.replace("by hand on Ditch", "")
