"""Nudge, on the GM's desk."""

import contextlib

from discord import Interaction

from bot.cogs.desk.gm_views import nudging as views
from bot.core import deadlines
from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.delivery.private_threads import outsiders
from bot.core.interactions import flow
from bot.core.interactions.responder import Responder
from bot.core.interactions.router import handles
from bot.core.play import Play
from storage import campaigns

MOST_LOOKED_UP = 20


@handles("desk.nudge")
async def nudge(interaction: Interaction, shown_in: str, about: str) -> None:
    def awaited(play: Play) -> tuple[int, dict[int, set[int]]]:
        by_channel: dict[int, set[int]] = {}
        for each in deadlines.to_nudge(play, about):
            by_channel.setdefault(each.channel_id, set()).update(w.user_id for w in each.awaited)
        return campaigns.server_of(play.unit), by_channel

    guild_id, by_channel = await flow.peek(interaction, awaited) or (0, {})
    asking = _out_of_reach(flow.bot_of(interaction), guild_id, by_channel)
    unreached = await flow.reply_to(interaction).in_time(asking)
    await flow.act(
        interaction, lambda play: deadlines.nudge(play, about, shown_in, unreached), views.nudged
    )


async def _out_of_reach(
    bot: Responder, guild_id: int, by_channel: dict[int, set[int]]
) -> deadlines.OutOfReach:
    """Discord does not tell the bot, so it asks. If it gets no answer, the nudge goes anyway."""
    user_ids = sorted(set().union(*by_channel.values()))[:MOST_LOOKED_UP]
    gone, outside = set(), {}
    with contextlib.suppress(*NETWORK_ERRORS):
        for user_id in user_ids:
            if await bot.has_left(guild_id, user_id):
                gone.add(user_id)
        for channel_id, awaited in by_channel.items():
            outside[channel_id] = await outsiders(bot, channel_id, awaited.intersection(user_ids))
    return deadlines.OutOfReach(gone, outside)
