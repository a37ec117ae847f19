"""Several units of work in one transaction, with as few statements as possible."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache, partial
from typing import Any

import sqlalchemy as sa

from rules.slices import in_slices
from storage import outbox
from storage.effort import Workload, fetch
from storage.engine import upsert
from storage.names import Listing
from storage.places import innermost
from storage.records import ROWS_AT_ONCE, Address, Loaded, Records, Row
from storage.schema import bindings, campaigns, journal, parcels, records
from storage.unit import NO_CAMPAIGN, Caller, Unit


def _among(column: sa.Column[Any], name: str) -> sa.ColumnElement[bool]:
    return column.in_(sa.bindparam(name, expanding=True))


_BINDINGS = bindings.select().where(_among(bindings.c.place, "places"))
_LOCK = (
    sa.select(campaigns.c.id)
    .where(_among(campaigns.c.id, "campaigns"))
    .order_by(campaigns.c.id)
    .with_for_update()
)
LARGEST_PREFETCHED = 32_000  # characters; a larger record is fetched only by an action that uses it
_SMALL_BODIES: sa.Select[*tuple[Any, ...]] = sa.select(
    *records.c["campaign_id", "kind", "key", "shelf"],
    sa.case((sa.func.length(records.c.body) <= LARGEST_PREFETCHED, records.c.body)).label("body"),
)
_SHELVES = _SMALL_BODIES.where(
    _among(records.c.campaign_id, "campaigns"), _among(records.c.shelf, "shelves")
)
_KEYS = _SMALL_BODIES.where(
    _among(records.c.campaign_id, "campaigns"),
    _among(records.c.kind, "kinds"),
    _among(records.c.key, "keys"),
)
_ENTRIES = sa.select(journal.c.campaign_id, journal.c.id, journal.c.once)
_REPEATS = _ENTRIES.where(_among(journal.c.id, "interactions"))
_REPEATS_AND_SPENT = sa.union_all(
    _REPEATS,
    _ENTRIES.where(_among(journal.c.campaign_id, "campaigns"), _among(journal.c.once, "tokens")),
)
# Recipients of failed mail who have not been told, and with no recipient, campaigns with parcels.
_LOOSE_ENDS = sa.union_all(
    outbox.UNANNOUNCED,
    sa.select(parcels.c.campaign_id, sa.null()).where(_among(parcels.c.campaign_id, "campaigns")),
)
_DELETE = records.delete().where(
    *(records.c[name] == sa.bindparam(name) for name in ("campaign_id", "kind", "key"))
)


@cache
def _save(dialect: str) -> Any:
    insert = upsert(dialect, records)
    return insert.on_conflict_do_update(
        index_elements=["campaign_id", "kind", "key"],
        set_={name: insert.excluded[name] for name in (*Row._fields, *Listing._fields)},
    )


def lock_campaigns(connection: sa.Connection, ids: Collection[int]) -> None:
    """Keep other processes out of these campaigns until the commit."""
    if ids and connection.dialect.name != "sqlite":  # there, BEGIN IMMEDIATE is the lock
        connection.execute(_LOCK, {"campaigns": list(ids)})


def write_records(connection: sa.Connection, changed: Iterable[dict[str, Any]]) -> None:
    """Each is what `Records.columns_of` gives."""
    for some in in_slices(changed, ROWS_AT_ONCE):
        if saved := [each for each in some if "body" in each]:
            connection.execute(_save(connection.dialect.name), saved)
        if deleted := [each for each in some if "body" not in each]:
            connection.execute(_DELETE, deleted)


class Batch:
    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.with_parcels: set[int] = set()  # campaigns whose records are not all in place
        self._efforts: list[Workload] = []
        self._loaded: dict[int, Loaded] = defaultdict(Loaded)
        self._answered: set[tuple[int, int]] = set()
        self._unannounced: dict[int, set[int]] = defaultdict(set)
        self._spent: dict[int, dict[str, bool]] = defaultdict(dict)
        self._campaign_at: dict[str, int] = {}
        self._rows: dict[tuple[int, Address], dict[str, Any]] = {}
        self._entries: list[dict[str, Any]] = []
        self._mail: list[dict[str, Any]] = []

    @property
    def effort_spent(self) -> int:
        """By every action so far, whether or not it was accepted."""
        return sum(effort.spent for effort in self._efforts)

    def prefetch(self, callers: Sequence[Caller], *, writing: bool) -> None:
        def run(statement: sa.Executable, parameters: dict[str, Any]) -> Sequence[Any]:
            return self.connection.execute(statement, parameters).all()

        if places := list({place for caller in callers for place in caller.places}):
            self._campaign_at = {
                row.place: row.campaign_id for row in run(_BINDINGS, {"places": places})
            }
        ids = list({self._campaign_of(caller) for caller in callers})
        shelves = {shelf for caller in callers for shelf in caller.shelves}
        if writing:
            lock_campaigns(self.connection, ids)
            self._fetch_entries(callers, ids)
        for row in run(_SHELVES, {"campaigns": ids, "shelves": list(shelves)}):
            self._loaded[row.campaign_id].add([row])
        for campaign_id in ids:
            self._loaded[campaign_id].shelves |= shelves
        if wanted := [caller.likely_record for caller in callers if caller.likely_record]:
            kinds, keys = (list(set(part)) for part in zip(*wanted, strict=True))
            for row in run(_KEYS, {"campaigns": ids, "kinds": kinds, "keys": keys}):
                self._loaded[row.campaign_id].add([row])
        recipients = list({outbox.CHANNEL, *(caller.user_id for caller in callers)})
        for row in run(_LOOSE_ENDS, {"campaigns": ids, "recipients": recipients}):
            if row.user_id is None:
                self.with_parcels.add(row.campaign_id)
            else:
                self._unannounced[row.campaign_id].add(row.user_id)

    def open(self, caller: Caller, effort: Workload) -> Unit:
        self._efforts.append(effort)
        campaign_id, query = self._campaign_of(caller), partial(self._counted_query, effort)
        return Unit(
            caller,
            Records(campaign_id, self._loaded[campaign_id], query, effort),
            query,
            effort,
            repeat=(campaign_id, caller.interaction_id) in self._answered,
            spent=self._spent[campaign_id],
            unannounced=frozenset(self._unannounced[campaign_id]),
        )

    def accept(self, unit: Unit) -> None:
        """Take on a finished unit's writes. A unit that failed is simply never accepted."""
        if unit.statements:
            self.flush()
            for statement in unit.statements:
                self.connection.execute(statement)
        for statement, parameters in unit.bulk:
            for some in in_slices(parameters, ROWS_AT_ONCE):
                self.connection.execute(statement, some)
        if unit.parcels:
            self.with_parcels.add(unit.campaign_id)
            numbered = [{"number": n, "rows": rows} for n, rows in enumerate(unit.parcels)]
            self.connection.execute(parcels.insert().values(campaign_id=unit.campaign_id), numbered)
        else:
            for address, row in unit.records.changes.items():
                self._loaded[unit.campaign_id].rows[address] = row
                self._rows[unit.campaign_id, address] = unit.records.columns_of(address)
        if unit.entry:
            self._entries.append(unit.entry)
            self._answered.add((unit.campaign_id, unit.caller.interaction_id))
            if token := unit.entry["once"]:
                self._spent[unit.campaign_id][token] = True
        self._mail += unit.mail

    def query(self, statement: sa.Executable) -> Sequence[Any]:
        self.flush()
        return self.connection.execute(statement).all()

    def _counted_query(self, effort: Workload, statement: sa.Executable) -> Sequence[Any]:
        self.flush()
        return fetch(self.connection, statement, effort)

    def flush(self) -> None:
        write_records(self.connection, self._rows.values())
        if self._entries:
            self.connection.execute(journal.insert(), self._entries)
        if self._mail:
            outbox.store(self.connection, self._mail)
        self._rows, self._entries, self._mail = {}, [], []

    def _fetch_entries(self, callers: Sequence[Caller], ids: list[int]) -> None:
        """Which of these interactions, and of their likely tokens, the journal already has."""
        tokens = []
        for caller in callers:
            if caller.likely_token:
                tokens.append(caller.likely_token)
                self._spent[self._campaign_of(caller)][caller.likely_token] = False
        interactions = [caller.interaction_id for caller in callers]
        for row in self.connection.execute(
            _REPEATS_AND_SPENT if tokens else _REPEATS,
            {"interactions": interactions, "campaigns": ids, "tokens": tokens},
        ):
            self._answered.add((row.campaign_id, row.id))
            if row.once:
                self._spent[row.campaign_id][row.once] = True

    def _campaign_of(self, caller: Caller) -> int:
        return caller.campaign_id or innermost(self._campaign_at, caller.places) or NO_CAMPAIGN
