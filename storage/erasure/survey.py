"""Finding what is a person's own in a campaign, before any of it is erased.

Keys and ids are sure. But many events hold only a name, and anyone may call a character "the". So a
name counts only from when the person took it, and in entries that can have had to do with them.
In an entry with none of their keys, it must also look like a name, and be no word of others'.
"""

import asyncio
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import sqlalchemy as sa

from rules.characters import ATTRIBUTES, Character, user_shelf
from rules.marks import Holds
from rules.model import Record
from rules.skills import known_skill
from rules.stored.erasure import Traces
from rules.stored.marked import fields_of
from storage.compaction import events_of, players_characters_in
from storage.erasure.pieces import Piece, pieces_of, rows_of
from storage.events import load_events
from storage.journal import RELIES_ON
from storage.records import Address
from storage.schema import former_names, journal, records
from storage.store import Store
from storage.undo_data import load_rows


@dataclass
class Survey:
    traces: Traces
    characters: set[tuple[str, str]]  # each key, with each name that it has had
    passed_on: set[str]  # the keys of characters that were theirs, and are now another's
    namesakes: set[str]  # their names that another character has too
    holders: set[str]  # the addresses of the records that hold their keys, or once did
    # By position in the journal:
    first_own_use: dict[str, int] = field(default_factory=dict)
    first_other_use: dict[str, int] = field(default_factory=dict)  # of a name, as a word
    unconnected: set[int] = field(default_factory=set)
    plain_words: set[str] = field(default_factory=set)  # their names that those entries use

    def is_theirs(self, entry: Any) -> bool:
        user_id = self.traces.user_id
        return user_id in (entry.user_id, entry.audience) or self.traces.is_in(entry.subject)

    def is_tied(self, entry: Any, events: str) -> bool:
        return self.is_theirs(entry) or any(map(self.traces.is_in, (events, entry.touched)))

    def traces_by_name(self) -> Traces:
        """For something that has none of their keys."""
        return replace(self.traces, names=self.traces.names - self.namesakes)

    def traces_in(self, entry: Any, events: str) -> Traces:
        if self.is_tied(entry, events):
            return self.traces
        traces = self.traces_by_name()
        names = frozenset(name for name in traces.names if self._taken_at(name) <= entry.position)
        words = self.plain_words | {name for name in names if name.islower()}
        shared = names if entry.position in self.unconnected else traces.shared | words
        return replace(traces, names=names, shared=shared)

    def read(self, entries: Sequence[Any]) -> None:
        """They must come newest first, since what one wrote shows in a later one's undo data."""
        for entry in entries:
            if self.traces.is_in(entry.earlier):
                rows = load_rows(entry.earlier, with_npcs=False)
                self.holders |= {str(at) for at, row in rows if row and self.traces.is_in(str(row))}
            events = events_of(entry)
            if any(name in events for name in as_in_json(self.traces.names)):
                self._read_mentions(entry, events)

    def conclude(self) -> None:
        older = {name for name, at in self.first_other_use.items() if at < self._taken_at(name)}
        self.traces = replace(self.traces, shared=self.traces.shared | older)

    def _read_mentions(self, entry: Any, events: str) -> None:
        found = [self.traces.mentions(event) for event in load_events(events)]
        as_names = {name for each in found for name in each.as_names}
        as_words = {name for each in found for name in each.as_words}
        if self.is_tied(entry, events):
            self.first_own_use |= dict.fromkeys(as_names | as_words, entry.position)
            return
        self.first_other_use |= dict.fromkeys(as_words, entry.position)
        if entry.touched is not None and not as_names:
            touched = {each.removeprefix(RELIES_ON) for each in json.loads(entry.touched)}
            if self.holders.isdisjoint(touched):
                self.unconnected.add(entry.position)
                self.plain_words |= as_words

    def _taken_at(self, name: str) -> int:
        """When a character of this name, under any of its names, first came up as theirs."""
        keys = {key for key, called in self.characters if called == name}
        names = {called for key, called in self.characters if key in keys}
        return min((at for each, at in self.first_own_use.items() if each in names), default=0)


async def survey_of(store: Store, campaign_id: int, user_id: int) -> Survey:
    pieces = await pieces_of(store, campaign_id)
    ours = records.c.campaign_id == campaign_id
    ever = await _characters_ever_played(store, campaign_id, user_id, pieces)
    anothers = sa.select(records.c.key).where(
        ours,
        records.c.kind == Character.stored_as,
        records.c.key.in_({key for key, _ in ever}),
        records.c.shelf != user_shelf(user_id),
    )
    passed_on = {row.key for row in await rows_of(store, anothers)}
    characters = {(key, name) for key, name in ever if key not in passed_on}
    keys, names = (frozenset(each[part] for each in characters) for part in (0, 1))
    traces = Traces(user_id, keys, names)

    listed = sa.select(*records.c["kind", "key", "name"]).where(ours)
    named = await rows_of(store, listed.where(holds(records.c.name, names, in_json=False)))
    named = [row for row in named if row.key not in keys and _is_titled(row.kind)]
    titles = frozenset(row.name for row in named)
    shared = frozenset(
        name for name in names if name in {*titles, *ATTRIBUTES} or known_skill(name)
    )
    holding = await rows_of(store, listed.where(holds(records.c.body, traces.marks)))
    survey = Survey(
        replace(traces, shared=shared, titles=titles),
        characters,
        passed_on,
        namesakes={row.name for row in named if row.kind == Character.stored_as},
        holders={str(Address(row.kind, row.key)) for row in holding},
    )
    for piece in reversed(pieces):
        entries = await rows_of(store, journal.select().where(piece).order_by(-journal.c.position))
        await asyncio.to_thread(survey.read, entries)
    survey.conclude()
    return survey


async def _characters_ever_played(
    store: Store, campaign_id: int, user_id: int, pieces: list[Piece]
) -> set[tuple[str, str]]:
    """Their keys and names, with those that were deleted or renamed."""
    shelf = user_shelf(user_id)
    now = sa.select(records.c.key, records.c.name).where(
        records.c.campaign_id == campaign_id,
        records.c.kind == Character.stored_as,
        records.c.shelf == shelf,
    )
    found = {(row.key, row.name) for row in await rows_of(store, now)}
    for piece in pieces:
        wanted = sa.select(journal.c.earlier).where(piece, journal.c.earlier.contains(f'"{shelf}"'))
        found |= await asyncio.to_thread(_played_in, await rows_of(store, wanted), user_id)
    older = sa.select(former_names.c.key, former_names.c.name).where(
        former_names.c.campaign_id == campaign_id, former_names.c.user_id == user_id
    )  # last, since compaction may have moved some there meanwhile
    return found | {(row.key, row.name) for row in await rows_of(store, older)}


def _played_in(entries: Sequence[Any], user_id: int) -> set[tuple[str, str]]:
    played = (each for entry in entries for each in players_characters_in(entry.earlier))
    return {(key, name) for owner_id, key, name in played if owner_id == user_id}


def _is_titled(kind: str) -> bool:
    """Whether its name is its own. A plan's, for one, is its character's."""
    return Holds.WRITING in fields_of(Record.types[kind])["name"].marks


def holds(
    column: sa.Column[Any], words: Iterable[str], *, in_json: bool = True
) -> sa.ColumnElement[bool]:
    sought = as_in_json(words) if in_json else words
    return sa.or_(sa.false(), *(column.contains(word, autoescape=True) for word in sought))


def as_in_json(words: Iterable[str]) -> list[str]:
    return [json.dumps(word, ensure_ascii=False)[1:-1] for word in words]
