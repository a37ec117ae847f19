"""The GM's forecasts, and revealing a task afterwards."""

import pytest

from bot.core.runtime.worker import BUSY
from bot.demo.people import text_of
from rules.errors import Refusal
from tests.tables import WORKER, restart

pytestmark = pytest.mark.drawn

LOCK = "/task new name:door skill:Lockpicking attribute:DX points:20"
WALL = "/task new name:wall skill:Masonry attribute:ST points:900 interval:hour"


async def is_picture(file):
    return (await file.read()).startswith(b"\x89PNG") and bool(file.description)


@pytest.fixture
def busy_worker(monkeypatch):
    async def refuse(*_):
        raise Refusal(BUSY)

    return lambda: monkeypatch.setattr(WORKER, "run", refuse)


async def test_a_new_task_comes_with_its_forecast_for_the_gm_alone(empty_table):
    gm = empty_table.gm
    await gm.type("/campaign start")
    made = await gm.type("/task new name:door preset:lockpick points:180")
    assert "If done by a typical worker (Lockpicking 12, DX 12)" in made.text
    assert "Median time: 58 s\nMean time: 57.8 s\n10–90% range: 50 s to 1 min 6 s" in made.text
    assert "A setback on the way: 65%" in made.text
    assert "each setback as a plain failure" in made.text
    (chart,) = made.files
    assert await is_picture(chart)
    assert "Median time: 58 s" in chart.description
    assert made.public == "door · New task. Lockpicking, 1 s a round."

    await gm.tap("By a deadline")
    assert (await gm.fill("soon")).refused
    await gm.tap("Fix it")
    assert "Done within 1 min: 68%" in (await gm.fill("1 min")).text


async def test_a_task_sized_after_a_question_is_forecast_for_that_character(table):
    await table.gm.type("/task new name:dig duration:20s")
    made = await table.gm.tap("Murdock")
    assert "If done by Murdock (ST 10)" in made.text
    assert "no setbacks" in made.text


async def test_with_nobody_on_it_the_quickest_is_supposed_and_others_are_a_tap_away(table):
    assert "Murdock (Lockpicking 14, DX 13)" in (await table.gm.type(LOCK)).text
    await restart(table)
    assert "Hilda (Lockpicking 6, DX 10)" in (await table.gm.tap("If done by Hilda")).text
    await table.gm.tap("By a deadline")
    assert "Hilda" in (await table.gm.fill("10 rounds")).text


async def test_the_card_forecasts_what_is_left_of_a_task_that_a_player_started(table):
    table.dice.script(total=[36], work=[9], progress=[3])
    await table.ann.type("/work lockpick")
    await table.gm.type("/task modifier modifier:curse -2 hidden:true")
    odds = await table.gm.tap("Odds", on=table.gm.dms()[-1])
    assert "175 points left. Working: Murdock (Lockpicking 12, DX 13)" in odds.text
    assert await is_picture(odds.files[0])


async def test_a_crew_is_forecast_with_and_without_a_leader(table):
    unled = await table.gm.type(f"{WALL} crew:18 x Masonry-12 ST 11")
    assert "So many need a leader" in unled.text
    supposed = await table.gm.type("/task odds leader:Hilda deadline:3 days")
    assert "led by Hilda" in supposed.text
    assert "Leadership comes to 10, so progress is halved in 50% of rounds." in supposed.text
    assert "Done within 24 h" in supposed.text
    assert "So many need a leader" in (await table.gm.type("/task odds")).text
    await table.bob.type("/lead wall")
    assert (await table.gm.type("/task odds deadline:24")).text == supposed.text

    await table.gm.type("/crew new name:Dwarves members:14 x Masonry-15 ST 13")
    other = await table.gm.type("/task odds who:Dwarves")
    assert "If done by Dwarves ×14 (Masonry 15, ST 13), led by Hilda" in other.text
    await table.gm.tap("By a deadline")
    assert "Dwarves ×14" in (await table.gm.fill("8h")).text


async def test_a_leak_may_mean_that_it_never_finishes(table):
    leak = await table.gm.type("/task new name:bail points:400 regeneration:2d")
    assert "It may never finish: it wins back 7 a round on average" in leak.text
    assert not leak.files
    await table.gm.type("/task set lost_at:-20")
    sinks = await table.gm.type("/task odds")
    assert "Lost: 100%" in sinks.text
    assert await is_picture(sinks.files[0])


async def test_a_busy_worker_costs_only_the_forecast(table, busy_worker):
    busy_worker()
    made = await table.gm.type(LOCK)
    assert "door is made, but has no forecast. Too many" in made.text
    assert (await table.gm.tap("Forecast")).refused
    await table.ann.type("/work door")
    await table.gm.type("/task end")
    assert "The total was 20 points" in (await table.gm.type("/task reveal")).public


