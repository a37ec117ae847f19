"""Plans that carry on, and what the GM is told of a move that does harm."""

import re

import pytest
from pydantic import ValidationError

from rules.tasks.task import Milestone
from tests.calendar.test_calendar import advance, character

DIG = "/project new name:{} skill:none points:9000 interval:hour"


async def carry_on(table, who, plan):
    await table.gm.type("/downtime open span:1 day")
    await table.gm.type(f"/downtime plan who:{who}")
    await table.gm.fill(plan, "No", "Yes")
    await table.gm.type("/downtime preview")
    await table.gm.tap("Approve")


@pytest.mark.parametrize("crew", ["", " crew:Diggers"])
async def test_those_whom_a_plan_books_are_moved_like_any_others(table, crew):
    gm = table.gm
    await gm.type("/crew new name:Diggers members:4 x ST 10")
    await gm.type(DIG.format("Ditch") + crew)
    await gm.type(DIG.format("Moat"))
    await carry_on(table, "Diggers", "Ditch, 6 h")
    await gm.type("/roster who:Diggers count:1 from:Ditch to:Moat hours:2")
    assert "Already booked on Ditch" in (await gm.type("/roster who:Diggers count:1 to:Moat")).text
    await gm.tap("Move them")
    await advance(table, "1 day")
    why = (await gm.tap("Why?")).text
    assert ("16 of 16 rolls" in why, "10 of 10 rolls" in why) == (True, True), why
    assert "Diggers ×2 · 6 h\n" in (await gm.type("/roster")).text


async def test_a_plan_does_not_bring_back_those_who_are_taken_off_its_project(table):
    await table.gm.type("/crew new name:Diggers members:4 x ST 10")
    await table.gm.type(DIG.format("Ditch") + " crew:Diggers")
    await carry_on(table, "Diggers", "Ditch, 6 h")
    await table.gm.type("/task remove who:Diggers count:1")
    assert "3 at work" in (await advance(table, "1 day")).public


async def test_a_pupil_who_outgrows_a_teacher_goes_on_alone_however_the_span_is_cut(table):
    gm = table.gm
    await gm.type("/character set name:Balin npc:True stats:IQ 12, Teaching-13, Masonry-11")
    await gm.type("/character set name:Lad npc:True stats:IQ 10, Masonry-10")
    await gm.type(DIG.format("Ditch"))
    await carry_on(table, "Lad", "Masonry, 8 h, with Balin")

    async def points_after(*spans):
        table.dice.script(learning=[10] * 9)
        for span in spans:
            await advance(table, span)
        return (await character(table, "Lad"))["skills"][0]["points"]

    assert await points_after("124 days") == 4  # 25 days for the first point, and 50 for each more
    await gm.undo()
    assert await points_after("24 days", "100 days") == 4


async def test_the_gm_hears_of_untrained_workers_and_of_too_many_to_lead(table):
    gm = table.gm
    await gm.type("/crew new name:Masons members:20 x Masonry-12")
    await gm.type("/project new name:Mine skill:Prospecting points:900 interval:day leader:Hilda")
    moved = await gm.type("/roster who:Masons to:Mine")
    assert "20 untrained in Prospecting, rolling at 5 by default" in moved.text
    preview = await gm.type("/campaign time advance:1 week")
    assert "20 workers on Mine will roll against 6 or less" in preview.text
    assert "the leader of Mine rolls against 8, so 74% of rounds are halved" in preview.text


@pytest.mark.parametrize("share", ["half", "1/0", "40", "1e999999999%", "-5%"])
def test_a_stored_milestone_cannot_have_a_share_that_is_no_share(share):
    assert [Milestone(at=1, text="", share=each).share for each in ("12.5%", "1/3")]
    with pytest.raises(ValidationError):
        Milestone(at=1, text="", share=share)


async def test_the_board_knows_the_default_of_a_campaigns_own_skill(table):
    gm = table.gm
    await gm.type("/skill set name:Water Witching type:Per/E defaults:Per-1")
    await gm.type(
        "/project new name:Well skill:Water Witching duration:10 days crew:2 x IQ 14"
        " setbacks:ignore"
    )
    assert re.search(r"Well · 1[01] days", (await gm.type("/project board")).text)
