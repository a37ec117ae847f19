"""What the GM hears of setbacks, and what they can do about them."""

from tests.calendar.test_calendar import advance, tasks_of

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
    first = await table.gm.pick("Swap another", "1")
    assert "3 mild setbacks added 46 to the total" in first.text
    await table.gm.tap("Tool breaks", on=first)
    assert (await tasks_of(table))["door"]["points"] == 923


async def test_setbacks_too_far_back_to_swap_are_counted(table):
    await table.gm.type(f"{LOCK} setbacks:mild")
    table.dice.script(work=[18] * 12, setback=[1] * 12)
    await table.ann.type("/work door rounds:12")
    assert "12 mild setbacks added 276 to the total. The last 10:" in table.gm.dms[-1]


async def test_the_clocks_mild_setbacks_come_in_its_account_and_not_by_dm(table):
    for name in "Wall", "Gate":
        await table.gm.type(
            f"/project new name:{name} skill:Masonry points:900 interval:hour crew:2 x Masonry-7"
        )
    await advance(table, "2 weeks")
    assert "setbacks" in table.gm.answers[-1].text
    assert not any("Setback:" in dm for dm in table.gm.dms)
