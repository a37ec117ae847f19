"""What was put into a command's forms, as Discord would have sent it had the command been typed."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from discord import AppCommandOptionType as Kind
from discord.app_commands import Parameter

from bot.cogs.desk.commands.option_boxes import ANOTHER, MORE, OR_TYPED, is_switch
from bot.cogs.desk.player_views.starting import Shortcut
from bot.core.delivery import wire
from bot.core.interactions.offers import Command
from rules.errors import Refusal
from rules.text.names import choose, plain_dashes

OLD_FORM = (
    "That form is from an older version, and has a box that I no longer read. "
    "Leave More options empty, or start again from /gm."
)


class Answers:
    def __init__(
        self, command: Command, shortcut: Shortcut, sent: Sequence[Mapping[str, Any]]
    ) -> None:
        self._command = command
        self._options = {each.display_name: each for each in command.parameters}
        self._sent = sent
        self._texts: dict[str, list[str]] = defaultdict(list)
        self.to_ask = {name: each for name, each in self._options.items() if each.required}
        self.to_type: set[str] = set()  # of those, the ones whose menu lacked the name
        for form in sent:
            self._read(shortcut, wire.form_values(form["components"]))

    def _read(self, shortcut: Shortcut, boxes: dict[str, str]) -> None:
        more = boxes.pop(MORE, "").splitlines()
        for box_id in boxes:
            self.to_ask.pop(box_id, None)
        given = set()
        for box_id, text in shortcut.tidy(boxes).items():
            name = box_id.removeprefix(OR_TYPED)
            if not text.strip():
                continue
            if name not in self._options:
                raise Refusal(OLD_FORM)
            if name in given:
                raise Refusal(f"The {name} is both picked and typed. Keep one.")
            given.add(name)
            picks = text.strip().splitlines()
            self._texts[name] += [each for each in picks if each != ANOTHER]
            if ANOTHER in picks:
                self.to_ask[name] = self._options[name]
                self.to_type.add(name)
        for name in more:
            if is_switch(self._options[name]):
                self._texts[name] = ["yes"]
            elif name not in given:
                self.to_ask[name] = self._options[name]

    def as_typed(self) -> dict[str, Any]:
        """It refuses what Discord would not have let anyone type."""
        options = [
            {"name": name, "type": option.type.value, "value": _value(option, text)}
            for name, option in self._options.items()
            if (text := ", ".join(self._texts[name]))
            or (option.required and name not in self.to_ask)
        ]
        top, *within = self._command.qualified_name.split()
        for name in reversed(within):
            options = [{"name": name, "options": options}]
        resolved: dict[str, dict[str, Any]] = defaultdict(dict)
        for form in self._sent:
            for kind, by_id in form.get("resolved", {}).items():
                resolved[kind] |= by_id
        return {"name": top, "options": options, "resolved": dict(resolved)}


def _value(option: Parameter, text: str) -> object:
    name, least, most = option.display_name.replace("_", " "), option.min_value, option.max_value
    if not text:
        raise Refusal(f"The {name} is missing.")
    if option.type is Kind.boolean:
        return text == "yes"
    if choices := {str(each.value): each.value for each in option.choices}:
        return choose(text, choices, f"value of {name}", f"Use {', '.join(choices)}.")
    if option.type not in (Kind.integer, Kind.number):
        if most is not None and len(text) > most:
            raise Refusal(f"The {name} can have {most:,} characters at most.")
        return text
    number = _number(text, name, is_whole=option.type is Kind.integer)
    if least is not None and number < least:
        raise Refusal(f"The {name} must be at least {least:,}.")
    if most is not None and number > most:
        raise Refusal(f"The {name} must be at most {most:,}.")
    return number


def _number(text: str, name: str, *, is_whole: bool) -> float:
    text = plain_dashes(text)
    whole = r"[+-]?([0-9]{1,15}|[1-9][0-9]{0,2}(,[0-9]{3}){1,4})"
    if not re.fullmatch(whole if is_whole else rf"{whole}(\.[0-9]+)?|[+-]?\.[0-9]+", text):
        raise Refusal(f"Give the {name} as a {'whole ' * is_whole}number, such as 3.")
    return (int if is_whole else float)(text.replace(",", ""))
