"""Showing the caller a message, a form or a refusal, in private."""

import logging
from typing import Any, cast

import discord

from bot.delivery import wire
from bot.delivery.network import NETWORK_ERRORS
from bot.interactions.context import bot_of, reply_to
from bot.interactions.invocations import Shown
from bot.runtime.logs import described
from bot.views.parts import Button, File, Form, Message
from bot.views.questions import refusing

log = logging.getLogger(__name__)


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


def _keep_form(interaction: discord.Interaction, token: object, form: Form) -> None:
    bot_of(interaction).forms.keep(interaction.user.id, token, form)
