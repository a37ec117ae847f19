"""The menu that starts any command: the common ones first, and then the rest by their group."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.core.messages.parts import Form, Menu, Message, Option
from rules.slices import in_slices
from rules.text.names import listed

OTHERS = "other things"  # the section of the commands that are in no group
MENU_SIZE = 25


class Shortcut(NamedTuple):
    """Puts a command at the top of a desk's menu. A command needs none to be reachable."""

    label: str
    purpose: str
    boxes: Sequence[str] = ()  # the options on its first form, if not its first few
    several: Sequence[str] = ()  # options that take several names, with commas between
    tidy: Callable[[Mapping[str, str]], dict[str, str]] = dict  # is given what was typed
    own_form: Form | None = None  # where the command has a better one than its options make


SHORTCUTS = {
    "roll": Shortcut("Make a roll", "A skill, an attribute or any dice"),
    "work": Shortcut("Work on a task", "One in this channel, or a preset such as lockpick"),
    "know": Shortcut("Recall something", "What does your character know?"),
    "research": Shortcut("Research", "Search a book, a library or a crowd"),
    "learn": Shortcut("Study", "Hours with a skill, for a roll to improve it"),
    "spend": Shortcut("Spend points", "On a skill, spell, attribute or advantage"),
    "downtime plan": Shortcut("Plan my downtime", "Study and work for your time off"),
    "recap": Shortcut("Catch up", "The story so far"),
}


def menu(purposes: Mapping[str, str], shortcuts: Mapping[str, Shortcut]) -> Menu:
    """`purposes` has the description of each command that the caller may use, by its name."""
    options = [
        Option(each.label, name, f"{each.purpose} · /{name}")
        for name, each in shortcuts.items()
        if name in purposes
    ]
    for section, names in _sections(purposes).items():
        if len(rest := [name for name in names if name not in shortcuts]) == 1:
            options.append(_option(rest[0], purposes))
        elif rest:
            within = listed([name.removeprefix(f"{section} ") for name in rest], limit=10)
            options.append(Option(f"{section.capitalize()}…", section, within))
    return Menu("Start something", "desk.start", options)


def section(name: str, purposes: Mapping[str, str]) -> Message | None:
    options = [_option(each, purposes) for each in _sections(purposes).get(name, ())]
    menus = [
        Menu(f"{some[0].note} to {some[-1].note}", "desk.start", some)
        for some in in_slices(options, MENU_SIZE)
    ]
    return Message(f"**{name.capitalize()}**", controls=menus) if menus else None


def _sections(purposes: Mapping[str, str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for name in sorted(purposes, key=lambda name: (" " not in name, name)):
        found[name.rpartition(" ")[0] or OTHERS].append(name)
    return found


def _option(name: str, purposes: Mapping[str, str]) -> Option:
    return Option(purposes[name], name, f"/{name}")
