"""The desk's menu for starting things. Its forms run the commands that a GM could have typed."""

import re
from collections.abc import Collection
from typing import Any

from discord import AppCommandOptionType, Interaction, app_commands

from bot.cogs.desk.gm_views.starting import MORE, STARTERS
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from bot.core.play import Play
from rules.errors import Refusal
from rules.tasks.options import with_size_sorted
from rules.text.names import choose, fold, plain_dashes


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
        typed = _with_more(with_size_sorted(typed), [each.name for each in command.parameters])
        options = {
            option.name: _value(option, text)
            for option in command.parameters
            if (text := typed.get(option.name, "").strip()) or option.required
        }
    except Refusal as refusal:
        await flow.refuse(interaction, str(refusal))
    else:
        await command.callback(command.binding, interaction, **options)


def _with_more(typed: dict[str, str], options: Collection[str]) -> dict[str, str]:
    """The boxes, with each line of the one for more options as if it had a box of its own."""
    for line in filter(str.strip, typed.pop(MORE, "").splitlines()):
        label, _, value = line.partition(":")
        option = "_".join(re.findall(r"[^\s_*•-]+", fold(label)))
        if option not in options or not value.strip():
            raise Refusal(
                f"“{line.strip()}” is not an option, a colon and a value. "
                f"The options are {', '.join(options)}."
            )
        if typed.get(option, "").strip():
            raise Refusal(f"The {option} is given twice. Keep one.")
        typed[option] = value
    return typed


def _value(option: app_commands.Parameter, text: str) -> object:
    """Discord checks a typed command's options, but not a form's boxes."""
    name = option.display_name
    if not text:
        raise Refusal(f"The {name} is missing.")
    choices: dict[str, object] = {str(each.value): each.value for each in option.choices}
    if option.type is AppCommandOptionType.boolean:
        choices = {"yes": True, "no": False, "true": True, "false": False}
    if choices:
        return choose(text, choices, f"value of {name}", f"Use {', '.join(choices)}.")
    if option.type is AppCommandOptionType.string:
        return text
    if option.type not in (AppCommandOptionType.integer, AppCommandOptionType.number):
        raise Refusal(f"A form cannot pick a {name}. Leave it out, or type the command.")
    is_whole = option.type is AppCommandOptionType.integer
    if not re.fullmatch(
        r"[+-]?[0-9]{1,15}" + ("" if is_whole else r"(\.[0-9]+)?"), text := plain_dashes(text)
    ):
        raise Refusal(f"Give the {name} as a {'whole ' * is_whole}number, such as 3.")
    number = int(text) if is_whole else float(text)
    least, most = option.min_value, option.max_value
    if least is not None and most is not None and not least <= number <= most:
        raise Refusal(f"The {name} must be from {least:,} to {most:,}.")
    return number
