"""The limit on the disk that one server's campaigns may use.

A server is measured each time that it has written another hundredth of its share, so an ordinary
action costs nothing for it.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from rules.errors import Refusal
from storage import compaction
from storage.campaigns import NO_SERVER
from storage.records import Query, Row
from storage.schema import campaigns, journal, outbox, records
from storage.unit import Unit

log = logging.getLogger(__name__)

MIB = 1 << 20
RunSql = Callable[[Callable[[sa.Connection], Any]], Awaitable[Any]]
_ROW = 200  # bytes for a row's small columns and indexes
_LARGE_COLUMNS = {
    records: ("body", "keywords"),
    journal: ("events", "earlier", "touched", "compacted"),
    outbox: ("event",),
}


class DiskUse:
    def __init__(self, most_mib: float, inspect: RunSql, chore: RunSql) -> None:
        """With `most_mib` at 0 there is no limit."""
        self._most, self._inspect, self._chore = most_mib * MIB, inspect, chore
        self._written: Counter[int] = Counter()  # by server, since it was last measured
        self._full: set[int] = set()
        self._due: set[int] = set()
        self._measuring: asyncio.Task[None] | None = None

    def require_room(self, server: int | None) -> None:
        if server in self._full:
            raise Refusal(
                f"This server's campaigns have used their {self._most / MIB:,g} MiB of disk, so "
                "nothing was changed. A GM can still export, and delete sources, NPCs or a "
                "campaign. Or ask the host to raise server_mib."
            )

    def admit(self, unit: Unit, query: Query) -> None:
        """Count a finished action's writes. A full server may only delete and shrink things."""
        if not (self._most and (unit.entry or unit.statements)):
            return
        server = unit.caller.guild_id or _server_of(unit.campaign_id, query)
        changes, stored = unit.records.changes, unit.records.loaded.rows
        growth = sum(_size(row) - _size(stored.get(at)) for at, row in changes.items())
        entry = unit.entry or {}
        is_housekeeping = not entry.get("touched") and (unit.statements or unit.bulk or growth)
        if growth >= 0 and not is_housekeeping:  # such as an erasure, which is never refused
            self.require_room(server)
        logged = sum(len(entry.get(name) or "") for name in _LARGE_COLUMNS[journal])
        self._written[server] += max(growth, 0) + logged + _ROW
        may_have_freed = server in self._full and (growth < 0 or not entry)
        if may_have_freed or self._written[server] > self._most / 100:
            self._mark_due(server)

    def measure(self, server: int | None = None) -> None:
        """This one, and those that `admit` has found due: soon, and with nobody waiting for it."""
        self._mark_due(server)
        if self._due and (self._measuring is None or self._measuring.done()):
            self._measuring = asyncio.create_task(self._measure_all_due())

    def _mark_due(self, server: int | None) -> None:
        if self._most and server:
            self._written.pop(server, None)
            self._due.add(server)

    async def finish(self) -> None:
        if self._measuring:
            await self._measuring

    async def _measure_all_due(self) -> None:
        while self._due:
            server = self._due.pop()
            try:
                await self._chore(lambda _: None)  # so that what made it due has been committed
                if await self._is_over(server):
                    await self._drop_undo_data(server)
                    if await self._is_over(server):
                        self._full.add(server)
                        continue
                self._full.discard(server)
            except SQLAlchemyError:
                log.exception("A server's use of the disk could not be measured")

    async def _is_over(self, server: int) -> bool:
        return bool(await self._inspect(partial(bytes_used, server=server)) > self._most)

    async def _drop_undo_data(self, server: int) -> None:
        """Otherwise deleting would free nothing, since undo keeps all that was deleted."""
        newest = (
            sa.select(journal.c.campaign_id, sa.func.max(journal.c.position))
            .where(journal.c.campaign_id.in_(_campaigns_of(server)))
            .group_by(journal.c.campaign_id)
        )
        for campaign_id, up_to in await self._inspect(lambda sql: sql.execute(newest).all()):
            a_slice = partial(compaction.compact_some, campaign_id=campaign_id, up_to=up_to)
            while await self._chore(a_slice):
                pass


def bytes_used(connection: sa.Connection, server: int) -> int:
    total = 0
    for table, names in _LARGE_COLUMNS.items():
        lengths = (sa.func.coalesce(sa.func.length(table.c[name]), 0) for name in names)
        size = sa.select(sa.func.sum(sum(lengths, sa.literal(_ROW))))
        total += connection.scalar(size.where(table.c.campaign_id.in_(_campaigns_of(server)))) or 0
    return total


def _server_of(campaign_id: int, query: Query) -> int:
    """For a tap in a DM."""
    found = query(sa.select(campaigns.c.guild_id).where(campaigns.c.id == campaign_id))
    return next((row.guild_id for row in found), NO_SERVER)


def _campaigns_of(server: int) -> sa.Select[Any]:
    return sa.select(campaigns.c.id).where(campaigns.c.guild_id == server)


def _size(row: Row | None) -> int:
    return len(row.body) + _ROW if row else 0
