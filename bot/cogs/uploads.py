"""Files that people attach. The worker reads them, so that they never swell the bot."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.delivery.network import NETWORK_ERRORS
from bot.interactions import flow
from rules.errors import Refusal

DOWNLOAD_SECONDS = 30  # for one that trickles; one that stalls is given up on sooner

_in_hand = asyncio.Semaphore(3)
# A server's files go one by one, so that its stalled downloads leave room for other servers'.
_turns: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()


async def read_with(
    reader: str, interaction: discord.Interaction, file: discord.Attachment, *more: Any
) -> Any:
    """Download a file whose size has been checked, and give its bytes to "module:function"."""
    async with _turns.setdefault(interaction.guild_id, asyncio.Lock()), _in_hand:
        data = await download(file)
        return await flow.bot_of(interaction).worker.run(reader, data, *more)


async def download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):  # files are outside the global rate limit
            return await file.read()
    except NETWORK_ERRORS:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
