"""The one path from an interaction to an action, and from its commit to the reply."""

import contextlib
import inspect
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from sqlalchemy.exc import SQLAlchemyError

from bot.actions.play import Outcome, Play
from bot.actions.questions import Question
from bot.delivery import wire
from bot.delivery.drawings import illustrated
from bot.delivery.network import NETWORK_ERRORS
from bot.interactions.invocations import Invocation, Show, Shown
from bot.interactions.reply import Reply
from bot.interactions.responder import Responder
from bot.runtime.logs import described
from bot.views import events, inbox
from bot.views.parts import Button, File, Form, Message
from bot.views.questions import asking, refusing
from rules.errors import Refusal
from rules.model import Told
from rules.names import completions
from storage import outbox
from storage.campaigns import channel_place, server_place
from storage.unit import NO_CAMPAIGN, Caller

log = logging.getLogger(__name__)

T = TypeVar("T")
Choices = list[app_commands.Choice[str]]

NOT_SAVED = "I could not reach my database. Check /log before you try again, and tell the host."
FAULT = "Something went wrong on my side, and nothing was changed. Tell the host if it recurs."
EXPIRED = "That question is answered or has expired. If /log shows nothing, type the command again."
NOT_SHOWN = "That was saved, but I could not show it. It is in /log; there is no need to repeat it."


async def act(
    interaction: discord.Interaction,
    action: Callable[[Play], T],
    show: Show[T] | None = None,
    *,
    long: bool = False,
    replace: bool = False,
    retry: Form | None = None,
    then: Show[T] | None = None,
    likely_token: str | None = None,
) -> None:
    """Run an action in a transaction, show the caller its result, and post what it posted.

    `long` computes in a thread. `replace` shows the result in place of the private message that
    was tapped. `retry` is a form to offer if the action is refused, so that no typing is lost.
    `then` makes a second private message, which is too slow to keep the table waiting for.
    `likely_token` is what the action will probably pass to `play.once`; it only saves a query.
    """
    await _run(
        interaction, Invocation(action, show, True, long, replace, then, likely_token), retry
    )


async def look(
    interaction: discord.Interaction,
    action: Callable[[Play], T],
    show: Show[T],
    *,
    long: bool = False,
    replace: bool = False,
) -> None:
    """Run an action that changes nothing, and show the caller its result."""
    await _run(interaction, Invocation(action, show, False, long, replace))


async def resume(
    interaction: discord.Interaction,
    token: str,
    answer: Callable[[Play], None],
    *,
    worth_saving: bool = False,
) -> None:
    """Apply an answer and run the action that asked for it, in one transaction."""
    waiting = bot_of(interaction).asked
    asked = waiting.take(interaction.user.id, token)
    if asked is None:  # the bot has restarted since, or this is a second tap
        if worth_saving:
            await act(interaction, answer, lambda _: Message("Saved. Now type your command again."))
        else:
            await refuse(interaction, EXPIRED)
        return

    def answer_and_act(play: Play) -> Any:
        answer(play)
        return asked.action(play)

    request = replace(asked, action=answer_and_act, writes=True, replace=True)
    if not await _run(interaction, request):
        waiting.keep(interaction.user.id, token, asked)


async def suggest(
    interaction: discord.Interaction, typed: str, names: Callable[[Play], Iterable[str]]
) -> Choices:
    """Autocomplete from names that the caller may know. A refusal offers nothing."""
    found = completions(typed, await peek(interaction, names) or ())
    return [app_commands.Choice(name=name[:100], value=name[:100]) for name in found[:25]]


async def peek(interaction: discord.Interaction, action: Callable[[Play], T]) -> T | None:
    """Read something without answering. None if it is refused."""
    bot = bot_of(interaction)
    is_typing = interaction.type is discord.InteractionType.autocomplete
    if is_typing and not bot.gate.typing.take(interaction.user.id):
        return None
    try:
        return await bot.store.read(caller_of(interaction), lambda u: action(Play(u, bot.dice)))
    except (Refusal, Question):
        return None


