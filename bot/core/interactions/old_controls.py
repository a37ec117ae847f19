"""Controls outlive the place of their campaign. Such a one says what happened, and does nothing."""

import discord

from bot.core.interactions.context import bot_of, places_of, reply_to, seat_of
from rules.errors import Refusal
from storage import places
from storage.places import CampaignPlaces, ControlPlace
from storage.unit import Unit

_HOW = "after a /campaign import, start or bind"
_WHAT_HAPPENED = {
    CampaignPlaces.DISPLACED: f"That is from a campaign that is no longer played here: {_HOW}, "
    "this channel plays another. Nothing was changed. Type the command again for the one here now.",
    CampaignPlaces.UNBOUND: "That is from a campaign that is no longer played in any channel. "
    "Nothing was changed. Someone with Manage Server can bring it back with /campaign bind.",
    CampaignPlaces.DELETED: "That is from a campaign that has been deleted, or replaced by an "
    "import. Nothing was changed. Type the command again where you play now.",
}
_CHANNEL_TAKEN = (
    f"That is about a channel where its campaign is no longer played: {_HOW}, the channel plays "
    "another. Nothing was changed. Use /gm where you play now."
)


async def what_happened(interaction: discord.Interaction, campaign_id: int) -> str | None:
    """Why this campaign's control no longer works where it is. None if it does."""
    here = seat_of(interaction).places
    looking = bot_of(interaction).store.whereabouts.of(ControlPlace(campaign_id, here))
    return _WHAT_HAPPENED.get(await reply_to(interaction).in_time(looking))


def require_own_channels(interaction: discord.Interaction, unit: Unit) -> None:
    """A DM is in no channel, so its control is judged by the channels that its action reaches."""
    for channel_id in places.channels_reached(unit):
        channel = bot_of(interaction).get_channel(channel_id)
        guild = getattr(channel, "guild", None)
        there = places_of(channel, channel_id, guild.id) if guild else ()
        if places.played_at(unit.query, there) not in (None, unit.campaign_id):
            raise Refusal(_CHANNEL_TAKEN)
