"""What the GM hears of setbacks, and what they can do about them."""

from bot.demo.people import text_of
from tests.calendar.test_calendar import tasks_of
from tests.tables import state

LOCK = "/task new name:door skill:Lockpicking points:900"


async def test_one_tap_leaves_this_setback_and_the_rest_to_the_bot(table):
    await table.gm.type(LOCK)
    table.dice.script(work=[18, 18, 9], setback=[1, 0])
    await table.ann.type("/work door")
    picked = await table.gm.tap("Pick for me from now on")
    assert "the total grows by 23" in picked.text
    assert "Waiting for the GM" not in (await table.ann.type("/work door rounds:2")).public
    door = (await tasks_of(table))["door"]
    assert (door["setbacks"], door["points"], door["rounds"]) == ("mild", 923, 3)


async def test_the_gm_hears_of_every_mild_setback_of_a_shift_and_can_swap_any(table):
    await table.gm.type(f"{LOCK} setbacks:mild")
    table.dice.script(work=[18, 18, 18], setback=[1, 0, 1])
    await table.ann.type("/work door rounds:3")
    first = await table.gm.tap("Murdock", on=table.gm.dms()[-1])
    assert "3 mild setbacks added 46 to the total" in first.text
    await table.gm.tap("Tool breaks", on=first)
    assert (await tasks_of(table))["door"]["points"] == 923


async def test_setbacks_too_far_back_to_swap_are_counted(table):
    await table.gm.type(f"{LOCK} setbacks:mild")
    table.dice.script(work=[18] * 12, setback=[1] * 12)
    await table.ann.type("/work door rounds:12")
    assert "12 mild setbacks added 276 to the total. The last 10:" in text_of(table.gm.dms()[-1])


async def test_a_saved_preset_has_the_total_that_the_gm_set(table):
    await table.gm.type(f"{LOCK} setbacks:mild")
    table.dice.script(work=[18], setback=[1])
    await table.ann.type("/work door")
    await table.gm.type("/task save")
    assert (await state(table))["presets"][0]["points"] == 900


async def test_nobody_fills_in_a_form_only_to_hear_that_work_has_stopped(table):
    await table.gm.type(LOCK)
    table.dice.script(work=[18])
    await table.ann.type("/work door")
    newcomer = table.add_player("Cy")
    for refused in (await newcomer.type("/work door"), await newcomer.tap("Work again")):
        assert "waits for the GM to choose a setback" in refused.text
