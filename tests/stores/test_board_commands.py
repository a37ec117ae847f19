"""The board and the odds of a colony, through the real commands."""

import re

import pytest

from bot.cogs.calendar.gm_views.board_lines import PROJECTS_A_PAGE
from tests.stores.test_colony_scene import COLONY


async def found(table):
    for command in COLONY:
        await table.gm.type(command)


def line_of(answer, name):
    return next(row for row in answer.text.splitlines() if row.lstrip("⚠️ *").startswith(name))


@pytest.mark.drawn
async def test_the_board_sees_the_famine_coming_and_what_a_move_would_do(table):
    gm = table.gm
    await found(table)
    board = await gm.type("/project board deadline:3 months")
    assert "3,000 → 0 · runs out day 24 (23–25): 100%" in line_of(board, "meals")
    assert "$5,000 → $0 · runs out day 90: 100%" in line_of(board, "money")
    assert "meals by day 90 · held back only by hands" in line_of(board, "Mushroom farm")
    assert "slowed from about day 25 by a shortage for Miners" in line_of(board, "Mine")
    assert "held back by ore" in line_of(board, "Smelter")
    assert "held back by iron" in line_of(board, "Forge")
    assert [file.filename for file in board.files] == ["board.png", "goods.png"]

    moved = await gm.type("/roster who:Miners count:8 from:Mine to:Smelter what_if:true")
    likely, was = re.findall(r"(?:→|was) ([0-9,]+)", line_of(moved, "stone").replace(",", ""))
    assert int(likely) == pytest.approx(int(was) * 37 / 45, rel=0.05)

    odds = (await gm.type("/task odds task:Forge")).text
    assert "These figures are for the batch in hand" in odds
    assert "too little iron to start" in odds
    assert (await gm.type("/project board project:Mine deadline:3 weeks")).refused


@pytest.mark.drawn
async def test_the_board_turns_to_a_second_page_and_keeps_its_deadline(table):
    gm = table.gm
    pantry = ["ale, bread, cheese, dates, eggs, figs", "grain, honey, ink, jam, kelp"]
    for shelf in pantry:
        goods = ", ".join(f"100 {good}" for good in shelf.split(", "))
        await gm.type(f"/stores change:{goods}")
        await gm.type(f"/project new name:Pack {shelf[:3]} skill:none points:900 uses:{goods}")
    for number in range(3, PROJECTS_A_PAGE + 2):
        await gm.type(f"/project new name:Wall {number} skill:none points:50 crew:1 x ST 10")

    first = await gm.type("/project board deadline:40 days")
    assert "Page 1 of 2" in first.text
    assert line_of(first, "Wall 20")
    assert not re.search("Wall 21|kelp ·", first.text)

    second = await gm.tap("More")
    assert "Page 2 of 2" in second.text
    assert "deadline in 40 days: 100%" in line_of(second, "Wall 21")
    assert line_of(second, "kelp") == "kelp · 100 → 100"
    assert not re.search("Wall 20|jam ·", second.text)
    assert [file.filename for file in second.files] == ["board.png", "goods.png"]
    assert "Wall 21" in second.files[0].description
    assert "Wall 20" not in second.files[0].description
    assert line_of(await gm.tap("Back"), "Wall 20")


async def test_a_players_board_has_amounts_and_no_estimates(table):
    await found(table)
    await table.gm.type("/stores change:+77 rubies store:secret")
    board = await table.ann.type("/project board")
    assert "Each batch uses 2 ore and yields 1 iron" in board.text
    assert line_of(board, "Common store") == "Common store · 3,000 meals, 200 ore, $5,000"
    assert not board.files
    assert not re.search("rubies|about|runs out|%", board.text)
