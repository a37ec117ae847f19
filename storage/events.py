"""Events as stored JSON: a list of {"type": ..., "data": ...}.

Where one action's events are told to different people, each of those has a "to" as well.
"""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic_core import from_json, to_json
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from rules.model import Event
from rules.stored.versions import decode

# Who is told: one of these, or the id of one player.
GMS_ONLY = 0
THE_TABLE = 1
SEVERAL = 2  # said of a whole journal entry, whose events each have their own audience


class Audience(NamedTuple):
    who: int
    channel_id: int

    @property
    def reader_id(self) -> int:
        """The channel or the player whose /log shows the event. Discord's ids never clash."""
        return self.channel_id if self.who == THE_TABLE else self.who

    def includes(self, user_id: int | None, channel_id: int) -> bool:
        if self.who == THE_TABLE:
            return self.channel_id == channel_id
        return self.who != GMS_ONLY and self.who == user_id


Addressed = tuple[Event, Audience | None]


def dump_events(events: Iterable[Event]) -> str:
    return dump_addressed((event, None) for event in events)


def dump_addressed(events: Iterable[Addressed]) -> str:
    def item(event: Event, audience: Audience | None) -> str:
        to = f',"to":[{audience.who},{audience.channel_id}]' if audience else ""
        return f'{{"type":"{event.stored_as}"{to},"data":{event.encode()}}}'

    return f"[{','.join(item(*each) for each in events)}]"


def load_events(text: str) -> tuple[Event, ...]:
    return tuple(event for event, _ in load_addressed(text))


def load_addressed(text: str) -> list[Addressed]:
    # As text again before any is decoded, so that a long shift's rolls are not held twice.
    parts = [(item["type"], to_json(item["data"]), _audience(item)) for item in _items(text)]
    return [(decode(Event.types[kind], data.decode()), to) for kind, data, to in parts]


def audiences_in(text: str) -> set[Audience]:
    return set(filter(None, map(_audience, _items(text))))


def narrowed(text: str, is_wanted: Callable[[Audience], bool]) -> str:
    """Only the events for some audiences. The others are never decoded."""
    return json.dumps([i for i in json.loads(text) if (to := _audience(i)) and is_wanted(to)])


class FirstKind(FunctionElement[str]):
    """In SQL, the type of the first event in a column. It is the second string of the JSON."""

    type = sa.Text()
    inherit_cache = True


@compiles(FirstKind)
def _first_kind(kind: FirstKind, compiler: SQLCompiler, **options: Any) -> str:
    start = f"substr({compiler.process(kind.clauses, **options)}, 1, 100)"
    if compiler.dialect.name == "postgresql":
        return f"""split_part({start}, '"', 4)"""
    rest = f"""ltrim(substr({start}, length('[{{"type":') + 1), ' "')"""
    return f"""substr({rest}, 1, instr({rest}, '"') - 1)"""


def _items(text: str) -> Any:
    return from_json(text, cache_strings="keys")


def _audience(item: dict[str, Any]) -> Audience | None:
    return Audience(*item["to"]) if "to" in item else None
