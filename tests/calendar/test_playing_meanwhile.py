"""Play goes on while a long span is worked out, and spoils it only by changing what it uses."""

import asyncio

import pytest

from bot.cogs.calendar.actions import advance
from rules.tasks.task import Task
from tests.storage.acting import do

CAMPAIGN = "SELECT id FROM campaigns"


@pytest.mark.parametrize(("worked_on", "tries"), [("lockpick", 1), ("Ditch", 2)])
async def test_a_year_starts_again_only_for_work_on_a_project(table, monkeypatch, worked_on, tries):
    await table.gm.type("/crew new name:Diggers members:1 x ST 10")
    await table.gm.type(
        "/project new name:Ditch skill:none points:90000 interval:hour crew:Diggers"
    )
    await table.gm.type("/task new name:lockpick skill:Lockpicking points:900")
    store, loop, began = table.bot.store, asyncio.get_running_loop(), []
    campaign_id = await store.inspect(lambda sql: sql.exec_driver_sql(CAMPAIGN).scalar_one())
    play_span = advance.play_span

    def work(play):
        [task] = play.records.all(Task, only=lambda task: task.name == worked_on)
        play.records.save(task.but(progress=task.progress + 1))

    def with_work_meanwhile(*given, **options):
        began.append(True)
        if len(began) == 1:
            other = do(store.write, work, server=campaign_id)
            asyncio.run_coroutine_threadsafe(other, loop).result(30)
        return play_span(*given, **options)

    preview = await table.gm.type("/campaign time advance:1 year")
    assert "Ditch" in preview.text, preview.text
    monkeypatch.setattr(advance, "play_span", with_work_meanwhile)
    assert "Ditch" in (await table.gm.tap("Approve")).text
    assert len(began) == tries
