"""Showing the caller a message, a form or a refusal, in private."""

import contextlib
import logging
from typing import Any, cast

import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.core.delivery import wire
from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.interactions import waiting
from bot.core.interactions.context import reply_to
from bot.core.interactions.invocations import Shown
from bot.core.messages.parts import Button, File, Form, Message
from bot.core.messages.questions import refusing
from bot.core.messages.text import plain
from bot.core.runtime.logs import described
from rules.text.names import listed

log = logging.getLogger(__name__)


async def show(interaction: discord.Interaction, shown: Shown, *, replace: bool = False) -> None:
    """Show the caller a message or a form."""
    reply = reply_to(interaction)
    if isinstance(shown, Message):
        await reply.private(shown, replace=replace)
    elif shown and reply.can_open_form:
        route = wire.form_id(shown, reply.campaign_id, interaction.id, reply.tag)
        await reply.form(shown, route)  # first, since a form cannot be deferred
        with contextlib.suppress(SQLAlchemyError):  # a refusal then hands the text back in a file
            await waiting.keep_form(interaction, route, shown)
    elif shown:
        await reply.in_time(waiting.keep_form(interaction, interaction.id, shown))
        go_on = Button("Continue", "form.open", [interaction.id], "primary")
        wanted = plain(listed(box.label for box in shown.boxes))
        await reply.private(Message(f"I need a little more from you: {wanted}.", controls=[go_on]))


async def refuse(interaction: discord.Interaction, text: str, retry: Form | None = None) -> None:
    """Say why not, privately, and offer again each form that was typed on the way here."""
    try:
        message = await reply_to(interaction).in_time(_with_forms(interaction, text, retry))
    except SQLAlchemyError:
        await turn_away(interaction, text)
    else:
        await _send(interaction, message)


async def turn_away(interaction: discord.Interaction, text: str) -> None:
    """Refuse where no form can be offered again. Whatever was typed comes back in a file."""
    await _send(interaction, refusing(text).but(files=_as_files(_steps(interaction))))


async def _with_forms(interaction: discord.Interaction, text: str, retry: Form | None) -> Message:
    forms, formless = [], []
    steps = _steps(interaction)
    for data in steps:
        typed = _typed_in(data)
        form = retry if data is steps[-1] else None
        if typed and not form:
            form = await waiting.find_form(interaction, data["custom_id"])
        if form:
            forms.append(form.filled(typed))
        else:
            formless.append(data)
    buttons: list[Button] = []
    for place, form in enumerate(forms):
        label = {0: "Fix it", 1: "Back to the first form"}.get(place, f"Back to form {place}")
        token = f"{interaction.id}.{len(buttons)}" if buttons else interaction.id
        await waiting.keep_form(interaction, token, form)
        buttons.append(Button(label, "form.open", [token], "secondary" if buttons else "primary"))
    return refusing(text).but(controls=buttons, files=_as_files(formless))


def _steps(interaction: discord.Interaction) -> list[dict[str, Any]]:
    """What was just sent and then, if a question or an earlier form led to that, what began it."""
    resumed = waiting.resumption_of(interaction)
    sent = cast(dict[str, Any], interaction.data or {})
    earlier = interaction.extras.get(waiting.EARLIER_FORMS, [])
    return [sent, *earlier, *([resumed.waiting.origin] if resumed else [])]


def _typed_in(data: dict[str, Any]) -> dict[str, str]:
    return wire.form_values(data.get("components", ()))


def _as_files(steps: list[dict[str, Any]]) -> list[File]:
    texts = [text for data in steps for text in wire.typed_texts(data.get("components", ()))]
    return [File("typed.txt", "\n\n".join(texts).encode())] if texts else []


async def _send(interaction: discord.Interaction, message: Message) -> None:
    try:
        await reply_to(interaction).private(message)
    except NETWORK_ERRORS as error:  # a repeat has been answered already
        log.warning("A refusal could not be shown: %s", described(error))
