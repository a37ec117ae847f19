"""What could come next in a half-typed command: its name, an option or a value."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from simcord.enums import OptionType

from bot.demo.page import commands
from bot.demo.page.commands import Spec, TypedOption
from bot.demo.people import Person
from bot.demo.table import Table
from rules.errors import Refusal


class Completion(NamedTuple):
    label: str
    note: str
    line: str  # all that is then typed
    wants_file: bool = False


async def completions(typed: str, table: Table, person: Person) -> list[Completion]:
    if not typed.startswith("/"):
        return []
    known = commands.commands_of(table, person)
    name, rest = commands.split_name(typed[1:], known) or ("", "")
    if not rest:
        return _commands_like(typed[1:].lower(), known)
    options = commands.options_of(known[name])
    given = commands.split_options(rest, options)
    unused = {key: spec for key, spec in options.items() if all(key != o.name for o in given)}
    head, _, word = typed.rpartition(" ")
    if given and not given[-1].text:
        keys = []
    else:
        if len(given) == 1 and rest.strip() == word:  # a first word may yet become an option's name
            unused = options
        keys = _options_like(word, head, unused)
    last = given[-1] if given else TypedOption(next(iter(options), ""), "", len(rest))
    if not last.name or (last.text and not word and keys):
        return keys
    before = typed[: len(typed) - len(rest) + last.start]
    values = [
        Completion(label, last.name, f"{before}{value} ")
        for label, value in await _values(name, options, [*given[:-1], last], table, person)
    ]
    return [*keys, *values] if word else [*values[:8], *keys] if keys else values


def _commands_like(text: str, known: Mapping[str, Spec]) -> list[Completion]:
    names = sorted((n for n in known if text in n), key=lambda n: (not n.startswith(text), n))
    return [Completion(f"/{name}", known[name]["description"], f"/{name} ") for name in names]


def _options_like(word: str, head: str, options: Mapping[str, Spec]) -> list[Completion]:
    return [
        Completion(
            f"{key}:",
            spec["description"] + (" (required)" if spec.get("required") else ""),
            f"{head} {key}:",
            wants_file=spec["type"] == OptionType.ATTACHMENT,
        )
        for key, spec in options.items()
        if key.startswith(word)
    ]


async def _values(
    name: str,
    options: Mapping[str, Spec],
    given: Sequence[TypedOption],
    table: Table,
    person: Person,
) -> list[tuple[str, str]]:
    """Labels and values for the last option given, from the bot itself where it has any."""
    *earlier, last = given
    if not options[last.name].get("autocomplete"):
        choices = commands.choices_of(options[last.name], table)
        return [(label, label) for label in choices if last.text.lower() in label.lower()]
    filled: dict[str, Any] = {}
    for key, text, _ in earlier:
        with contextlib.suppress(Refusal):
            filled[key] = commands.read_value(options[key], text, table)
    filled.pop(last.name, None)
    found = await person.member.autocomplete(table.channel, name, last.name, last.text, **filled)
    return [(choice["name"], str(choice["value"])) for choice in found]
