"""A command typed whole, as the docs print it: `/task new name:door points:40` or `/work door`."""

import contextlib
import difflib
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from simcord.enums import OptionType
from simcord.interactions import command_leaves

from bot.demo.people import Person
from bot.demo.table import Table
from rules.errors import Refusal
from rules.text.names import listed

Spec = Mapping[str, Any]  # a command or an option, as the bot registered it with Discord
Upload = tuple[str, bytes]

LONGEST_OPTION = 6000  # characters, if the bot has set no limit of its own
_COMMAND = re.compile(r"\s*(?:GM:\s*)?`?/(.*?)`?\s*", re.DOTALL)
_KEY_OR_QUOTED = re.compile(r'(?<=:)"[^"]*"(?!\S)|(?<!\S)(?P<key>[A-Za-z_]+):(?!//)')
_YES_OR_NO = {"True": True, "False": False}
_NUMBERS = (OptionType.INTEGER, OptionType.NUMBER)


class TypedOption(NamedTuple):
    name: str
    text: str
    start: int  # where its value begins in what follows the command's name


def command_in(typed: str) -> str | None:
    """What follows the slash, or None for talk at the table."""
    found = _COMMAND.fullmatch(typed)
    return found[1] if found else None


def commands_of(table: Table, person: Person) -> dict[str, Spec]:
    roots = table.env.backend.visible_commands(user_id=person.id, channel_id=table.channel.id)
    return {" ".join(path): spec for root in roots for path, spec in command_leaves(root)}


def options_of(command: Spec) -> dict[str, Spec]:
    return {option["name"]: option for option in command.get("options", ())}


def split_name(text: str, commands: Iterable[str]) -> tuple[str, str] | None:
    """The command's name, and all that follows it."""
    for name in commands:
        if found := re.match(name.replace(" ", r"\s+") + r"(?!\S)", text, re.IGNORECASE):
            return name, text[found.end() :]
    return None


def split_options(rest: str, options: Mapping[str, Spec]) -> list[TypedOption]:
    """Words before the first `name:` are for the first option."""
    keys = [key for key in _KEY_OR_QUOTED.finditer(rest) if _key_of(key) in options]
    ends = [*(key.start() for key in keys), len(rest)]
    given = [
        TypedOption(_key_of(key), rest[key.end() : end].strip(), key.end())
        for key, end in zip(keys, ends[1:], strict=True)
    ]
    if first := rest[: ends[0]].strip():
        given.insert(0, TypedOption(next(iter(options), ""), first, rest.index(first)))
    return given


def choices_of(option: Spec, table: Table) -> dict[str, Any]:
    """All that an option can be, by name. It is empty if anything can be typed."""
    match option["type"]:
        case OptionType.BOOLEAN:
            return _YES_OR_NO
        case OptionType.USER:
            return {f"@{each.member.name}": each.member for each in people_at(table)}
        case OptionType.CHANNEL:
            return {f"#{channel.name}": channel for channel in table.channels}
    return {choice["name"]: choice["value"] for choice in option.get("choices", ())}


def people_at(table: Table) -> tuple[Person, ...]:
    return table.ann, table.bob, table.gm


def read_command(
    text: str, table: Table, person: Person, upload: Upload | None = None
) -> tuple[str, dict[str, Any]]:
    """The command's name and options, or a refusal that names the slip."""
    first, *more = text.splitlines() or [""]
    if any(command_in(line) is not None for line in more):
        raise Refusal("That is more than one command. Send them one at a time.")
    text = " ".join([first, *more])  # an option is one line in Discord
    commands = commands_of(table, person)
    name, rest = split_name(text, commands) or _refuse_unknown(text, commands)
    options = options_of(commands[name])
    _refuse_stray_keys(name, rest, options)
    values: dict[str, Any] = {}
    for key, typed, _ in _with_number_placed(split_options(rest, options), options):
        if not key:
            raise Refusal(f"/{name} takes nothing after its name.")
        if key in values:
            raise Refusal(f"{key} is given twice. Words straight after /{name} count as its first.")
        values[key] = upload if _is_file(options[key]) else read_value(options[key], typed, table)
    if upload:
        key = next((key for key, option in options.items() if _is_file(option)), "")
        if not key:
            raise Refusal(f"/{name} takes no file. Remove {upload[0]} first.")
        values[key] = upload
    for key, option in options.items():
        if values.get(key) is None and (key in values or option.get("required")):
            how = "Attach it with the + button" if _is_file(option) else _to_name(name, options)
            raise Refusal(f"/{name} needs its {key}. {how} ({option['description']}).")
    return name, values


