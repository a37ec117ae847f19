"""Taking a person out of a campaign. It knows no subject: it follows the marks on fields."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from rules.caching import cached_property
from rules.characters import user_shelf
from rules.marks import Holds, NameOf
from rules.model import Event, Record
from rules.stored.marked import Dropped, Marked, rewritten

SOMEONE = "Someone"


class ActionErased(Event, stored_as="action.erased"):
    """Stands for an action of theirs that changed what others share, so that undo has no gap."""


class Mentions(NamedTuple):
    """Which of a person's names an event has in its fields for names, and in its sentences."""

    as_names: set[str]
    as_words: set[str]


@dataclass(frozen=True)
class Traces:
    """All by which a person can be recognised. Names serve only where there is no key."""

    user_id: int
    keys: frozenset[str]  # of their characters, past and present
    names: frozenset[str]
    shared: frozenset[str] = frozenset()  # the names that, in a sentence, may mean something else
    titles: frozenset[str] = frozenset()  # the names of other things that have one of them inside

    @cached_property
    def marks(self) -> frozenset[str]:
        return self.keys | {str(self.user_id)}

    def is_in(self, value: object) -> bool:
        return isinstance(value, int | str) and any(mark in str(value) for mark in self.marks)

    def unmarked(self, text: str) -> str:
        return re.sub("|".join(map(re.escape, self.marks)), "0", text)

    def unnamed(self, sentence: str) -> str:
        own = self.names - self.shared
        return self._names_and_titles(sentence).sub(
            lambda found: SOMEONE if found[0] in own else found[0], sentence
        )

    def mentions(self, event: Event) -> Mentions:
        found = Mentions(set(), set())

        def note(value: Any, marked: Marked, _owner: Any) -> Any:
            if marked.mark(NameOf) or Holds.CHARACTER_NAME in marked.marks:
                found.as_names.update(self.names & {value})
            elif isinstance(value, str) and not marked.mark(Holds):
                words = self._names_and_titles(value).findall(value)
                found.as_words.update(self.names.intersection(words))
            return value

        rewritten(event, note)
        return found

    def blanked(self, event: Event) -> Event:
        """An event that tells the same story, about nobody in particular."""
        return rewritten(event, partial(_blanked, self))

    def _names_and_titles(self, text: str) -> re.Pattern[str]:
        """The longest is tried first, so that a name inside a title is not found by itself."""
        here = [name for name in self.names if name in text]
        here += [title for title in self.titles if title in text] if here else []
        choices = "|".join(map(re.escape, sorted(here, key=len, reverse=True))) or "(?!)"
        return re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])")


def without(record: Record, traces: Traces) -> Record | None:
    """A record with the person taken out, or None if the record was theirs."""
    if record.shelf == user_shelf(traces.user_id) or traces.is_in(record.key):
        return None
    try:
        return rewritten(record, partial(_in_a_record, traces)).after_erasure(record)
    except Dropped:
        return None


def _in_a_record(traces: Traces, value: Any, marked: Marked, owner: Any) -> Any:
    """What points to the person goes, and the rest is blanked."""
    is_key = marked.mark(Holds) in (Holds.CHARACTER_KEY, Holds.RECORD_KEY)
    if value == traces.user_id or value in traces.marks or (is_key and traces.is_in(value)):
        raise Dropped
    return _blanked(traces, value, marked, owner)


def _blanked(traces: Traces, value: Any, marked: Marked, owner: Any) -> Any:
    """What names the person is blanked, and what others wrote stays."""
    if not isinstance(value, str):
        return 0 if value == traces.user_id else value
    if (name_of := marked.mark(NameOf)) and (key := getattr(owner, name_of.key_field)):
        return SOMEONE if key in traces.keys else value
    if name_of or Holds.CHARACTER_NAME in marked.marks:
        return SOMEONE if value in traces.names else value
    return traces.unmarked(value if marked.mark(Holds) else traces.unnamed(value))
