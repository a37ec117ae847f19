"""A plan loses nothing when it is replaced, and its projects take turns."""

import pytest

from tests.tables import state

DIG = "/project new name:{} skill:none points:90000 interval:hour"


async def plan(table, text, span="30 days", carries_on="No"):
    await table.gm.type(f"/downtime open span:{span}")
    await table.ann.type("/downtime plan")
    return await table.ann.fill(text, carries_on)


async def approve(table):
    await table.gm.type("/downtime preview")
    return await table.gm.tap("Approve")


async def test_a_plan_that_carries_on_outlives_a_downtime_that_is_called_off(table):
    await plan(table, "Lockpicking, 2 h, for 9 days\nResearch, 8 h", "10 days", "Yes")
    await approve(table)
    before = (await state(table))["downtime_plans"]
    await plan(table, "Streetwise, 8 h")
    await table.ann.type("/downtime plan")
    await table.ann.fill("Streetwise, 4 h")
    await table.gm.type("/campaign time advance:5 days")
    await table.gm.tap("Let the time pass")
    await table.gm.type("/downtime cancel")
    assert (await state(table))["downtime_plans"] == before
    assert "120 h of Research" in (await table.ann.type("/character show")).text


async def test_hours_that_a_new_plan_leaves_behind_are_shown_and_can_be_rolled(table):
    await plan(table, "Research, 8 h", "49 days", "Yes")
    await approve(table)
    kept = await plan(table, "Streetwise, 8 h")
    assert "392 h of Research still wait for a roll" in kept.text
    await approve(table)
    assert not (await state(table))["downtime_plans"]
    assert "no roll yet: 392 h of Research" in (await table.ann.type("/character show")).text
    await plan(table, "Research, 1 h, for 1 day")
    table.dice.script(learning=[5])
    assert "✏️ Research" in (await approve(table)).public
    assert "no roll yet" not in (await table.ann.type("/character show")).text


@pytest.mark.parametrize("roster", [None, "East Gate", "Mine"])
async def test_projects_with_their_own_days_take_turns(table, roster):
    for name in ("East Gate", "Mine"):
        await table.gm.type(DIG.format(name))
    if roster:
        await table.gm.type(f"/task assign who:Murdock task:{roster}")
    both = "East Gate 8h for 10 days\nMine 8h for {} days"
    assert "needs 31 days" in (await plan(table, both.format(21))).text
    await table.ann.type("/downtime plan")
    assert not (await table.ann.fill(both.format(20))).refused
    assert "Overbooked" not in (await table.gm.type("/downtime preview")).text
    await approve(table)
    why = (await table.gm.tap("Why?")).text
    assert ("80 of 80 rolls" in why, "160 of 160 rolls" in why) == (True, True), why


@pytest.mark.parametrize("line", ["Work on East Gate", "Help with East Gate", "Eest Gate"])
async def test_a_line_that_holds_a_projects_name_offers_it(table, line):
    await table.gm.type(DIG.format("East Gate"))
    assert "work on a project?" in (await plan(table, f"{line}, 6 h\nResearch, 2 h")).text
    assert "East Gate · 6 h a day on the project" in (await table.ann.tap("East Gate")).text
