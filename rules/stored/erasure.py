"""Taking a person out of a campaign. It knows no subject: it follows the marks on fields."""

import re
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from rules.characters import ATTRIBUTES, user_shelf
from rules.marks import Holds, NameOf
from rules.model import Record
from rules.skills import known_skill
from rules.stored.marked import Dropped, Marked, rewritten

SOMEONE = "Someone"


@dataclass(frozen=True)
class Traces:
    """All by which a person can be recognised."""

    user_id: int
    keys: frozenset[str]  # of their characters, past and present
    names: frozenset[str]

    @cached_property
    def marks(self) -> frozenset[str]:
        return self.keys | {str(self.user_id)}

    def is_in(self, value: object) -> bool:
        return isinstance(value, int | str) and any(mark in str(value) for mark in self.marks)

    def unmarked(self, text: str) -> str:
        return re.sub("|".join(map(re.escape, self.marks)), "0", text)

    def unnamed(self, text: str) -> str:
        for name in sorted(self.names, key=len, reverse=True):
            text = re.sub(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", SOMEONE, text)
        return text

    def blanked(self, value: Any) -> Any:
        """An event that tells the same story, about nobody in particular."""
        return rewritten(value, partial(_in_an_event, self))


def without(record: Record, traces: Traces) -> Record | None:
    """A record with the person taken out, or None if the record was theirs."""
    if record.shelf == user_shelf(traces.user_id) or traces.is_in(record.key):
        return None
    try:
        return rewritten(record, partial(_in_a_record, traces))
    except Dropped:
        return None


def _in_an_event(traces: Traces, value: Any, marked: Marked, _owner: Any) -> Any:
    if not isinstance(value, str):
        return 0 if value == traces.user_id else value
    if Holds.SKILL_NAME in marked.marks and (value in ATTRIBUTES or known_skill(value)):
        return value  # though a character may be called "DX"
    return traces.unnamed(traces.unmarked(value))


def _in_a_record(traces: Traces, value: Any, marked: Marked, owner: Any) -> Any:
    """What points to the person goes, what names them is blanked, and what others wrote stays."""
    if value == traces.user_id or value in traces.marks:
        raise Dropped
    if not isinstance(value, str):
        return value
    holds = marked.mark(Holds)
    if holds in (Holds.CHARACTER_KEY, Holds.RECORD_KEY):
        if traces.is_in(value):
            raise Dropped
        return value
    if name_of := marked.mark(NameOf):
        key = getattr(owner, name_of.key_field)
        is_theirs = key in traces.keys if key else value in traces.names
        return SOMEONE if is_theirs else value
    if holds is Holds.CHARACTER_NAME:
        return SOMEONE if value in traces.names else value
    if holds in (Holds.WRITING, Holds.SKILL_NAME):
        return traces.unmarked(value)
    return traces.unnamed(traces.unmarked(value))
