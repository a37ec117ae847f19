import asyncio
from types import SimpleNamespace

from bot.core.interactions import progress


async def test_progress_is_shown_once_deferred_and_never_after_the_result(monkeypatch):
    monkeypatch.setattr(progress, "LOOK_EVERY", 0)
    shown, sending, may_finish = [], asyncio.Event(), asyncio.Event()

    async def edit(content):
        sending.set()
        await may_finish.wait()
        shown.append(content)

    reply = SimpleNamespace(is_thinking=False)
    interaction = SimpleNamespace(extras={"reply": reply}, edit_original_response=edit)
    async with progress.reporting(interaction, "Day {} of {}".format) as report:
        report.note(2, 7)
        await asyncio.sleep(0.01)
        assert not sending.is_set()
        reply.is_thinking = True
        await sending.wait()
        asyncio.get_running_loop().call_soon(may_finish.set)
        await report.stop()
        shown.append("the result")
    assert shown == ["Day 2 of 7", "the result"]
