"""What comes with an interaction: the bot, the caller, and the reply so far."""

from typing import Any, cast

import discord
from discord.app_commands import AppCommandThread

from bot.core.delivery import wire
from bot.core.interactions.reply import Reply, Seat
from bot.core.interactions.responder import Responder
from bot.core.runtime.worker import asking_server
from storage.campaigns import channel_place, server_place
from storage.unit import NO_CAMPAIGN, Caller

# For a command's option. A `discord.Thread` is found only in the cache, which has no private ones.
ChannelOrThread = discord.TextChannel | AppCommandThread
BRINGS = "brings"  # in an interaction's extras; see `Caller`
CHOSEN_CAMPAIGN = "campaign"  # there too, for a command in a DM, which is in no campaign's place


def bot_of(interaction: discord.Interaction) -> Responder:
    return cast(Responder, interaction.client)


def reply_to(interaction: discord.Interaction) -> Reply:
    if "reply" not in interaction.extras:
        interaction.extras["reply"] = Reply(interaction, _routed_campaign(interaction))
    return cast(Reply, interaction.extras["reply"])


def caller_of(interaction: discord.Interaction) -> Caller:
    campaign_id = _routed_campaign(interaction) or None
    seat = seat_of(interaction)
    return Caller(
        interaction.id,
        interaction.user.id,
        seat.guild_id or None,
        seat.channel_id,
        () if campaign_id else seat.places,
        campaign_id,
        manages_server=interaction.permissions.manage_guild
        or interaction.permissions.administrator,
        brings=interaction.extras.get(BRINGS, 0),
    )


def seat_of(interaction: discord.Interaction) -> Seat:
    """Where the interaction acts, which is where it was made unless a DM has taken a seat."""
    channel_id, guild_id = interaction.channel_id or 0, interaction.guild_id or 0
    return reply_to(interaction).seat or Seat(
        guild_id, channel_id, places_of(interaction.channel, channel_id, guild_id)
    )


def take_turns_as(interaction: discord.Interaction) -> None:
    """All that this task asks of the worker now waits in the line of the interaction's server."""
    asking_server.set(interaction.guild_id or interaction.user.id)


def places_of(channel: object, channel_id: int | None, guild_id: int | None) -> tuple[str, ...]:
    """A channel and all that contains it, innermost first. A DM is in no place."""
    if not guild_id:
        return ()
    ids = [channel_id]
    if isinstance(channel, discord.Thread | AppCommandThread):
        ids.append(channel.parent_id)
        channel = channel.parent
    ids.append(getattr(channel, "category_id", None))
    return (*map(channel_place, filter(None, ids)), server_place(guild_id))


def _routed_campaign(interaction: discord.Interaction) -> int:
    data = cast(dict[str, Any], interaction.data or {})
    route = wire.route_of(data.get("custom_id", ""))
    return int(
        interaction.extras.get(CHOSEN_CAMPAIGN) or (route.campaign_id if route else NO_CAMPAIGN)
    )
