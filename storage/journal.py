"""The journal: one entry for each action, with what happened and what was there before."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, NamedTuple

import sqlalchemy as sa

from rules.caching import cached_property
from rules.model import Event, Told
from storage.compaction import events_of
from storage.events import GMS_ONLY as GMS_ONLY
from storage.events import SEVERAL, Audience, audiences_in, dump_addressed, load_events, narrowed
from storage.events import THE_TABLE as THE_TABLE
from storage.records import Address, Row
from storage.schema import audiences, journal
from storage.undo_data import SheetPatch, dump_rows, load_rows, restored
from storage.unit import Unit

MAX_REACH = 500  # the most undoable actions that may have come after one that is undone
RELIES_ON = "?"  # marks, among what an entry touched, a record that it only needed

_READ_AT_ONCE = 10
WITHOUT_UNDO_DATA = [column for column in journal.c if column.name != "earlier"]


class Post(NamedTuple):
    """A message that showed an entry."""

    channel_id: int
    message_id: int
    user_id: int = 0  # if it is a DM


@dataclass(frozen=True)
class Entry:
    id: int
    position: int
    user_id: int
    channel_id: int
    message_id: int | None
    audience: int
    undone: bool
    touched: frozenset[str] | None  # None if the entry cannot be undone
    stored_events: str
    stored_posts: str | None = None
    is_compacted: bool = False  # so it is too old to undo

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return load_events(self.stored_events)

    @property
    def audiences(self) -> set[Audience]:
        if self.audience == SEVERAL:
            return audiences_in(self.stored_events)
        return {Audience(self.audience, self.channel_id)}

    def part_for(self, user_id: int | None, channel_id: int) -> "Entry":
        """The entry with only the events that are told to this player, or in this channel."""
        if self.audience == SEVERAL:
            theirs = narrowed(self.stored_events, lambda to: to.includes(user_id, channel_id))
            return replace(self, stored_events=theirs)
        is_theirs = Audience(self.audience, self.channel_id).includes(user_id, channel_id)
        return self if is_theirs else replace(self, stored_events="[]")

    @property
    def posts(self) -> list[Post]:
        """Oldest first."""
        if not self.stored_posts:  # 0.1.0 kept one message, in the entry's own channel
            return [Post(self.channel_id, self.message_id)] if self.message_id else []
        posts = dict.fromkeys(load_posts(self.stored_posts))
        return [post._replace(channel_id=post.channel_id or self.channel_id) for post in posts]

    @property
    def told(self) -> tuple[Told, ...]:
        return tuple(filter(None, (event.told() for event in self.events)))

    @property
    def left_after_undo(self) -> tuple[Told, ...]:
        return tuple(filter(None, (told.once_undone() for told in self.told)))

    @property
    def changed(self) -> set[str]:
        return {each for each in self.touched or () if not each.startswith(RELIES_ON)}

    def depends_on(self, changed: set[str]) -> bool:
        return any(each.removeprefix(RELIES_ON) in changed for each in self.touched or ())


def add(
    unit: Unit,
    events: Sequence[Event],
    *,
    channel_id: int,
    audience: int,
    subject: str | None,
    once: str | None,
    claims: Collection[str],
    undoable: bool,
    told_to: Sequence[Audience | None] = (),
) -> None:
    """If the `audience` is `SEVERAL`, `told_to` has each event's own."""
    if told_to:
        index(unit, {(to.reader_id, unit.caller.interaction_id) for to in told_to if to})
    earlier = unit.records.earlier() if undoable else {}
    unit.entry = {
        "campaign_id": unit.campaign_id,
        "id": unit.caller.interaction_id,
        "once": once,
        "user_id": unit.caller.user_id,
        "channel_id": channel_id,
        "audience": audience,
        "subject": subject,
        "events": dump_addressed(zip_longest(events, told_to)),
        "touched": json.dumps([*map(str, earlier), *claims]) if undoable else None,
        "earlier": dump_rows(earlier, unit.records.changes, unit.effort) if undoable else None,
        "undone": False,
    }


def index(unit: Unit, readers_and_entries: Iterable[tuple[int, int]]) -> None:
    """Let /log find the entries that have several audiences, without reading their events."""
    rows = [
        {"campaign_id": unit.campaign_id, "reader_id": reader_id, "entry_id": entry_id}
        for reader_id, entry_id in readers_and_entries
    ]
    unit.bulk.append((audiences.insert(), rows))


def is_spent(unit: Unit, once: str) -> bool:
    if once in unit.spent:
        return unit.spent[once]
    return bool(unit.query(_select(unit, journal.c.id).where(journal.c.once == once)))


