"""The date and its events, through the commands."""

import pytest

from bot.cogs.calendar.actions import events
from bot.demo.people import text_of
from tests.dates.worlds import foundry_export
from tests.research.libraries import BAG_END, release
from tests.tables import state

DATE = "/campaign calendar date:1 March 2989 rest:Sunday"
WINTER = "/event name:Winter when:1 December every:year lasts:3 months modifier:frost -2"
RAID = "/event name:Raid when:9 May secret:true text:Smoke on the ridge."
WALL = (
    "/project new name:Wall skill:Masonry attribute:ST points:900000 interval:hour "
    "setbacks:ignore crew:2 x Masonry-12 ST 11"
)


async def typed(person, *commands):
    for command in commands:
        answer = await person.type(command)
        assert not answer.refused, answer.text
    return answer


async def test_everyone_sees_the_date_and_only_a_gm_the_secret_events(table):
    assert "Day 1" in (await table.ann.type("/date")).text
    assert "Today is Sunday, 1 March 2989" in (await table.gm.type(DATE)).public
    await typed(table.gm, WINTER, RAID)
    theirs, own = (await table.ann.type("/date")).text, (await table.gm.type("/date")).text
    assert "Winter · 1 December to 28 February 2990 · in 275 days · frost −2" in theirs
    assert "Raid" not in theirs
    assert "Raid (secret) · 9 May" in own
    for command in (DATE, RAID, "/campaign calendar"):
        assert (await table.ann.type(command)).refused


async def test_the_clock_goes_to_a_date_an_event_or_the_next(table):
    gm = table.gm
    await typed(gm, DATE, WINTER, RAID)
    month = await gm.type("/campaign time advance:1 month")
    assert "Time passes: 1 month, to 1 April 2989" in month.public
    assert "Which day is “5/4”?" in (await gm.type("/campaign time advance:to 5/4")).text
    assert "to 5 April 2989" in (await gm.tap("5 April")).public
    await gm.type("/campaign time advance:to next event")
    raid = await gm.tap("Approve")
    assert "9 May 2989\n> Smoke on the ridge." in raid.public
    assert "Raid" not in raid.public
    assert "Or name an event: Winter" in (await gm.type("/campaign time advance:until spring")).text
    await gm.type("/campaign time advance:to winter")
    assert "until 28 February 2990 · frost −2" in (await gm.tap("Approve")).public
    assert "Now\nWinter · until 28 February 2990" in (await table.ann.type("/date")).text
    recap = (await table.ann.type("/recap")).text
    assert "9 months passed, from 1 March 2989 to 1 December 2989" in recap
    assert "9 May 2989: Smoke on the ridge." in recap
    assert "to 1 April 2989" in (await table.ann.type("/log")).text


async def test_a_season_counts_by_hand_and_on_the_board(table):
    gm = table.gm
    await typed(
        gm, "/campaign calendar date:10 January 2989", WALL.replace("900000", "3000"), WINTER
    )
    assert "frost −2 on skill" in (await table.ann.type("/task show Wall")).text
    assert "Done within 144 h" in (await gm.type("/task odds task:Wall deadline:27 Jan")).text
    await gm.type("/task round Wall")
    assert "frost −2" in (await gm.tap("Why?")).text
    board = await gm.type("/project board deadline:1 June project:Wall")
    assert "deadline 1 June: " in board.text
    assert "Events: Winter" in board.files[0].description
    await gm.type("/campaign time advance:to 1 March")
    await gm.tap("Approve")
    assert "frost" not in (await table.ann.type("/task show Wall")).text


async def test_an_event_that_opens_something_stops_the_clock(table):
    gm = table.gm
    gate = "/task new name:Hold the gate skill:Brawling points:40 hidden:true"
    await typed(gm, DATE, gate, f"{RAID} opens:hold")
    before = await state(table)
    await gm.type("/campaign time advance:1 year")
    stop = await gm.tap("Approve")
    assert "The clock stops after 2 months 8 days, to 9 May 2989" in stop.text
    assert stop.public.index("Smoke") < stop.public.index("Hold the gate")
    await gm.undo()
    assert await state(table) == before
    await gm.type("/campaign time advance:1 year")
    await gm.tap("Approve")
    assert "to 1 March 2990" in (await gm.tap("Go on")).public


async def test_correcting_the_date_passes_no_time_and_events_keep_theirs(table):
    gm = table.gm
    await typed(gm, "/event name:Fair when:10 days", DATE, RAID)
    corrected = await gm.type("/campaign calendar date:20 March")
    assert "The new date skips Fair" in corrected.text
    seen = (await gm.type("/date")).text
    assert "11 March 2989 has passed" in seen
    assert "9 May · in 50 days" in seen
    assert not (await state(table))["clock"]


