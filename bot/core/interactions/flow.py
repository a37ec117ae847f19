"""The one path from an interaction to an action, and from its commit to the reply."""

import contextlib
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import discord
from discord import app_commands
from sqlalchemy.exc import SQLAlchemyError

from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.interactions import answering, old_controls, waiting
from bot.core.interactions.context import bot_of, caller_of, reply_to
from bot.core.interactions.invocations import Invocation, Show, Shown
from bot.core.interactions.showing import refuse, show
from bot.core.messages.parts import Form, Message
from bot.core.messages.questions import asking
from bot.core.play import Outcome, Play
from bot.core.questions import Question
from bot.core.runtime.logs import described
from rules.errors import Refusal
from rules.text.names import completions, shortened
from storage import outbox
from storage.deliveries import LEASE_SECONDS
from storage.unit import Unit

# All that a cog needs.
__all__ = [
    "Choices",
    "act",
    "admit",
    "bot_of",
    "caller_of",
    "look",
    "peek",
    "refuse",
    "reply_to",
    "show",
    "slow_start",
    "suggest",
]

log = logging.getLogger(__name__)

T = TypeVar("T")
Choices = list[app_commands.Choice[str]]

NOT_SAVED = "I could not reach my database. Check /log before you try again, and tell the host."
FAULT = "Something went wrong on my side, and nothing was changed. Tell the host if it recurs."
NOT_SHOWN = (
    "That was saved, but I could not show it. It is in `/log`; there is no need to repeat it."
)


async def act(
    interaction: discord.Interaction,
    action: Callable[[Play], T],
    show: Show[T] | None = None,
    *,
    replace: bool = False,
    retry: Form | None = None,
    then: Show[T] | None = None,
    likely_token: str | None = None,
) -> None:
    """Run an action in a transaction, show the caller its result, and post what it posted.

    `replace` shows the result in place of the private message that was tapped.
    `retry` is a form to offer if the action is refused, so that no typing is lost.
    `then` makes a second private message, which is too slow to keep the table waiting for.
    `likely_token` is what the action will probably pass to `play.once`; it only saves a query.
    """
    await _run(interaction, Invocation(action, show, True, replace, then, likely_token), retry)


async def look(
    interaction: discord.Interaction,
    action: Callable[[Play], T],
    show: Show[T],
    *,
    replace: bool = False,
) -> None:
    """Run an action that changes nothing, and show the caller its result."""
    await _run(interaction, Invocation(action, show, False, replace))


async def suggest(
    interaction: discord.Interaction, typed: str, names: Callable[[Play], Iterable[str]]
) -> Choices:
    """Autocomplete from names that the caller may know. A refusal offers nothing."""
    found = completions(typed, await peek(interaction, names) or ())
    return [
        app_commands.Choice(name=shortened(name, 100), value=shortened(name, 100))
        for name in found[:25]
    ]


async def peek(interaction: discord.Interaction, action: Callable[[Play], T]) -> T | None:
    """Read something without answering. None if it is refused."""
    bot = bot_of(interaction)
    is_typing = interaction.type is discord.InteractionType.autocomplete
    if is_typing and not bot.gate.typing.take(interaction.user.id):
        return None
    reading = bot.store.read(caller_of(interaction), lambda unit: action(Play(unit, bot.dice)))
    try:
        return await (reading if is_typing else reply_to(interaction).in_time(reading))
    except (Refusal, Question):
        return None


async def admit(interaction: discord.Interaction) -> None:
    """Refuse someone who is too fast. `act` and `look` do this themselves."""
    seat = reply_to(interaction).seat
    await bot_of(interaction).gate.admit(
        interaction.user.id,
        seat.guild_id if seat else interaction.guild_id,
        lambda: peek(interaction, lambda play: play.is_gm),
    )


