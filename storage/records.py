"""One action's view of a campaign's records. Its changes stay here until the action succeeds."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

import sqlalchemy as sa

from rules.caching import cached_property
from rules.characters import Character
from rules.model import Record
from rules.skill_book import SkillBook
from rules.skill_use.house_skills import HouseSkill
from rules.slices import in_slices
from rules.stored.packed import Packed, SharedParts
from rules.stored.versions import decode
from storage.effort import ROW, Workload, weight_of
from storage.house_skills import StoredSkills
from storage.names import Listing, Names, is_listed, listing_of
from storage.schema import records

R = TypeVar("R", bound=Record)
ROWS_AT_ONCE = 500  # so that a large import needs little memory, and leaves no huge statement
_WORDS_AT_ONCE = 100
_WORTH_SHARING = 100_000  # as `Workload` counts what is held
BODIES = sa.select(*records.c["campaign_id", "kind", "key", "shelf", "body"])
BODIES_OF = "bodies_of"  # the execution option that names a query's campaign, for rereading.py
ONLY_IF = "only_if"  # the execution option that says which of a query's rows the action uses
Query = Callable[[sa.Executable], Sequence[Any]]


class Address(NamedTuple):
    kind: str
    key: str

    def __str__(self) -> str:
        return f"{self.kind}/{self.key}"


class Row(NamedTuple):
    shelf: str
    body: str


def address_of(record: Record) -> Address:
    return Address(record.stored_as, record.key)


def bodies_in(campaign_id: int, condition: sa.ColumnElement[bool]) -> sa.Executable:
    wanted = BODIES.where(records.c.campaign_id == campaign_id, condition)
    return wanted.execution_options(**{BODIES_OF: campaign_id})


@dataclass
class Loaded:
    """What one transaction knows of a campaign. Nothing is kept past the transaction."""

    rows: dict[Address, Row | None] = field(default_factory=dict)
    unread: dict[Address, str] = field(default_factory=dict)  # the shelves of those not fetched
    shelves: set[str] = field(default_factory=set)  # all that is on these is in `rows` or `unread`

    def add(self, found: Iterable[Any]) -> None:
        for row in found:
            if row.body is None:
                self.unread[Address(row.kind, row.key)] = row.shelf
            else:
                self.rows.setdefault(Address(row.kind, row.key), Row(row.shelf, row.body))


class Records:
    def __init__(self, campaign_id: int, loaded: Loaded, query: Query, effort: Workload) -> None:
        self.campaign_id = campaign_id
        self.loaded = loaded
        self.changes: dict[Address, Row | None] = {}
        self.listings: dict[Address, Listing] = {}  # of the changed records that have a name
        self._query, self._effort = query, effort
        self._fetched: set[tuple[str, str]] = set()  # kinds and shelves, beyond `loaded.shelves`
        self._parsed: dict[Address, Any] = {}
        self._shared = SharedParts()
        self._shelved: dict[str, dict[str, list[Any]]] = defaultdict(dict)  # by kind, then shelf

    @cached_property
    def skill_book(self) -> SkillBook:
        """The campaign's skills, as they were before this action. Every character is given it."""
        # Not self, which would make a cycle.
        stored = Records(self.campaign_id, self.loaded, self._query, self._effort)
        names = partial(stored.names, HouseSkill)
        return SkillBook(StoredSkills(partial(stored.get, HouseSkill), names))

    def _in_campaign(self, record: Record) -> Record:
        return record.using(self.skill_book) if isinstance(record, Character) else record

    def get(self, kind: type[R], key: str) -> R | None:
        if (parsed := self._parsed.get(Address(kind.stored_as, key))) is not None:
            return cast(R, parsed)
        return next(iter(self.many(kind, [key])), None)

    def many(self, kind: type[R], keys: Iterable[str]) -> list[R]:
        """The records with these keys, in their order. Any that no longer exist are left out."""
        if not (addresses := [Address(kind.stored_as, key) for key in keys]):
            return []  # as most of the shelves that a roll looks at are
        self.load(addresses)
        return self._parse(kind, addresses)

    def shelf(self, kind: type[R], shelf: str) -> list[R]:
        """The records of one kind on a shelf, in the order of their keys."""
        shelves = self._shelved[kind.stored_as]
        if shelf not in shelves:
            shelves[shelf] = self.many(kind, self.keys(kind, shelf))
        return list(shelves[shelf])

    def packed(self, kind: type[R], shelf: str) -> Packed[R]:
        """A shelf that may hold thousands."""
        addresses = [Address(kind.stored_as, key) for key in self.keys(kind, shelf)]
        self.load(addresses)
        return Packed(kind, (row.body for at in addresses if (row := self.row(at))))

    def keys(self, kind: type[Record], shelf: str) -> list[str]:
        """Of the records on a shelf, in order. Nothing is parsed."""
        stored_as = kind.stored_as
        if shelf not in self.loaded.shelves and (stored_as, shelf) not in self._fetched:
            self._fetch((records.c.shelf == shelf) & (records.c.kind + "" == stored_as))
            self._fetched.add((stored_as, shelf))
        rows, unread = self.loaded.rows | self.changes, self.loaded.unread
        found = [at for at, row in rows.items() if row and row.shelf == shelf]
        if unread:
            found += [at for at, on in unread.items() if on == shelf and at not in rows]
        return sorted([at.key for at in found if at.kind == stored_as])

    def all(
        self, kind: type[R], except_shelf: str = "", only: Callable[[R], object] | None = None
    ) -> list[R]:
        """Every record of a kind. Leave out the shelf on which finished ones pile up.

        Changes to those that `only` passes over do not make a long action start again.
        """
        condition = (records.c.kind == kind.stored_as) & (records.c.shelf != except_shelf)
        if only:
            self._fetch(condition, lambda row: only(decode(kind, row.body)))
        else:
            self._fetch(condition)
        rows = self.loaded.rows | self.changes
        found = [at for at, row in rows.items() if row and row.shelf != except_shelf]
        parsed = self._parse(kind, sorted(at for at in found if at.kind == kind.stored_as))
        return list(filter(only, parsed))

    def on_numbered_shelves(self, kind: type[R], prefix: str) -> list[R]:
        """Those on every shelf that is this prefix and an id, such as all players' shelves."""
        self._fetch(records.c.shelf.between(f"{prefix}0", f"{prefix}a"))  # in any collation
        rows = self.loaded.rows | self.changes
        found = [at for at, row in rows.items() if row and row.shelf.startswith(prefix)]
        return self._parse(kind, sorted(at for at in found if at.kind == kind.stored_as))

    def mentioning(self, kind: type[R], keys: Collection[str]) -> list[R]:
        """The records that hold any of these keys. The database passes over the rest."""
        quoted = [json.dumps(key, ensure_ascii=False) for key in keys]
        found = {at for at in self.changes if at.kind == kind.stored_as}
        for some in in_slices(quoted, _WORDS_AT_ONCE):
            holds = sa.or_(*(records.c.body.contains(key, autoescape=True) for key in some))
            rows = self._fetch((records.c.kind == kind.stored_as) & holds)
            found.update(Address(row.kind, row.key) for row in rows)
        now = {at: self.row(at) for at in sorted(found)}
        held = [at for at, row in now.items() if row and any(key in row.body for key in quoted)]
        return self._parse(kind, held)

    def names(self, kind: type[Record], shelf: str = "", except_shelf: str = "") -> Names:
        """The names of a kind, or of those on one shelf, or on all but one. Nothing is parsed."""
        scope = (records.c.campaign_id == self.campaign_id) & (records.c.kind == kind.stored_as)
        if shelf in self.loaded.shelves:  # their few keys are known, and are in the index of names
            scope &= records.c.key.in_(self.keys(kind, shelf))
        elif shelf:
            scope &= records.c.shelf + "" == shelf  # with + "", the index of names is still used
        if except_shelf:
            scope &= records.c.shelf != except_shelf
        staged = {
            at.key: (row.shelf, self.listings[at])
            if row and shelf in ("", row.shelf) and row.shelf != except_shelf
            else None
            for at, row in self.changes.items()
            if at.kind == kind.stored_as
        }
        return Names(self._query, scope, staged)

    def count(self, kind: type[Record], shelf: str) -> int:
        """How many are on a shelf, with the action's own changes."""
        counting = sa.select(sa.func.count()).where(
            records.c.campaign_id == self.campaign_id,
            records.c.kind == kind.stored_as,
            records.c.shelf == shelf,
        )
        changed = [at for at in self.changes if at.kind == kind.stored_as]
        self.load(changed)

        def shelved(rows: dict[Address, Row | None]) -> int:
            return sum(1 for at in changed if (row := rows[at]) and row.shelf == shelf)

        return int(self._query(counting)[0][0]) + shelved(self.changes) - shelved(self.loaded.rows)

    def save(self, *changed: Record, packed: bool = False) -> None:
        """With `packed`, only their JSON is held until the commit."""
        for record in changed:
            self._stage(address_of(record), Row(record.shelf, record.encode()), record)
            if not packed:
                self._parsed[address_of(record)] = self._in_campaign(record)

    def delete(self, *gone: Record) -> None:
        for record in gone:
            self.put(address_of(record), None)

    def put(self, address: Address, row: Row | None) -> None:
        kind = Record.types[address.kind]
        self._stage(address, row, decode(kind, row.body) if row and is_listed(kind) else None)

    def _stage(self, address: Address, row: Row | None, record: Record | None) -> None:
        self._effort.add(ROW + weight_of(row.body if row else ""))
        if record and is_listed(type(record)):
            self.listings[address] = listing_of(record)
        self._parsed.pop(address, None)
        self._shelved.pop(address.kind, None)
        self.changes[address] = row

    def earlier(self) -> dict[Address, Row | None]:
        """What the changed records were before, which is all that undo needs."""
        self.load(self.changes)
        rows = self.loaded.rows
        return {at: rows[at] for at, row in self.changes.items() if row != rows[at]}

    def drop_unchanged(self) -> None:
        """So that the writer, for which every server waits, stores only the rows that differ."""
        stored = self.loaded.rows
        self.changes = {at: row for at, row in self.changes.items() if row != stored.get(at, ())}

    def columns_of(self, address: Address) -> dict[str, Any]:
        """A changed record as the table takes it. One that is deleted has no body."""
        columns = {"campaign_id": self.campaign_id, **address._asdict()}
        if row := self.changes[address]:
            columns |= row._asdict() | self.listings.get(address, Listing())._asdict()
        return columns

    def load(self, addresses: Iterable[Address]) -> None:
        if not (missing := [at for at in addresses if at not in self.loaded.rows]):
            return
        for kind in sorted({at.kind for at in missing}):
            keys = [at.key for at in missing if at.kind == kind]
            for some in in_slices(keys, ROWS_AT_ONCE):
                self._fetch((records.c.kind == kind) & records.c.key.in_(some))
        for address in missing:
            self.loaded.rows.setdefault(address, None)

    def row(self, address: Address) -> Row | None:
        """As it is now, if it has been loaded or changed."""
        return self.changes.get(address, self.loaded.rows.get(address))

    def _fetch(
        self, condition: sa.ColumnElement[bool], only_if: Callable[[Any], object] | None = None
    ) -> Sequence[Any]:
        wanted = bodies_in(self.campaign_id, condition).execution_options(**{ONLY_IF: only_if})
        found = list(filter(only_if, self._query(wanted)))
        self.loaded.add(found)
        return found

    def _parse(self, kind: type[R], addresses: Sequence[Address]) -> list[R]:
        found = []
        for at in addresses:
            if row := self.row(at):
                if at not in self._parsed:
                    self._effort.parse(row.body)
                    record = self._in_campaign(decode(kind, row.body))
                    is_bulk = self._effort.held > _WORTH_SHARING
                    self._parsed[at] = self._shared.of(record) if is_bulk else record
                found.append(self._parsed[at])
        return found