def _with_number_placed(given: list[TypedOption], options: Mapping[str, Spec]) -> list[TypedOption]:
    """In `/learn lockpicking 40`, the number is for the one required option that is missing."""
    named = {each.name for each in given}
    missing = [
        key for key, option in options.items() if option.get("required") and key not in named
    ]
    if not (given and len(missing) == 1 and options[missing[0]]["type"] in _NUMBERS):
        return given
    first, found = given[0], re.fullmatch(r"(.*\S)\s+([0-9]+(?:\.[0-9]+)?)", given[0].text)
    if not found:
        return given
    number = TypedOption(missing[0], found[2], first.start + found.start(2))
    return [first._replace(text=found[1]), number, *given[1:]]


def _to_name(name: str, options: Mapping[str, Spec]) -> str:
    required = [key for key, option in options.items() if option.get("required")]
    return f"Type /{name} " + " ".join(f"{key}:…" for key in required if not _is_file(options[key]))


def read_value(option: Spec, typed: str, table: Table) -> Any:
    name, typed = option["name"], re.sub(r'^"([^"]*)"$', r"\1", typed)
    if not typed:
        raise Refusal(f"Nothing follows {name}: yet. Give it a value, or take it out.")
    if choices := choices_of(option, table):
        for label, value in choices.items():
            if typed.lstrip("@#").casefold() in (label.lstrip("@#").casefold(), str(value).lower()):
                return value
        raise Refusal(f"{name} cannot be “{typed}”. Its choices are {listed(choices, limit=25)}.")
    if option["type"] == OptionType.STRING:
        if len(typed) > (most := option.get("max_length") or LONGEST_OPTION):
            raise Refusal(f"{name} holds {most:,} characters, and that is {len(typed):,}.")
        return typed
    is_whole = option["type"] == OptionType.INTEGER
    with contextlib.suppress(ValueError):
        return (int if is_whole else float)(typed.replace("−", "-"))
    raise Refusal(f"{name} takes a {'whole ' if is_whole else ''}number, not “{typed}”.")


def _is_file(option: Spec) -> bool:
    return bool(option["type"] == OptionType.ATTACHMENT)


def _is_spaced(key: re.Match[str]) -> bool:
    return key.string[key.end() : key.end() + 1].isspace()


def _key_of(key: re.Match[str]) -> str:
    """`Points:40` names an option, but `Research: -2` is a line of somebody's text."""
    word = key["key"] or ""
    return word if _is_spaced(key) else word.lower()


def _refuse_stray_keys(name: str, rest: str, options: Mapping[str, Spec]) -> None:
    """Or `name:vault ponts:400` would put the hidden total in the task's name."""
    for key in _KEY_OR_QUOTED.finditer(rest):
        word = key["key"]
        if not word or word.isupper() or _key_of(key) in options:
            continue
        near = difflib.get_close_matches(_key_of(key), options, n=1, cutoff=0.75)
        if not _is_spaced(key) or (near and word.islower()):
            known = f"Its options: {', '.join(options) or 'none'}."
            raise Refusal(
                f"/{name} has no option “{word}”. {f'Did you mean {near[0]}?' if near else known} "
                'If it is part of a value, put that value in "quotes".'
            )


def _refuse_unknown(text: str, commands: Iterable[str]) -> tuple[str, str]:
    words = text.lower().split()[:2] or [""]
    family = [name for name in commands if name.split()[0] == words[0]]
    if family:
        endings = ", ".join(name.partition(" ")[2] for name in family)
        raise Refusal(f"/{words[0]} goes on with one of these: {endings}.")
    near = difflib.get_close_matches(words[0], {name.split()[0] for name in commands}, n=1)
    advice = f"Did you mean /{near[0]}?" if near else "Try /help."
    raise Refusal(f"There is no command /{words[0]}. {advice}")