@contextlib.asynccontextmanager
async def slow_start(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Defer at once, for a cog with work to do before it acts. It may refuse, or ask."""
    await reply_to(interaction).defer()
    try:
        yield
    except Refusal as refusal:
        await refuse(interaction, str(refusal))
    except Question as question:
        await _run(interaction, Invocation(partial(_put, question), None, False))


def _put(question: Question, _play: Play) -> None:
    """As an action, so that the question waits with its campaign like any other."""
    raise question


async def _run(
    interaction: discord.Interaction, request: Invocation, retry: Form | None = None
) -> None:
    if resumed := waiting.resumption_of(interaction):
        request = replace(request, prepare=resumed.apply, writes=True, replace=True)
    bot = bot_of(interaction)
    with bot.gate.occupied(), bot.courier.leaving_to_reply(interaction.id):
        await _run_inside(interaction, request, retry)


async def _run_inside(
    interaction: discord.Interaction, request: Invocation, retry: Form | None
) -> None:
    reply = reply_to(interaction)
    try:
        async with contextlib.AsyncExitStack() as until_drawn:
            outcome, shown = await reply.in_time(_perform(interaction, request, until_drawn))
    except Refusal as refusal:
        await refuse(interaction, str(refusal), retry)
        return
    except Question as question:
        follows_another = request.prepare is not None  # whose menu it then replaces
        await show(interaction, asking(question, interaction.id), replace=follows_another)
        return
    except SQLAlchemyError:
        log.exception("The database failed")
        await refuse(interaction, NOT_SAVED, retry)
        return
    try:
        await answering.answer(interaction, request, outcome, shown)
    except Exception as error:  # whatever it was, the action stands and must not be repeated
        if isinstance(error, NETWORK_ERRORS):
            log.warning("A saved action's reply failed: %s", described(error))
        else:
            log.exception("A saved action could not be shown")
        await _own_up(interaction, outcome, shown)


async def _own_up(interaction: discord.Interaction, outcome: Outcome[Any], shown: Shown) -> None:
    try:
        await reply_to(interaction).private(Message(NOT_SHOWN if outcome.is_saved else FAULT))
    except NETWORK_ERRORS:
        # Discord has told them that it failed, and a late post has nothing that was private.
        if outcome.is_saved and (shown or not outcome.posts):
            where = f" in <#{interaction.channel_id}>" if interaction.guild_id else ""
            told = Message(f"About what you just did{where}:\n{NOT_SHOWN}")
            await bot_of(interaction).courier.greet(interaction.user.id, told)


async def _perform(
    interaction: discord.Interaction, request: Invocation, until_drawn: contextlib.AsyncExitStack
) -> tuple[Outcome[Any], Shown]:
    bot = bot_of(interaction)
    caller = caller_of(interaction)._replace(likely_token=request.likely_token)
    await admit(interaction)
    reply = reply_to(interaction)

    def perform(unit: Unit) -> Outcome[Any]:
        reply.campaign_id = unit.campaign_id  # a question or a refused form belongs to it too
        outcome = Play(unit, bot.dice).run(request.perform)
        if interaction.guild_id is None:
            old_controls.require_own_channels(interaction, unit)
        if unit.entry:
            leased_until = time.time() + LEASE_SECONDS * bot.settings.wait_scale
            outbox.add_replies(unit, outcome.posts, leased_until)
        return outcome

    try:
        if request.writes:
            outcome = await bot.store.write(caller, perform)
        else:
            outcome = await bot.store.read(caller, perform, until_drawn)
    except Question:
        await waiting.keep_action(interaction)
        raise
    except Refusal:
        await waiting.remember_stats(interaction)
        raise
    reply.campaign_id = outcome.campaign_id
    if outcome.has_mail:
        bot.courier.wake()
    try:
        return outcome, await answering.made(request.show, outcome.result) if request.show else None
    except Exception:
        if not outcome.is_saved:
            raise
        log.exception("A saved action could not be shown")
        return outcome, Message(NOT_SHOWN)
