"""Files that people attach. The worker reads them, so that they never swell the bot."""

import asyncio
from typing import Any

import aiohttp
import discord

from bot.interactions import flow
from rules.errors import Refusal

_in_hand = asyncio.Semaphore(2)


async def read_with(
    reader: str, interaction: discord.Interaction, file: discord.Attachment, *more: Any
) -> Any:
    """Download a file whose size has been checked, and give its bytes to "module:function"."""
    async with _in_hand:
        data = await download(file)
        return await flow.bot_of(interaction).worker.run(reader, data, *more)


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("Discord would not give me that file. Attach it again.") from None
