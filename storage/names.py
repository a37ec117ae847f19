"""Finding records by name without loading them. Any kind with a `name` field is listed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from rules.characters import Character
from rules.model import Record
from rules.text.names import fold
from rules.waits import Wait
from storage.schema import records

OFFERED = 25  # as many as Discord shows while someone types
_LAST_LETTER = "\U0010ffff"


class Listing(NamedTuple):
    """The columns that are kept beside a record's JSON."""

    name: str | None = None
    folded_name: str | None = None
    keywords: str | None = None  # one to a line
    stats: int | None = None  # how many a character has; see storage/cast_size.py
    alarm_at: int | None = None  # a wait's; see storage/real_time.py


class Listed(NamedTuple):
    folded_name: str
    key: str
    name: str
    shelf: str


def is_listed(kind: type[Record]) -> bool:
    return "name" in kind.__pydantic_fields__ or kind is Wait


def listing_of(record: Record) -> Listing:
    """A record may also have `keywords`, such as the skills on a sheet."""
    if isinstance(record, Wait):
        return Listing(alarm_at=record.alarm_at)
    name, keywords = vars(record)["name"], sorted(set(getattr(record, "keywords", ())))
    stats = stats_of(record) if isinstance(record, Character) else None
    return Listing(name, fold(name), "\n".join(keywords) or None, stats)


def stats_of(character: Character) -> int:
    traits = sum(1 + len(trait.bonuses or ()) for trait in character.traits)
    return len(character.attributes) + len(character.skills) + traits


def storable(typed: str) -> str:
    return fold(typed).replace("\0", "\ufffd")  # PostgreSQL refuses a NUL, and no name holds one


class Names:
    """The names of one kind, in the order of the alphabet, with the action's own changes."""

    def __init__(
        self,
        query: Callable[[sa.Executable], Sequence[Any]],
        scope: sa.ColumnElement[bool],
        staged: Mapping[str, tuple[str, Listing] | None],
    ) -> None:
        """`staged` has the shelf and listing of each changed key, or None if it is left out."""
        self._query, self._scope, self._staged = query, scope, staged

    def called(self, name: str) -> list[Listed]:
        wanted = storable(name)
        return self._find(records.c.folded_name == wanted, lambda folded: folded == wanted)

    def starting(self, typed: str, limit: int | None = None) -> list[Listed]:
        start, name = storable(typed), records.c.folded_name
        in_range = (name >= start) & (name < start + _LAST_LETTER)
        return self._find(in_range, lambda folded: folded.startswith(start), limit)

    def all(self) -> list[Listed]:
        return self.starting("")

    def matching(self, typed: str) -> list[Listed]:
        """Those with exactly this name or, if there are none, those that start with it."""
        return (self.called(typed) or self.starting(typed)) if fold(typed) else []

    def completing(self, typed: str, limit: int = OFFERED) -> list[Listed]:
        """Enough to offer while someone types: those that start so, then those that contain it."""
        found, part = self.starting(typed, limit), storable(typed)
        if part and len(found) < limit:
            contains = records.c.folded_name.contains(part, autoescape=True)
            found += self._find(contains, lambda folded: part in folded, limit)
        return list(dict.fromkeys(found))[:limit]

    def keywords(self, prefix: str) -> list[str]:
        """The keywords of them all that have this prefix, without it, and each once."""
        stored = sa.select(records.c.keywords).distinct().where(self._scope)
        texts = [row.keywords for row in self._query(stored)]
        texts += [each[1].keywords for each in self._staged.values() if each]
        words = {word for text in texts if text for word in text.split("\n")}
        return sorted(word.removeprefix(prefix) for word in words if word.startswith(prefix))

    def _find(
        self,
        condition: sa.ColumnElement[bool],
        fits: Callable[[str], bool],
        limit: int | None = None,
    ) -> list[Listed]:
        stored = (
            sa.select(*(records.c[column] for column in Listed._fields))
            .where(self._scope, condition)
            .order_by(records.c.folded_name, records.c.key)
            .limit(limit and limit + len(self._staged))
        )
        found = [Listed(*row) for row in self._query(stored) if row.key not in self._staged]
        for key, change in self._staged.items():
            if change:
                shelf, (name, folded, *_) = change
                if name and folded and fits(folded):
                    found.append(Listed(folded, key, name, shelf))
        return sorted(found)[:limit]
