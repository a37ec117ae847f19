"""A command's options as the boxes of a form.

A form holds five boxes. Where a command has more options, the last box is a menu of the rest, and
those that are picked in it come on a further form. So does a name that its menu did not have.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import Interaction
from discord.app_commands import Parameter

from bot.cogs.desk.player_views.starting import MENU_SIZE, Shortcut
from bot.core.interactions import offers
from bot.core.messages.parts import Box, Option
from bot.core.questions import MAX_BOXES
from bot.core.runtime.discord_insides import suggester_of

MORE = "more:options"
OR_TYPED = "typed:"  # starts the id of a text box that stands beside the same option's menu
ANOTHER = "type:another"
_PICKERS: dict[Kind, Any] = {Kind.attachment: "file", Kind.user: "person", Kind.channel: "channel"}


def is_switch(option: Parameter) -> bool:
    """It is off unless it is given, so picking it from More options says all that there is."""
    return option.type is Kind.boolean and option.default is False


async def offer_no_choice(interaction: Interaction, options: Sequence[Parameter]) -> bool:
    """Whether each only names one of a player's things, and they have no second one to name."""
    if not all(_suggester(each) and not each.required for each in options):
        return False
    offered = [await _names(interaction, each) for each in options]
    return all(len(names) < 2 for names in offered)


async def first_boxes(
    interaction: Interaction, options: Sequence[Parameter], shortcut: Shortcut
) -> list[Box]:
    by_name = {each.display_name: each for each in options}
    order = [by_name[name] for name in dict.fromkeys([*shortcut.boxes, *by_name])]
    first, *others = await _boxes(interaction, order[:MAX_BOXES], shortcut)
    boxes = [*await _picked_or_typed(interaction, order[0], first), *others]
    if len(boxes) + len(order[MAX_BOXES:]) <= MAX_BOXES:
        return boxes
    boxes = boxes[: MAX_BOXES - 1]
    asked = {box.id for box in boxes}
    rest = [
        Option(_label(each), each.display_name, each.description)
        for each in order
        if each.display_name not in asked
    ]
    note = "Pick any that you need. I ask for them next."
    more = Box(MORE, "More options", note=note, required=False, options=rest, takes_several=True)
    return [*boxes, more]


async def later_boxes(
    interaction: Interaction, options: Sequence[Parameter], to_type: set[str], shortcut: Shortcut
) -> list[Box]:
    boxes = await _boxes(interaction, options[:MAX_BOXES], shortcut)
    return [replace(box, options=()) if box.id in to_type else box for box in boxes]


async def _boxes(
    interaction: Interaction, options: Sequence[Parameter], shortcut: Shortcut
) -> list[Box]:
    return await asyncio.gather(*(_box(interaction, each, shortcut) for each in options))


async def _box(interaction: Interaction, option: Parameter, shortcut: Shortcut) -> Box:
    box = Box(
        option.display_name, _label(option), note=option.description, required=option.required
    )
    if option.type in _PICKERS:
        kinds = [each.value for each in option.channel_types]
        return replace(box, kind=_PICKERS[option.type], channel_types=kinds)
    if option.type is Kind.boolean:
        return replace(box, options=[Option("Yes", "yes"), Option("No", "no")])
    if option.choices:
        return replace(box, options=[Option(each.name, str(each.value)) for each in option.choices])
    names = await _names(interaction, option)
    if not 0 < len(names) < MENU_SIZE:  # a list that is cut short would seldom have the one wanted
        return box
    return replace(
        box,
        options=[*names, Option("Type another…", ANOTHER)],
        takes_several=box.id in shortcut.several,
    )


async def _picked_or_typed(interaction: Interaction, option: Parameter, box: Box) -> list[Box]:
    """What a command is mainly about can be either, with no further form."""
    if not (option.required and option.autocomplete):
        return [box]
    if not (names := box.options[:-1] or await _names(interaction, option)):
        return [box]
    typed = Box(f"{OR_TYPED}{box.id}", "Or type it", required=False)
    return [replace(box, options=names, required=False), typed]


async def _names(interaction: Interaction, option: Parameter) -> list[Option]:
    """What the option's autocomplete offers this person before they have typed anything."""
    if not (suggester := _suggester(option)):
        return []
    found = {each.value: each.name for each in await suggester(interaction, "")}
    return [Option(name, value) for value, name in found.items()][:MENU_SIZE]


def _suggester(option: Parameter) -> Any:
    suggester = suggester_of(option)
    return None if suggester in offers.only_examples else suggester


def _label(option: Parameter) -> str:
    return option.display_name.replace("_", " ").capitalize()
