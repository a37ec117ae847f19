"""Nudge, on the GM's desk."""

import contextlib

from discord import Interaction

from bot.cogs.desk.gm_views import nudging as views
from bot.core import deadlines
from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.interactions import flow
from bot.core.interactions.responder import Responder
from bot.core.interactions.router import handles
from bot.core.play import Play
from storage import campaigns

MOST_LOOKED_UP = 20


@handles("desk.nudge")
async def nudge(interaction: Interaction, shown_in: str, about: str) -> None:
    def awaited(play: Play) -> tuple[int, list[int]]:
        late = {who.user_id for each in deadlines.to_nudge(play, about) for who in each.awaited}
        return campaigns.server_of(play.unit), sorted(late)[:MOST_LOOKED_UP]

    guild_id, user_ids = await flow.peek(interaction, awaited) or (0, [])
    asking = _who_has_left(flow.bot_of(interaction), guild_id, user_ids)
    gone = await flow.reply_to(interaction).in_time(asking)
    await flow.act(
        interaction, lambda play: deadlines.nudge(play, about, shown_in, gone), views.nudged
    )


async def _who_has_left(bot: Responder, guild_id: int, user_ids: list[int]) -> set[int]:
    """Discord does not tell the bot, so it asks."""
    gone = set()
    with contextlib.suppress(*NETWORK_ERRORS):  # the nudge goes all the same
        for user_id in user_ids:
            if await bot.has_left(guild_id, user_id):
                gone.add(user_id)
    return gone
