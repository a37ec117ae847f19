"""Answering an action that has committed: its private result, then its posts."""

import contextlib
import inspect
from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.actions.play import Outcome
from bot.delivery.drawings import illustrated
from bot.delivery.network import NETWORK_ERRORS
from bot.interactions.context import bot_of, caller_of, reply_to
from bot.interactions.invocations import Invocation, Show, Shown
from bot.interactions.showing import show
from bot.views import events, inbox
from bot.views.parts import Form, Message
from rules.model import Told
from storage import outbox

T = TypeVar("T")


async def made(show: Show[T], result: T) -> Shown:
    shown = show(result)
    return await shown if inspect.isawaitable(shown) else shown


async def answer(
    interaction: discord.Interaction, request: Invocation, outcome: Outcome[Any], shown: Shown
) -> None:
    bot, reply = bot_of(interaction), reply_to(interaction)
    if shown or not outcome.posts:
        try:
            await show(interaction, shown or Message("Done."), replace=request.replace)
        except NETWORK_ERRORS:
            await _post_later(interaction, outcome.campaign_id, outcome.posts)
            raise
    for index, told in enumerate(outcome.posts):
        try:
            message_id = await reply.public(await illustrated(events.message(told), bot.worker))
        except NETWORK_ERRORS:
            await _post_later(interaction, outcome.campaign_id, outcome.posts[index:])
            raise
        if message_id:
            bot.courier.note_posted(interaction.id, message_id)
    if outcome.unannounced and not isinstance(shown, Form):
        told_of = partial(
            outbox.announced, campaign_id=outcome.campaign_id, recipients=outcome.unannounced
        )
        with contextlib.suppress(SQLAlchemyError):  # they will just be told again
            await bot.store.chore(told_of)
        if not interaction.extras.get("shows_mail"):
            await reply.private(inbox.NUDGE)
    if request.then:
        await show(interaction, await made(request.then, outcome.result))


async def _post_later(
    interaction: discord.Interaction, campaign_id: int, posts: Sequence[Told]
) -> None:
    """Hand posts that failed to the courier, or someone who saw nothing would roll again."""
    if posts and interaction.guild_id:
        bot = bot_of(interaction)
        caller = caller_of(interaction)._replace(campaign_id=campaign_id, places=())
        await bot.store.write(caller, partial(outbox.add_late, posts=posts))
        bot.courier.wake()
