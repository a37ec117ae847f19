"""A mention adds a person to a private thread, and so would show them all that is in it."""

from collections.abc import Iterable

import discord

from bot.core.delivery.network import is_refusal
from bot.core.messages.parts import Message
from bot.core.runtime.host import Host


async def without_outsiders(bot: Host, channel_id: int, message: Message) -> Message:
    if not message.mentions:
        return message
    outside = await outsiders(bot, channel_id, (each.user_id for each in message.mentions))
    return message.but(mentions=[e for e in message.mentions if e.user_id not in outside])


async def outsiders(bot: Host, channel_id: int, user_ids: Iterable[int]) -> set[int]:
    channel = bot.get_channel(channel_id) or await bot.fetch_channel(channel_id)
    if not (isinstance(channel, discord.Thread) and channel.is_private()):
        return set()
    return {each for each in user_ids if not await _is_in(channel, each)}


async def _is_in(thread: discord.Thread, user_id: int) -> bool:
    try:
        await thread.fetch_member(user_id)  # listing them all would need a privileged intent
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
        return False
    return True
