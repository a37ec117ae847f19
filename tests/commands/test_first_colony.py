"""A colony as a GM begins one who has not read the guide."""

import pytest


@pytest.mark.parametrize("members", ["20", "20 settlers", "20 settlers ST 10"])
async def test_a_headcount_with_no_x_is_shown_a_line_that_works(table, members):
    refusal = await table.gm.type(f"/crew new name:Settlers members:{members}")
    assert refusal.refused
    assert "20 x ST 10" in refusal.text
    made = await table.gm.type("/crew new name:Settlers members:20 x ST 10")
    assert "a crew of 20" in made.text


async def test_a_card_drops_its_last_roll_once_the_calendar_has_rolled_later_ones(table):
    gm = table.gm
    await gm.type("/project new name:Well points:9000 interval:day crew:3 x ST 11")
    await gm.tap("Crew works a round")
    assert "Last:" in (await gm.type("/task show task:Well")).text
    await gm.type("/campaign time advance:1 week")
    await gm.tap("Approve")
    assert "Last:" not in (await gm.type("/task show task:Well")).text
