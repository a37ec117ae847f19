"""Files that people attach. The worker reads them, so that they never swell the bot."""

import asyncio
import contextlib
import math
from collections.abc import AsyncIterator
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import discord

from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.interactions import flow, waiting
from bot.core.interactions.context import BRINGS
from bot.core.questions import EncodingNeeded
from bot.core.runtime import memory
from bot.core.runtime.host import Host
from readers.text_files import identified
from rules.errors import Refusal

DOWNLOAD_SECONDS = 30  # for one that trickles; one that stalls is given up on sooner
LARGE_FILE = 1 << 17  # bytes
HUGE_FILE = 1 << 20
_EFFORT_PER_BYTE = 100  # a terse sheet is stored at 25 times its size, and gone through often
_ENCODING_OF = "readers.text_files:encoding_of"
_GZIPPED = b"\x1f\x8b"  # however small, it may hold a thousand times as much

_held: WeakKeyDictionary[asyncio.Task[Any], set[object]] = WeakKeyDictionary()
# A server's files go one by one, so that its stalled downloads leave room for other servers'.
_turns: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()


async def read_with(
    reader: str, interaction: discord.Interaction, file: discord.Attachment, *more: Any
) -> Any:
    """Download a file whose size has been checked, and give its bytes to "module:function".

    A file that is not Unicode raises a question, which `flow.slow_start` puts to its sender.
    The file counts as in hand until its command ends, since what was read may wait to be saved.
    """
    bot = flow.bot_of(interaction)
    await _hold(_turns.setdefault(interaction.guild_id, asyncio.Lock()))
    if file.size > LARGE_FILE:
        await _hold(bot.large_files)
    data = await download(file)
    size = math.inf if data.startswith(_GZIPPED) else len(data)
    if size > LARGE_FILE:
        await _hold(bot.large_files)
    confirmed = waiting.answer_to(interaction, EncodingNeeded.key)
    interaction.extras[BRINGS] = len(data) * _EFFORT_PER_BYTE
    async with _room_for(bot, size):
        found = confirmed or await bot.worker_process.run(_ENCODING_OF, data, alone=True)
        if isinstance(found, str):
            data = identified(data, found)
        elif found:
            raise EncodingNeeded(found)
        return await bot.worker_process.run(reader, data, *more, alone=True)


async def write_with(writer: str, interaction: discord.Interaction, what: Any, size: int) -> Any:
    """Have "module:function" make a file of about so many bytes."""
    bot = flow.bot_of(interaction)
    async with _room_for(bot, size):
        return await bot.worker_process.run(writer, what, alone=True)


@contextlib.asynccontextmanager
async def _room_for(bot: Host, size: float) -> AsyncIterator[None]:
    async with (
        bot.store.no_huge_action() if size > HUGE_FILE else contextlib.nullcontext(),
        bot.spare_memory() if size > LARGE_FILE else contextlib.nullcontext(),
        bot.reading_a_file,  # so that it waits once for all of its jobs
    ):
        memory.trim()  # what other actions have just freed
        yield


async def _hold(lock: asyncio.Lock | asyncio.Semaphore) -> None:
    """Take it until the running command ends, unless that has it already."""
    command = asyncio.current_task()
    if command and lock not in _held.setdefault(command, set()):
        await lock.acquire()
        _held[command].add(lock)
        command.add_done_callback(lambda _: lock.release())


async def download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):  # files are outside the global rate limit
            return await file.read()
    except NETWORK_ERRORS:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
