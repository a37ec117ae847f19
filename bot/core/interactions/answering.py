"""Answering an action that has committed: its private result, then its posts."""

import contextlib
import inspect
from functools import partial
from typing import Any, TypeVar

import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.core import desk
from bot.core.delivery import permissions
from bot.core.delivery.drawings import illustrated
from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.interactions.context import bot_of, caller_of, reply_to
from bot.core.interactions.invocations import Invocation, Show, Shown
from bot.core.interactions.newest_posts import SeriesPost
from bot.core.interactions.showing import show
from bot.core.messages import events, inbox, obstacles
from bot.core.messages.parts import Form, Message
from bot.core.play import Outcome, Play
from rules.errors import Refusal
from storage import outbox
from storage.journal import Post
from storage.taking_back import Arrival

T = TypeVar("T")


async def made(show: Show[T], result: T) -> Shown:
    shown = show(result)
    return await shown if inspect.isawaitable(shown) else shown


async def answer(
    interaction: discord.Interaction, request: Invocation, outcome: Outcome[Any], shown: Shown
) -> None:
    bot, reply = bot_of(interaction), reply_to(interaction)
    has_menu_to_clear = request.prepare and interaction.type is discord.InteractionType.component
    unposted = len(outcome.posts)
    in_series: dict[str, SeriesPost] = {}
    try:
        if shown or not outcome.posts or has_menu_to_clear:
            done = f"Done. See <#{outcome.posted_in}>." if outcome.posted_in else "Done."
            await show(interaction, shown or Message(done), replace=request.replace)
        for number, told in enumerate(outcome.posts):
            post = events.message(told)
            if post.drawing:
                post = await reply.in_time(illustrated(post, bot.worker_process))
            is_answer = reply.is_open and not (post.files or reply.seat)
            message_id = await reply.public(post)
            if post.series:
                editable = message_id if is_answer else None
                in_series[post.series] = SeriesPost(outcome.campaign_id, editable, post.controls)
            if message_id:
                _note_post(interaction, outcome, number, message_id)
                unposted -= 1
    finally:
        if unposted:
            bot.courier.take_over(interaction.id)
    if not isinstance(shown, Form):
        # They will be told another time.
        with contextlib.suppress(SQLAlchemyError, *NETWORK_ERRORS):
            if outcome.has_card_here and not reply.seat:
                await _warn_if_kept_out(interaction)
            if outcome.unannounced:
                await _own_up_to_failed_mail(interaction, outcome)
    if request.then:
        await show(interaction, await made(request.then, outcome.result))
    for series, newest in in_series.items():
        await bot.newest_posts.follow(interaction, series, newest, tidy=not bot.gate.is_crowded)


def _note_post(
    interaction: discord.Interaction, outcome: Outcome[Any], number: int, message_id: int
) -> None:
    caller = caller_of(interaction)
    post = Post(caller.channel_id, message_id, outbox.reader_of_reply(caller))
    arrival = Arrival(outcome.campaign_id, interaction.id, post)
    bot_of(interaction).courier.note_reply(outbox.reply_slot(interaction.id, number), arrival)


async def _warn_if_kept_out(interaction: discord.Interaction) -> None:
    """Commands work where the bot may not post, so a card could be missing with no reason given."""
    bot = bot_of(interaction)
    lacking = [
        name for name in permissions.lacking_here(interaction) if name != permissions.ATTACH_FILES
    ]
    if not lacking:
        return
    is_gm = await bot.store.read(caller_of(interaction), lambda unit: Play(unit, bot.dice).is_gm)
    if is_gm:
        await reply_to(interaction).private(
            obstacles.card_kept_out(interaction.channel_id or 0, lacking)
        )


async def _own_up_to_failed_mail(interaction: discord.Interaction, outcome: Outcome[Any]) -> None:
    bot, campaign_id = bot_of(interaction), outcome.campaign_id
    nudge = None
    if not interaction.extras.get("shows_mail"):
        caller = caller_of(interaction)._replace(campaign_id=campaign_id, places=())
        with contextlib.suppress(Refusal):  # the action may have deleted the campaign
            new = await bot.store.read(
                caller, lambda unit: desk.undelivered(Play(unit, bot.dice), only_new=True)
            )
            nudge = inbox.nudge(new)
    if nudge:
        await reply_to(interaction).private(nudge)
    await bot.store.chore(
        partial(outbox.announced, campaign_id=campaign_id, recipients=outcome.unannounced)
    )
