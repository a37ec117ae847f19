"""What someone may see and do in a channel other than the one in which they are typing.

Discord tells the bot a person's rights only where they act, so elsewhere they are worked out.
"""

import asyncio
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

import discord

from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.interactions.context import bot_of, places_of, reply_to
from bot.core.interactions.reply import Seat
from rules.errors import Refusal
from storage import memberships
from storage.campaigns import channel_place

T = TypeVar("T")

NOT_ANSWERING = "Discord would not say which channels you can see. Nothing was changed; try again."
NO_SEAT = "You can no longer use commands in that channel. Nothing was changed. Type /me again."


class Channel(NamedTuple):
    """One that a member can see."""

    name: str
    seat: Seat
    may_act: bool


@dataclass(frozen=True)
class Access:
    member: discord.Member

    async def channels(self, channel_ids: Iterable[int]) -> dict[int, Channel]:
        """Those of these that they can see, in the same order."""
        found = await asyncio.gather(*map(self._channel, dict.fromkeys(channel_ids)))
        return {each.seat.channel_id: each for each in found if each}

    async def _channel(self, channel_id: int) -> Channel | None:
        channel = await self._find(channel_id)
        if isinstance(channel, discord.Thread):
            return await self._thread(channel)
        if channel is None or not (may := channel.permissions_for(self.member)).view_channel:
            return None
        seat = Seat(channel.guild.id, channel_id, places_of(channel, channel_id, channel.guild.id))
        return Channel(channel.name, seat, may.send_messages and may.use_application_commands)

    async def _thread(self, thread: discord.Thread) -> Channel | None:
        parent = await self._find(thread.parent_id)
        if parent is None or not (may := parent.permissions_for(self.member)).view_channel:
            return None
        needs_inviting = thread.is_private() and not may.manage_threads
        if needs_inviting and not await _if_there(thread.fetch_member(self.member.id)):
            return None
        places = channel_place(thread.id), *places_of(parent, parent.id, thread.guild.id)
        may_act = may.send_messages_in_threads and may.use_application_commands
        seat = Seat(thread.guild.id, thread.id, places)
        return Channel(thread.name, seat, may_act and not thread.locked)

    async def _find(self, channel_id: int) -> discord.abc.GuildChannel | discord.Thread | None:
        guild = self.member.guild
        try:
            cached = guild.get_channel_or_thread(channel_id)
            return cached or await _if_there(guild.fetch_channel(channel_id))
        except discord.InvalidData:  # it is a DM, or in another server
            return None


async def access_in(interaction: discord.Interaction, guild_id: int) -> Access | None:
    """None if the caller has left that server, or the bot has."""
    if isinstance(interaction.user, discord.Member):
        return Access(interaction.user)
    bot = bot_of(interaction)  # every DM comes to the first shard, which may not have the server
    guild = bot.get_guild(guild_id) or await _if_there(bot.fetch_guild(guild_id, with_counts=False))
    member = await _if_there(guild.fetch_member(interaction.user.id)) if guild else None
    return Access(member) if member else None


async def take_again(interaction: discord.Interaction, campaign_id: int, channel_id: int) -> None:
    """Let a DM's control act in its channel, if the caller could still type a command there."""

    async def find() -> Channel | None:
        server_of = partial(memberships.server_of, campaign_id=campaign_id)
        guild_id = await bot_of(interaction).store.inspect(server_of)
        access = await access_in(interaction, guild_id) if guild_id else None
        return (await access.channels([channel_id])).get(channel_id) if access else None

    reply = reply_to(interaction)
    channel = await reply.in_time(find())
    if channel is None or not channel.may_act:
        raise Refusal(NO_SEAT)
    reply.seat = channel.seat


async def _if_there(request: Awaitable[T]) -> T | None:
    try:
        return await request
    except (discord.NotFound, discord.Forbidden):
        return None
    except NETWORK_ERRORS:
        raise Refusal(NOT_ANSWERING) from None
