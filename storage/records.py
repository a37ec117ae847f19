"""One action's view of a campaign's records. Its changes stay here until the action succeeds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from rules.model import Record
from rules.packed import Packed
from rules.slices import in_slices
from rules.versions import decode
from storage.schema import records

R = TypeVar("R", bound=Record)
ROWS_AT_ONCE = 500  # so that a large import needs little memory, and leaves no huge statement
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


@dataclass
class Loaded:
    """What one transaction knows of a campaign. Nothing is kept past the transaction."""

    rows: dict[Address, Row | None] = field(default_factory=dict)
    shelves: set[str] = field(default_factory=set)

    def add(self, found: Iterable[Any]) -> None:
        for row in found:
            self.rows.setdefault(Address(row.kind, row.key), Row(row.shelf, row.body))


class Records:
    def __init__(self, campaign_id: int, loaded: Loaded, query: Query) -> None:
        self.campaign_id = campaign_id
        self.loaded = loaded
        self.changes: dict[Address, Row | None] = {}
        self._query = query
        self._parsed: dict[Address, Any] = {}
        self._shelved: dict[str, dict[str, list[Any]]] = defaultdict(dict)  # by kind, then shelf

    def get(self, kind: type[R], key: str) -> R | None:
        return next(iter(self.many(kind, [key])), None)

    def many(self, kind: type[R], keys: Iterable[str]) -> list[R]:
        """The records with these keys, in their order. Any that no longer exist are left out."""
        addresses = [Address(kind.stored_as, key) for key in keys]
        self.load(addresses)
        return self._parse(kind, addresses)

    def shelf(self, kind: type[R], shelf: str) -> list[R]:
        """The records of one kind on a shelf, in the order of their keys."""
        shelves = self._shelved[kind.stored_as]
        if shelf not in shelves:
            shelves[shelf] = self._parse(kind, sorted(self._bodies_on(kind, shelf)))
        return list(shelves[shelf])

    def packed(self, kind: type[R], shelf: str) -> Packed[R]:
        """A shelf that may hold thousands, in no order."""
        return Packed(kind, self._bodies_on(kind, shelf).values())

    def _bodies_on(self, kind: type[R], shelf: str) -> dict[Address, str]:
        if shelf not in self.loaded.shelves:
            self._fetch(records.c.shelf == shelf)
            self.loaded.shelves.add(shelf)
        return {
            at: row.body
            for at, row in (self.loaded.rows | self.changes).items()
            if row and row.shelf == shelf and at.kind == kind.stored_as
        }

    def all(self, kind: type[R], except_shelf: str = "") -> list[R]:
        """Every record of a kind. Leave out the shelf on which finished ones pile up."""
        self._fetch((records.c.kind == kind.stored_as) & (records.c.shelf != except_shelf))
        rows = self.loaded.rows | self.changes
        found = [at for at, row in rows.items() if row and row.shelf != except_shelf]
        return self._parse(kind, sorted(at for at in found if at.kind == kind.stored_as))

    def save(self, *changed: Record, packed: bool = False) -> None:
        """With `packed`, only their JSON is held until the commit."""
        for record in changed:
            self.put(address_of(record), Row(record.shelf, record.encode()))
            if not packed:
                self._parsed[address_of(record)] = record

    def delete(self, *gone: Record) -> None:
        for record in gone:
            self.put(address_of(record), None)

    def put(self, address: Address, row: Row | None) -> None:
        self._parsed.pop(address, None)
        self._shelved.pop(address.kind, None)
        self.changes[address] = row

    def earlier(self) -> dict[Address, Row | None]:
        """What the changed records were before, which is all that undo needs."""
        self.load(self.changes)
        rows = self.loaded.rows
        return {at: rows[at] for at, row in self.changes.items() if row != rows[at]}

    def load(self, addresses: Iterable[Address]) -> None:
        missing = [at for at in addresses if at not in self.loaded.rows]
        for kind in sorted({at.kind for at in missing}):
            keys = [at.key for at in missing if at.kind == kind]
            for some in in_slices(keys, ROWS_AT_ONCE):
                self._fetch((records.c.kind == kind) & records.c.key.in_(some))
        for address in missing:
            self.loaded.rows.setdefault(address, None)

    def _fetch(self, condition: sa.ColumnElement[bool]) -> None:
        wanted = records.select().where(records.c.campaign_id == self.campaign_id, condition)
        self.loaded.add(self._query(wanted))

    def _parse(self, kind: type[R], addresses: Iterable[Address]) -> list[R]:
        found = []
        for at in addresses:
            if row := self.changes.get(at, self.loaded.rows.get(at)):
                if at not in self._parsed:
                    self._parsed[at] = decode(kind, row.body)
                found.append(self._parsed[at])
        return found