@contextlib.asynccontextmanager
async def slow_start(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Defer at once, for a cog with work to do before it acts. A Refusal inside is shown."""
    await reply_to(interaction).defer()
    try:
        yield
    except Refusal as refusal:
        await refuse(interaction, str(refusal))


async def show(interaction: discord.Interaction, shown: Shown, *, replace: bool = False) -> None:
    """Show the caller a message or a form."""
    reply = reply_to(interaction)
    if isinstance(shown, Message):
        await reply.private(shown, replace=replace)
    elif shown and reply.can_open_form:
        route = wire.form_id(shown, reply.campaign_id, interaction.id)
        _keep_form(interaction, route, shown)
        await reply.form(shown, route)
    elif shown:
        _keep_form(interaction, interaction.id, shown)
        go_on = Button("Continue", "form.open", [interaction.id], "primary")
        await reply.private(Message("I need a little more from you.", controls=[go_on]))


async def refuse(interaction: discord.Interaction, text: str, retry: Form | None = None) -> None:
    """Say why not, privately, and hand back anything that was typed into a form."""
    message = refusing(text)
    if interaction.type is discord.InteractionType.modal_submit:
        data = cast(dict[str, Any], interaction.data)
        typed = wire.form_values(data["components"])
        if form := retry or bot_of(interaction).forms.find(interaction.user.id, data["custom_id"]):
            retry = form.filled(typed)
        else:
            message = message.but(files=[File("typed.txt", "\n\n".join(typed.values()).encode())])
    if retry:
        _keep_form(interaction, interaction.id, retry)
        fix = Button("Fix it", "form.open", [interaction.id], "primary")
        message = message.but(controls=[fix])
    try:
        await reply_to(interaction).private(message)
    except NETWORK_ERRORS as error:  # a repeat has been answered already
        log.warning("A refusal could not be shown: %s", described(error))


def bot_of(interaction: discord.Interaction) -> Responder:
    return cast(Responder, interaction.client)


def reply_to(interaction: discord.Interaction) -> Reply:
    if "reply" not in interaction.extras:
        interaction.extras["reply"] = Reply(interaction, _routed_campaign(interaction))
    return cast(Reply, interaction.extras["reply"])


def caller_of(interaction: discord.Interaction) -> Caller:
    campaign_id = _routed_campaign(interaction) or None
    places: tuple[str, ...] = ()
    if interaction.guild_id and not campaign_id:
        channel = interaction.channel
        ids = [interaction.channel_id]
        if isinstance(channel, discord.Thread):
            ids.append(channel.parent_id)
            channel = channel.parent
        ids.append(getattr(channel, "category_id", None))
        places = (*map(channel_place, filter(None, ids)), server_place(interaction.guild_id))
    return Caller(
        interaction.id,
        interaction.user.id,
        interaction.guild_id,
        interaction.channel_id or 0,
        places,
        campaign_id,
        manages_server=interaction.permissions.manage_guild
        or interaction.permissions.administrator,
    )


async def _run(
    interaction: discord.Interaction, request: Invocation, retry: Form | None = None
) -> bool:
    """False if the request was refused, and so may be answered again."""
    with bot_of(interaction).gate.occupied():
        return await _run_inside(interaction, request, retry)


async def _run_inside(
    interaction: discord.Interaction, request: Invocation, retry: Form | None
) -> bool:
    reply = reply_to(interaction)
    try:
        outcome, shown = await reply.in_time(_perform(interaction, request))
    except Refusal as refusal:
        await refuse(interaction, str(refusal), retry)
        return False
    except Question as question:
        bot_of(interaction).asked.keep(interaction.user.id, interaction.id, request)
        await show(interaction, asking(question, interaction.id))
        return True
    except SQLAlchemyError:
        log.exception("The database failed")
        await refuse(interaction, NOT_SAVED, retry)
        return False
    try:
        await _answer(interaction, request, outcome, shown)
    except Exception as error:  # whatever it was, the action stands and must not be repeated
        if isinstance(error, NETWORK_ERRORS):
            log.warning("A saved action's reply failed: %s", described(error))
        else:
            log.exception("A saved action could not be shown")
        with contextlib.suppress(*NETWORK_ERRORS):
            await reply.private(Message(NOT_SHOWN if outcome.is_saved else FAULT))
    return True


async def _perform(
    interaction: discord.Interaction, request: Invocation
) -> tuple[Outcome[Any], Shown]:
    bot = bot_of(interaction)
    await bot.gate.admit(
        interaction.user.id, interaction.guild_id, lambda: peek(interaction, lambda p: p.is_gm)
    )
    store = bot.store
    if request.writes:
        run = store.write_long if request.long else store.write
    else:
        run = store.read_long if request.long else store.read
    caller = caller_of(interaction)._replace(likely_token=request.likely_token)
    outcome = await run(caller, lambda u: Play(u, bot.dice).run(request.action))
    reply_to(interaction).campaign_id = outcome.campaign_id
    if outcome.has_mail:
        bot.courier.wake()
    try:
        return outcome, await _made(request.show, outcome.result) if request.show else None
    except Exception:
        if not outcome.is_saved:
            raise
        log.exception("A saved action could not be shown")
        return outcome, Message(NOT_SHOWN)


async def _made(show: Show[T], result: T) -> Shown:
    shown = show(result)
    return await shown if inspect.isawaitable(shown) else shown


async def _answer(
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
        await show(interaction, await _made(request.then, outcome.result))


async def _post_later(
    interaction: discord.Interaction, campaign_id: int, posts: Sequence[Told]
) -> None:
    """Hand posts that failed to the courier, or someone who saw nothing would roll again."""
    if posts and interaction.guild_id:
        bot = bot_of(interaction)
        caller = caller_of(interaction)._replace(campaign_id=campaign_id, places=())
        await bot.store.write(caller, partial(outbox.add_late, posts=posts))
        bot.courier.wake()


def _keep_form(interaction: discord.Interaction, token: object, form: Form) -> None:
    bot_of(interaction).forms.keep(interaction.user.id, token, form)


def _routed_campaign(interaction: discord.Interaction) -> int:
    data = cast(dict[str, Any], interaction.data or {})
    route = wire.route_of(data.get("custom_id", ""))
    return route.campaign_id if route else NO_CAMPAIGN
