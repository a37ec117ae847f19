"""Only a few large files are in hand at a time, from their download until their command ends."""

import asyncio
import contextlib
import gzip
from types import SimpleNamespace
from unittest import mock

import pytest

from bot.core.interactions import uploads


@pytest.fixture
def bot(monkeypatch):
    bot = SimpleNamespace(
        large_files=asyncio.Semaphore(2),
        reading_a_file=asyncio.Lock(),
        store=SimpleNamespace(no_huge_action=mock.Mock(wraps=contextlib.nullcontext)),
        worker_process=SimpleNamespace(run=mock.AsyncMock(return_value="UTF-8")),
        spare_memory=mock.Mock(wraps=contextlib.nullcontext),
    )
    monkeypatch.setattr(uploads.flow, "bot_of", lambda _: bot)
    return bot


def upload(data, server=1):
    file = SimpleNamespace(size=len(data), read=mock.AsyncMock(return_value=data))
    return uploads.read_with("", SimpleNamespace(guild_id=server, extras={}), file)


@pytest.mark.usefixtures("bot")
async def test_large_files_wait_until_earlier_ones_are_saved_and_small_ones_pass_them():
    read, saved = [], asyncio.Event()

    async def command(server):
        await upload(b"x" * (uploads.LARGE_FILE + (server < 6)), server)
        read.append(server)
        await saved.wait()

    commands = asyncio.gather(*map(command, [1, 1, 1, 2, 3, 4, 5, 6]))
    for _ in range(20):
        await asyncio.sleep(0)
    assert read == [1, 2, 6]
    saved.set()
    await commands
    assert len(read) == 8


@pytest.mark.parametrize(("data", "waits"), [(b"ST 12", 0), (gzip.compress(b" " * 2**20), 1)])
async def test_a_small_file_waits_for_memory_only_if_it_is_zipped(bot, data, waits):
    await asyncio.create_task(upload(data))
    assert bot.store.no_huge_action.call_count == bot.spare_memory.call_count == waits
    assert bot.worker_process.run.call_args.kwargs == {"alone": True}
