"""The demo's colony for a year, with rest days, a winter, a raid, two wounded and one death."""

from tests.calendar import settlers
from tests.tables import state, stored_with

SET_UP = (
    "/campaign calendar date:1 March 2989 rest:Sunday",
    *(f"/project new {each}" for each in settlers.PROJECTS),
    "/project new name:Great Hall skill:Masonry attribute:ST duration:14 months interval:day "
    "crew:Masons leader:Balin after:Cistern",
    "/task new name:Hold the gate skill:Brawling points:40 hidden:true",
    "/event name:Winter when:1 December every:year lasts:3 months modifier:frost -2",
    "/event name:Raid when:9 May secret:true text:Smoke on the ridge. opens:Hold the gate",
)


async def undone_and_done_again(table, step):
    before = await state(table)
    await step()
    await table.gm.undo()
    assert await state(table) == before
    return await step()


async def test_a_year_costs_no_command_but_the_clock_and_condition(table):
    gm = table.gm
    await settlers.settle(table)
    for command in SET_UP:
        assert not (await gm.type(command)).refused

    async def a_year():
        preview = await gm.type("/campaign time advance:1 year")
        assert "Raid (secret) · 9 May" in preview.text
        assert "53 rest days" in preview.text
        return await gm.tap("Approve")

    raid = await undone_and_done_again(table, a_year)
    assert "to 9 May 2989" in raid.text
    assert "Smoke on the ridge." in raid.public
    assert "Raid" not in raid.public

    await gm.type("/condition who:Masons 1, Masons 2 hurt:6")
    await undone_and_done_again(table, lambda: gm.type("/condition who:Masons 3 dead:true"))
    hall = next(task for task in (await state(table))["tasks"] if task["name"] == "Great Hall")

    async def the_rest():
        await gm.type("/campaign time advance:to 1 March")
        return await gm.tap("Approve")

    end = await undone_and_done_again(table, the_rest)
    assert "to 1 March 2990" in end.public
    assert "Winter · 1 December 2989" in end.public

    records = await state(table)
    tasks = {task["name"]: task for task in records["tasks"]}
    assert {tasks[name]["status"] for name in ("East Gate", "Cistern", "Mine", "Granary")} == {
        "done"
    }
    # From 9 May there are 296 days, and 43 of them are Sundays.
    assert tasks["Great Hall"]["rounds"] - hall["rounds"] == 253
    assert tasks["Great Hall"]["event_modifiers"] == []
    gross = {worker["name"]: worker["gross"] for worker in tasks["Great Hall"]["workers"]}
    assert "Masons 3" not in gross
    assert gross["Masons 1"] > 0.7 * gross["Masons 4"]
    assert await stored_with(table, "condition") == ["Masons 3"]
