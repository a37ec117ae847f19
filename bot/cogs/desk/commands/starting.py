"""Starting any command from a desk. It runs as if it had been typed, and checks who may use it."""

from collections.abc import Mapping
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import Interaction
from discord.app_commands import Parameter

from bot.cogs.desk.commands.option_boxes import first_boxes, later_boxes, offer_no_choice
from bot.cogs.desk.commands.option_values import Answers
from bot.cogs.desk.gm_views import starting as gm_views
from bot.cogs.desk.player_views import starting as views
from bot.cogs.desk.player_views.starting import Shortcut
from bot.core.interactions import flow, offers, waiting
from bot.core.interactions.router import handles
from bot.core.messages.parts import Form, Menu, Message
from bot.core.play import Play
from rules.errors import Refusal

DESKS = ("me", "gm")
GONE = "That is not open to you here. Type /me, or /gm if you are a GM."


def menu(interaction: Interaction, *, is_gm: bool) -> Menu:
    shortcuts = gm_views.SHORTCUTS if is_gm else views.SHORTCUTS
    return views.menu(_purposes(interaction, is_gm=is_gm), shortcuts)


@handles("desk.start")
async def start(interaction: Interaction, name: str) -> None:
    """`name` is a command's, or a section's of the menu."""
    command = _commands(interaction).get(name)
    is_gm = bool(await flow.peek(interaction, lambda play: play.is_gm))
    purposes = _purposes(interaction, is_gm=is_gm)
    options = _options(interaction, command, is_gm=is_gm) if command else []
    needs_no_form = not options if is_gm else await offer_no_choice(interaction, options)
    if command and name in purposes and needs_no_form:
        await _run(interaction, command, [])
        return

    async def shown(_: None) -> Form | Message:
        if command is None or name not in purposes:
            if section := views.section(name, purposes):
                return section
            raise Refusal(GONE)
        shortcut = _shortcut(name)
        if shortcut.own_form:
            return shortcut.own_form
        boxes = await first_boxes(interaction, options, shortcut)
        return Form(shortcut.label, "desk.run", boxes, [name])

    await flow.look(interaction, Play.require_campaign, shown)


@handles("desk.run")
async def form_sent(
    interaction: Interaction, _values: dict[str, str], name: str, earlier: str | None = None
) -> None:
    try:
        finding = waiting.find_sent_forms(interaction, earlier) if earlier else None
        sent = await flow.reply_to(interaction).in_time(finding) if finding else []
    except Refusal as refusal:
        await flow.refuse(interaction, str(refusal))
    else:
        command = _commands(interaction)[name]
        await _run(interaction, command, [*sent, waiting.origin_of(interaction)])


async def _run(
    interaction: Interaction, command: offers.Command, sent: list[dict[str, Any]]
) -> None:
    """Or first ask for what the forms so far have left to be asked."""
    name = command.qualified_name
    shortcut = _shortcut(name)
    try:
        answers = Answers(command, shortcut, sent)
        typed = answers.as_typed()
    except Refusal as refusal:
        await flow.refuse(interaction, str(refusal))
        return

    async def next_form(_: None) -> Form:
        await waiting.keep_sent_forms(interaction, sent)
        options = list(answers.to_ask.values())
        boxes = await later_boxes(interaction, options, answers.to_type, shortcut)
        return Form(shortcut.label, "desk.run", boxes, [name, interaction.id])

    if answers.to_ask:
        await flow.look(interaction, Play.require_campaign, next_form)
    else:
        await flow.bot_of(interaction).run_command(interaction, typed)


def _commands(interaction: Interaction) -> dict[str, offers.Command]:
    return offers.commands_in(flow.bot_of(interaction).tree)


def _shortcut(name: str) -> Shortcut:
    return (views.SHORTCUTS | gm_views.SHORTCUTS).get(name) or Shortcut(f"/{name}", "")


def _purposes(interaction: Interaction, *, is_gm: bool) -> Mapping[str, str]:
    manages_server = is_gm and flow.caller_of(interaction).manages_server
    return {
        name: command.description.removeprefix(offers.users_of(command).value)
        for name, command in _commands(interaction).items()
        if name not in DESKS
        and offers.is_offered(command, is_gm=is_gm, manages_server=manages_server)
        and all(_can_ask(interaction, each) for each in command.parameters if each.required)
    }


def _options(interaction: Interaction, command: offers.Command, *, is_gm: bool) -> list[Parameter]:
    return [each for each in offers.options_of(command, is_gm=is_gm) if _can_ask(interaction, each)]


def _can_ask(interaction: Interaction, option: Parameter) -> bool:
    """In a DM, Discord has no server whose people and channels it could list."""
    return interaction.guild_id is not None or option.type not in (Kind.user, Kind.channel)