async def test_an_event_is_changed_and_deleted_from_its_card(table):
    gm = table.gm
    await typed(gm, DATE, WINTER)
    await gm.tap("Name and dates")
    assert "Friday, 20 November 2989" in (await gm.fill("Long Winter", "20 Nov")).text
    await gm.tap("What it does")
    changed = (await gm.fill("Snow.", "ice -3")).text
    assert "ice −3 on all projects\n> Snow." in changed
    assert "every year" in changed
    await gm.tap("Delete")
    assert "No events" in (await table.ann.type("/date")).text


async def test_a_world_comes_from_a_form_or_a_file(table):
    gm = table.gm
    await gm.type("/campaign calendar")
    refused = await gm.fill("Coal, 3 Harvest 412", "Thaw 30\nHarvest 0", "Anvil, Coal")
    assert "Harvest has no days" in refused.text
    await gm.tap("Fix it")
    assert "Coal, 3 Harvest 412" in (await gm.fill("Coal, 3 Harvest 412", "Harvest 30")).text
    loaded = await gm.type("/campaign calendar date:5 Wet 7", file=("c.json", foundry_export()))
    assert "5 Wet AF 7" in loaded.text
    assert "Left out: the other calendars (Old); the moons (Pale); 2 notes." in loaded.text


async def test_bad_input_changes_nothing(table, monkeypatch):
    monkeypatch.setattr(events, "MAX_EVENTS", 1)
    await typed(table.gm, DATE, RAID)
    before = await state(table)
    for command, cause in {
        "/event name:a when:31 April": "April runs from 1 to 30",
        "/event name:a when:1 May 2988": "has passed",
        "/event name:a when:1 May every:3h": "whole days",
        "/event name:a when:1 May opens:vault": "no prepared piece",
        "/event name:a when:1 May": "holds 1 events",
        "/campaign time advance:to 1 February 2989": "has passed",
        "/campaign calendar rest:Caturday": "Did you mean Saturday",
    }.items():
        assert cause in (await table.gm.type(command)).text
    assert await state(table) == before


async def test_the_desk_moves_the_clock_by_the_hours_that_were_used(table):
    gm = table.gm
    await gm.type(
        "/task new name:Vault skill:Lockpicking points:9000 interval:hour setbacks:ignore"
    )
    await table.ann.type("/work Vault rounds:3")
    assert "Vault is 3 h ahead of the clock" in (await gm.type("/gm")).text
    await gm.type(BAG_END.replace("4h", "40h"))
    await table.bob.type("/character set name:Hilda stats:Research-12")
    await table.bob.type("/research topic:trolls hours:5")
    await release(table)
    desk = await gm.type("/gm")
    assert "A search of Bag End is 5 h ahead" in desk.text
    assert "Time passes: 5 h" in (await gm.tap("Move the clock")).public
    assert (await gm.tap("Move the clock", on=desk)).refused
    assert "ahead of the clock" not in (await gm.type("/gm")).text


@pytest.mark.parametrize("way", ["Approve", "Until something happens"])
async def test_players_cannot_tell_secret_events_apart(twins, way):
    async def game(table, secret):
        await typed(table.gm, DATE, f"{WALL} visibility:blind", *secret)
        await table.ann.type("/date")
        await table.gm.type("/campaign time advance:3 weeks")
        await table.gm.tap(way)
        for command in ("/date", "/log", "/recap", "/task show Wall", "/project board"):
            await table.ann.type(command)
        assert "Smoke" in "".join(map(text_of, table.ann.sees()))

    one = ["/event name:Raid when:12 March secret:true text:Smoke."]
    other = [
        "/event name:Wyrm when:12 March secret:true text:Smoke. lasts:1 month modifier:dread -4",
        "/event name:Blight when:5 March every:3 days secret:true modifier:rot -1",
    ]
    first, second = await twins(game, one, other)
    assert first == second


async def test_a_forecast_says_when_it_leaves_out_the_seasons(table):
    await table.gm.type("/project new name:Wall skill:none points:900 crew:Murdock")
    assert "today's modifiers" not in (await table.gm.type("/task odds task:Wall")).text
    await table.gm.type("/event name:Winter when:3 weeks lasts:3 months modifier:frost -2")
    assert "today's modifiers" in (await table.gm.type("/task odds task:Wall")).text
