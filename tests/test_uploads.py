"""Only a few files are in hand at a time, from their download until their command ends."""

import asyncio
import contextlib
import gzip
from types import SimpleNamespace
from unittest import mock

from bot.core.interactions import uploads


async def test_files_wait_until_earlier_ones_are_saved(monkeypatch):
    monkeypatch.setattr(uploads, "_in_hand", asyncio.Semaphore(uploads.FILES_IN_HAND))
    downloaded, alone, saved = [], [], asyncio.Event()

    async def run(*_, **options):
        alone.append(options["alone"])

    store = SimpleNamespace(no_huge_action=contextlib.nullcontext)
    worker = SimpleNamespace(run=run)
    bot = SimpleNamespace(store=store, worker_process=worker, spare_memory=asyncio.Lock())
    monkeypatch.setattr(uploads.flow, "bot_of", lambda _: bot)

    async def command(server):
        async def read():
            downloaded.append(server)
            return b"x" * (uploads.LARGE_FILE + server - 1)

        await uploads.read_with(
            "", SimpleNamespace(guild_id=server, extras={}), SimpleNamespace(read=read)
        )
        await saved.wait()

    commands = asyncio.gather(*map(command, [1, 1, 1, 2, 3, 4, 5, 6]))
    for _ in range(20):
        await asyncio.sleep(0)
    assert downloaded == [1, 2, 3]
    assert alone == [False, True, True]
    saved.set()
    await commands
    assert len(downloaded) == 8


async def test_a_small_zipped_file_is_read_alone(monkeypatch):
    store = SimpleNamespace(no_huge_action=contextlib.nullcontext)
    bot = SimpleNamespace(store=store, worker_process=mock.AsyncMock(), spare_memory=asyncio.Lock())
    monkeypatch.setattr(uploads.flow, "bot_of", lambda _: bot)
    file = SimpleNamespace(read=mock.AsyncMock(return_value=gzip.compress(b" " * 2**20)))
    await asyncio.create_task(uploads.read_with("", SimpleNamespace(guild_id=1, extras={}), file))
    assert bot.worker_process.run.call_args.kwargs == {"alone": True}
