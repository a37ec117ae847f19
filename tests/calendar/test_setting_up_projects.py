"""A colony as a GM begins one who has not read the guide."""

import re

import pytest

from bot.demo.scenes import colony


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


async def test_the_preview_says_why_its_total_is_not_the_cards(table):
    await table.gm.type(
        "/project new name:Wall skill:Masonry points:2000 interval:day crew:5 x Masonry-10 ST 11"
    )
    preview = (await table.gm.type("/campaign time advance:4 weeks")).text
    row = r"of ([\d,]+) \(2,000 \+ (\d+) from setbacks\) · [\d.]+ setbacks expected"
    total, added = re.search(row, preview).groups()
    assert int(total.replace(",", "")) == 2000 + int(added)


async def test_the_board_gives_the_cause_of_a_wide_range(table):
    await table.gm.type(
        "/project new name:Mine points:40 interval:day regeneration:1d crew:2 x ST 10"
    )
    await table.gm.type("/project new name:Smelter points:50 crew:2 x ST 10 after:Mine")
    await table.gm.type("/project new name:Ditch points:500 crew:3 x ST 10")
    board = await table.gm.type("/project board")
    _, _, mine, _, smelter, ditch, rest, *_ = board.text.splitlines()
    assert "Why it may take so long: it wins back progress" in mine
    assert "Why it may take so long: it waits for other work" in smelter
    assert ditch.startswith("Ditch")
    assert rest.startswith("All of them")


async def test_twelve_masons_given_a_year_take_about_a_year(table):
    await table.gm.type("/crew new name:Foreman members:1 x Leadership-14")
    await table.gm.type(
        "/project new name:Keep skill:Masonry duration:1 year leader:Foreman 1 "
        "crew:12 x Masonry-12 ST 12"
    )
    board = (await table.gm.type("/project board")).text
    assert int(re.search(r"Keep.*?(\d+) days", board)[1]) == pytest.approx(365, rel=0.1)
    assert "⚠️" not in board


async def test_the_demos_colony_is_well_led_and_short_of_meals_by_spring(table):
    await colony.play(table)
    assert "halved" not in table.gm.answers[-1].text
    assert "meals" in (await table.gm.tap("Approve")).public
    ahead = (await table.gm.type("/campaign time advance:5 months")).text
    assert re.search(r"Meals will run out about \d+ (January|February)", ahead), ahead