def find(unit: Unit, entry_id: int) -> Entry | None:
    return next(iter(_entries(unit, journal.c.id == entry_id)), None)


def newest(unit: Unit, limit: int | None = None, skip: int = 0) -> list[Entry]:
    return _entries(unit, limit=limit, skip=skip)


def newest_seen(unit: Unit, limit: int, skip: int, *, with_own: bool) -> list[Entry]:
    """What the table saw here, since other channels may be closed, and the caller's own news."""
    channel_id, user_id = unit.caller.channel_id, unit.caller.user_id if with_own else None
    shared = sa.select(audiences.c.entry_id).where(
        audiences.c.campaign_id == unit.campaign_id,
        audiences.c.reader_id.in_([channel_id, user_id] if user_id else [channel_id]),
    )
    seen = sa.or_(
        (journal.c.audience == THE_TABLE) & (journal.c.channel_id == channel_id),
        journal.c.audience == user_id if user_id else sa.false(),
        (journal.c.audience == SEVERAL) & journal.c.id.in_(shared),
    )
    entries = _entries(unit, seen, limit=limit, skip=skip)
    return [entry.part_for(user_id, channel_id) for entry in entries]


def about(unit: Unit, subject: Address, limit: int | None = None) -> list[Entry]:
    """The entries about one record that still stand, newest first."""
    return _entries(unit, journal.c.subject == str(subject), ~journal.c.undone, limit=limit)


def mentioning(unit: Unit, texts: Iterable[str], after: int) -> Iterator[Entry]:
    """The later entries that still stand and whose events hold one of these texts, newest first."""
    quoted = [json.dumps(text, ensure_ascii=False) for text in texts]
    holds = sa.or_(*(journal.c.events.contains(text, autoescape=True) for text in quoted))
    wanted = (
        holds | journal.c.compacted.is_not(None),
        ~journal.c.undone,
        journal.c.position > after,
    )
    found = _entries(unit, *wanted, limit=_READ_AT_ONCE)
    while found:
        yield from (e for e in found if any(text in e.stored_events for text in quoted))
        earlier = journal.c.position < found[-1].position
        found = _entries(unit, *wanted, earlier, limit=_READ_AT_ONCE)


def undoable(unit: Unit, limit: int, after: int = 0) -> list[Entry]:
    standing = journal.c.touched.is_not(None) & ~journal.c.undone
    return _entries(unit, standing, journal.c.position > after, limit=limit)


def revert(unit: Unit, entries: Sequence[Entry]) -> None:
    """Put back what these entries changed, and let their buttons work again."""
    chosen = journal.c.id.in_([entry.id for entry in entries])
    newest_first = (
        _select(unit, journal.c.earlier).where(chosen).order_by(journal.c.position.desc())
    )
    rows: dict[Address, Row | None] = {}
    for (text,) in unit.query(newest_first):
        earlier = dict(load_rows(text))
        unit.records.load(at for at, kept in earlier.items() if isinstance(kept, SheetPatch))
        for at, kept in earlier.items():
            rows[at] = row = restored(kept, rows[at] if at in rows else unit.records.row(at))
            unit.effort.add(len(row.body) if row else 0)
    for at, row in rows.items():
        unit.records.put(at, row)
    unit.statements.append(
        journal.update()
        .where(journal.c.campaign_id == unit.campaign_id, chosen)
        .values(undone=True, once=None, earlier=None)
    )


def dump_posts(posts: Iterable[Post]) -> str:
    return "".join(" {}/{}/{}".format(*post).removesuffix("/0") for post in posts)


def load_posts(text: str) -> list[Post]:
    return [Post(*map(int, post.split("/"))) for post in text.split()]


def _select(unit: Unit, *columns: sa.ColumnElement[Any]) -> sa.Select[Any]:
    return sa.select(*columns).where(journal.c.campaign_id == unit.campaign_id)


def _entries(
    unit: Unit, *conditions: sa.ColumnElement[bool], limit: int | None = None, skip: int = 0
) -> list[Entry]:
    wanted = _select(unit, *WITHOUT_UNDO_DATA).where(*conditions)
    newest_first = wanted.order_by(journal.c.position.desc()).limit(limit).offset(skip)
    return [entry_of(row) for row in unit.query(newest_first)]


def entry_of(row: Any) -> Entry:
    return Entry(
        row.id,
        row.position,
        row.user_id,
        row.channel_id,
        row.message_id,
        row.audience,
        row.undone,
        frozenset(json.loads(row.touched)) if row.touched else None,
        events_of(row),
        row.posts,
        row.compacted is not None,
    )
