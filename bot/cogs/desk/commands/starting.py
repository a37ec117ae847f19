"""The desk's menu for starting things. Its forms run the commands that a GM could have typed."""

from typing import Any

from discord import AppCommandOptionType, Interaction, app_commands

from bot.cogs.desk.gm_views.starting import STARTERS
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from bot.core.play import Play
from rules.errors import Refusal


@handles("desk.start")
async def start(interaction: Interaction, name: str) -> None:
    if form := STARTERS[name].form:
        await flow.look(interaction, Play.require_gm, lambda _: form)
    else:
        await run(interaction, {}, name)


@handles("desk.run")
async def run(interaction: Interaction, typed: dict[str, str], name: str) -> None:
    """The command checks who may use it, as it does when it is typed."""
    commands = flow.bot_of(interaction).tree.walk_commands()
    command: Any = next(each for each in commands if each.qualified_name == name)
    try:
        options = {
            option.name: _value(option, text)
            for option in command.parameters
            if (text := typed.get(option.name, "").strip()) or option.required
        }
    except Refusal as refusal:
        await flow.refuse(interaction, str(refusal))
    else:
        await command.callback(command.binding, interaction, **options)


def _value(option: app_commands.Parameter, text: str) -> str | int:
    """Discord checks a typed command's options, but not a form's boxes."""
    if not text:
        raise Refusal(f"The {option.display_name} is missing.")
    if option.type is not AppCommandOptionType.integer:
        return text
    try:
        number = int(text.replace("−", "-"))
    except ValueError:
        raise Refusal(f"Give the {option.display_name} as a whole number, such as 3.") from None
    least, most = option.min_value, option.max_value
    if least is not None and most is not None and not least <= number <= most:
        raise Refusal(f"The {option.display_name} must be from {least:,} to {most:,}.")
    return number
