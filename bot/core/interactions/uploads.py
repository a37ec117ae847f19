"""Files that people attach. The worker reads them, so that they never swell the bot."""

import asyncio
import contextlib
from functools import partial
from typing import Any
from weakref import WeakSet, WeakValueDictionary

import discord

from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.interactions import flow, waiting
from bot.core.interactions.context import BRINGS
from bot.core.questions import EncodingNeeded
from readers.text_files import Unconfirmed
from rules.errors import Refusal

DOWNLOAD_SECONDS = 30  # for one that trickles; one that stalls is given up on sooner
FILES_IN_HAND = 3
LARGE_FILE = 1 << 17  # bytes
HUGE_FILE = 1 << 20
_EFFORT_PER_BYTE = 100  # a terse sheet is stored at 25 times its size, and gone through often
_READ = "readers.text_files:read_once_confirmed"
_GZIPPED = b"\x1f\x8b"  # however small, it may hold a thousand times as much

_in_hand = asyncio.Semaphore(FILES_IN_HAND)
_holders: WeakSet[asyncio.Task[Any]] = WeakSet()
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
    await _hold(_turns.setdefault(interaction.guild_id, asyncio.Lock()), _in_hand)
    data = await download(file)
    is_huge = len(data) > HUGE_FILE or data.startswith(_GZIPPED)
    is_large = is_huge or len(data) > LARGE_FILE
    encoding = waiting.answer_to(interaction, EncodingNeeded.key)
    interaction.extras[BRINGS] = len(data) * _EFFORT_PER_BYTE
    async with (
        bot.store.no_huge_action() if is_huge else contextlib.nullcontext(),
        bot.spare_memory if is_large else contextlib.nullcontext(),
    ):
        read = await bot.worker_process.run(_READ, reader, data, encoding, *more, alone=is_large)
    if isinstance(read, Unconfirmed):
        raise EncodingNeeded(read.decodings)
    return read


async def _hold(*locks: asyncio.Lock | asyncio.Semaphore) -> None:
    """Take these until the running command ends."""
    command = asyncio.current_task()
    if command is None or command in _holders:
        return
    _holders.add(command)
    for lock in locks:
        await lock.acquire()
        command.add_done_callback(partial(_release, lock))


def _release(lock: asyncio.Lock | asyncio.Semaphore, _command: object) -> None:
    lock.release()


async def download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):  # files are outside the global rate limit
            return await file.read()
    except NETWORK_ERRORS:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