async def test_players_get_no_forecast_and_cannot_reveal(twins):
    async def game(table, points):
        await table.gm.type(f"/task new name:door preset:lockpick points:{points} setbacks:ignore")
        await table.ann.type("/work door")
        await table.gm.type("/task odds deadline:1 min")
        assert (await table.ann.type("/task odds")).refused
        await table.gm.type("/task end")
        assert (await table.ann.type("/task reveal door")).refused
        return await table.ann.suggestions("/task reveal", "task")

    first, second = await twins(game, 100, 900)
    assert first == second


async def test_a_reveal_tells_the_total_and_how_close_they_came(table):
    await table.gm.type(LOCK)
    await table.gm.type("/task milestones")
    await table.gm.fill("4: the first pin sets\n18: the secret pin sets")
    table.dice.script(work=[3, 18, 9], progress=[3])
    await table.ann.type("/work door rounds:2")
    await table.gm.tap("Back to zero")
    await table.ann.type("/work door")
    assert "its total is secret" in (await table.gm.type("/task reveal door")).text
    await table.gm.type("/task end")

    told = await table.gm.type("/task reveal")
    assert "The total was 20 points.\nAbandoned after 3 s, at 5: 15 short." in told.public
    assert "The furthest it got was 13.\n1 setback." in told.public
    assert "At 4: the first pin sets" in told.public
    assert "secret pin" not in told.text
    assert await is_picture(told.files[0])
    assert "already been revealed" in (await table.gm.type("/task reveal")).text
    assert "The total was 20 points" in (await table.bob.type("/log")).text


async def test_the_button_in_the_gms_dm_reveals_in_the_tasks_channel(table):
    await table.gm.type(LOCK)
    table.dice.script(work=[3, 3])
    await table.ann.type("/work door rounds:2")
    await table.gm.tap("Reveal to the table", on=table.gm.dms()[-1])
    post = table.bob.sees()[-1]
    assert "Done in 2 s, with 6 to spare.\nNo setbacks." in text_of(post)
    assert await is_picture(post.attachments[0])


async def test_undone_rolls_are_not_in_the_story(table):
    await table.gm.type(LOCK)
    table.dice.script(work=[9, 3], progress=[3])
    await table.ann.type("/work door")
    await table.ann.type("/work door")
    await table.gm.tap("Undo", on=table.gm.dms()[-1])
    await table.gm.type("/task end")
    told = await table.gm.type("/task reveal")
    assert "after 1 s, at 5: 15 short.\nNo setbacks." in told.public


async def test_the_gm_may_keep_back_setbacks_that_would_betray_a_wrong_result(table):
    await table.gm.type(f"{LOCK} visibility:blind")
    table.dice.script(work=[18, 3, 3], setback=[0])
    await table.ann.type("/work door")
    await table.gm.tap("Wrong result")
    await table.ann.type("/work door rounds:2")
    assert not (await table.gm.type("/task reveal")).public
    told = await table.gm.tap("Leave the setbacks out")
    assert "Done in 3 s" in told.public
    assert "setback" not in (told.public + told.files[0].description).lower()


async def test_a_reveal_needs_a_task_that_was_played_and_is_over(table):
    assert "No task has ended" in (await table.gm.type("/task reveal")).text
    await table.gm.type(LOCK)
    await table.gm.type("/task end")
    assert await table.gm.suggestions("/task reveal", "task") == ["door"]
    assert "Nobody worked on door" in (await table.gm.type("/task reveal door")).text
    assert "Did you mean door" in (await table.gm.type("/task reveal dor")).text


async def test_a_long_story_under_an_awkward_name_is_still_drawn(table):
    name = "_$\\frac{$ **漢字** @everyone " + "W" * 30
    await table.gm.type(
        "/task new points:900000 skill:Masonry attribute:ST setbacks:mild interval:day "
        f"regeneration:1d lost_at:-5000 crew:8 x Masonry-7 ST 11 name:{name}"
    )
    await table.bob.type("/lead _ rounds:1000")
    await table.gm.type("/task end")
    told = await table.gm.type("/task reveal")
    assert "(it began as 900,000)" in told.public
    assert name in told.files[0].description


@pytest.mark.parametrize("setting", ["setbacks:mild", "visibility:blind"])
async def test_a_forecast_counts_the_setbacks_that_the_bot_picks(table, setting):
    made = await table.gm.type(f"/task new name:door preset:lockpick points:900 {setting}")
    assert "The times count mild setbacks" in made.text
    assert "Median time: 3 min 18 s" in made.text
    await table.gm.type("/task set setbacks:ask visibility:open")
    asking = await table.gm.type("/task odds")
    assert "Median time: 3 min 10 s" in asking.text
    assert "If you choose a larger total or lost progress, it will take longer." in asking.text
