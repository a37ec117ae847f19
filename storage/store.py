"""The ways into the database.

An action starts inside a transaction. One that proves large starts again in a thread of its own,
and then commits only if all that it read is unchanged.
"""

import asyncio
import contextlib
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from rules.errors import Refusal
from storage import cast_size, parcels
from storage.batch import Batch
from storage.disk_use import DiskUse
from storage.effort import SMALL_ACTION, Outgrown, Workload, fetch
from storage.engine import LONG_PATIENCE, Database
from storage.lookups import SharedLookup
from storage.migrate import migrate
from storage.places import whereabouts
from storage.records import Loaded, Records
from storage.rereading import Bookmark, Read, are_unchanged, bookmark, must_hold
from storage.threads import MakeRoom, RightOfWay, Threads
from storage.turns import Lines
from storage.unit import Caller, Unit
from storage.writer import Writer

T = TypeVar("T")
LONG_ACTION_TRIES = 3
MAX_LONG_WAITING, MAX_READS_WAITING = 40, 1_000  # of one server
TOO_MANY = "Too many long jobs are waiting here. Let them finish, then try again."


class _Outdated(Exception):
    """Something that a long action read changed while it was computing."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id


class _NotYet(Exception):
    """The campaign is not ready for an action, which is to wait and then start again."""

    def __init__(self, wait: Callable[[], Awaitable[object]]) -> None:
        self.wait = wait


class Store:
    def __init__(
        self,
        url: str,
        patience: float = LONG_PATIENCE,
        make_room: MakeRoom = contextlib.nullcontext,
        server_mib: float = 0,
    ) -> None:
        self.database = Database(url, patience)
        self.whereabouts = SharedLookup(self.database, whereabouts)
        self.disk = DiskUse(server_mib, self.inspect, self.chore)
        self._writer = Writer(self.database)
        self._threads = Threads(make_room)
        self._way = RightOfWay()
        self._lines = Lines(MAX_LONG_WAITING, TOO_MANY)
        self._reading = Lines(MAX_READS_WAITING, TOO_MANY)
        self._paused: dict[int, asyncio.Event] = {}  # by campaign
        self._placing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def is_computing(self) -> bool:
        return bool(self._threads.in_use)

    def no_huge_action(self) -> contextlib.AbstractAsyncContextManager[None]:
        """Keep huge actions waiting while something else needs the memory that they might."""
        return self._threads.huge

    async def open(self) -> None:
        await migrate(self.database)
        for campaign_id in await self.inspect(parcels.campaigns_with_any):
            await self._put_in_place(campaign_id)

    async def close(self) -> None:
        await self._writer.finish()
        await self.disk.finish()
        await self.database.aclose()

    async def read(
        self,
        caller: Caller,
        action: Callable[[Unit], T],
        until_used: contextlib.AsyncExitStack | None = None,
    ) -> T:
        """Run an action that changes nothing, outside the writer's queue.

        A large one keeps its server's turn `until_used` closes, or large results would pile up.
        """
        effort = Workload()

        async def in_thread() -> T:
            return (await self._compute(caller, action, effort, lambda _read: None))[-1]

        with contextlib.suppress(Outgrown):
            return await self._read_at_once(caller, action, effort)
        async with contextlib.AsyncExitStack() as until_read:
            await (until_used or until_read).enter_async_context(self._lines.turn(caller.server))
            return await self._threads.run(effort, in_thread)

    async def read_each(self, reads: Sequence[tuple[Caller, Callable[[Unit], T]]]) -> list[T]:
        """Many reads that are known to be small, in one transaction. They wait for no parcels."""

        def run(connection: sa.Connection) -> list[T]:
            batch = Batch(connection)
            batch.prefetch([caller for caller, _ in reads], writing=False)
            return [action(batch.open(caller, Workload())) for caller, action in reads]

        return await self.inspect(run) if reads else []

    async def write(self, caller: Caller, action: Callable[[Unit], T]) -> T:
        """Run an action in a transaction. If it raises, nothing that it did is kept."""
        effort = Workload()

        def checked(unit: Unit) -> T:
            result = action(unit)
            unit.records.drop_unchanged()
            cast_size.require_room(unit)
            return result

        with contextlib.suppress(Outgrown):
            return await self._write_at_once(caller, checked, effort)
        async with self._lines.turn(caller.server):
            busy = None
            for _ in range(LONG_ACTION_TRIES):
                try:
                    attempt = partial(self._write_at_length, caller, checked, effort, busy)
                    result, parcelled = await self._threads.run(effort, attempt)
                except _Outdated as outdated:
                    busy = outdated.campaign_id
                    continue
                if parcelled:
                    with contextlib.suppress(SQLAlchemyError):  # it is saved; the next one goes on
                        await self._put_in_place(parcelled)
                self.disk.measure(caller.guild_id if parcelled else None)
                return result
        raise Refusal("The game kept changing while this was worked out. Nothing was saved; retry.")

    async def inspect(self, look: Callable[[sa.Connection], T]) -> T:
        """Read with plain SQL."""
        return await self.database.read(look)

    async def chore(self, work: Callable[[sa.Connection], T]) -> T:
        """Write with plain SQL, for housekeeping that is no part of any game."""
        result: T = await self._writer.submit(None, lambda batch: (None, work(batch.connection)))
        return result

    async def _read_at_once(
        self, caller: Caller, action: Callable[[Unit], T], effort: Workload
    ) -> T:
        def run(connection: sa.Connection) -> T:
            batch = Batch(connection)
            batch.prefetch([caller], writing=False)
            return action(self._open_small(batch, caller, effort))

        async def in_turn() -> T:
            async with self._reading.turn(caller.server):
                return await self._way.given_to(self.inspect(run))

        return await _when_ready(in_turn)

    async def _write_at_once(
        self, caller: Caller, action: Callable[[Unit], T], effort: Workload
    ) -> T:
        def run(batch: Batch) -> tuple[Unit, T]:
            unit = self._open_small(batch, caller, effort)
            if over := self._paused.get(unit.campaign_id):
                raise _NotYet(over.wait)
            result = action(unit)
            self.disk.admit(unit, batch.query)
            return unit, result

        result: T = await _when_ready(lambda: self._way.given_to(self._writer.submit(caller, run)))
        self.disk.measure()
        return result

    def _open_small(self, batch: Batch, caller: Caller, effort: Workload) -> Unit:
        effort.restart(SMALL_ACTION)
        effort.add(caller.brings)
        unit = batch.open(caller, effort)
        if unit.campaign_id in batch.with_parcels:
            raise _NotYet(partial(self._put_in_place, unit.campaign_id))
        return unit

    async def _put_in_place(self, campaign_id: int) -> None:
        async with self._placing.setdefault(campaign_id, asyncio.Lock()):
            while await self.chore(partial(parcels.put_one_in_place, campaign_id=campaign_id)):
                pass

    async def _write_at_length(
        self,
        caller: Caller,
        action: Callable[[Unit], T],
        effort: Workload,
        busy: int | None,
    ) -> tuple[T, int | None]:
        """`busy` is the campaign whose play spoiled an earlier try, and so must wait for this.

        Also gives the campaign, if this leaves it with parcels.
        """
        reads: list[Read] = []

        def commit(batch: Batch) -> tuple[Unit | None, T]:
            current = batch.open(caller, Workload())
            if current.repeat:
                return None, action(current)  # which refuses it, as for any other repeat
            if (
                current.campaign_id != began.campaign_id
                or current.campaign_id in batch.with_parcels
                or not are_unchanged(batch.query, reads, began)
            ):
                raise _Outdated(current.campaign_id)
            self.disk.admit(unit, batch.query)
            return unit, result

        async with self._pausing(caller, busy) if busy else contextlib.nullcontext():
            began, unit, result = await self._compute(caller, action, effort, reads.append)
            unit.parcels = await asyncio.to_thread(parcels.of, unit.records, effort)
            committed: T = await self._writer.submit(caller, commit)
            return committed, unit.campaign_id if unit.parcels else None

    @contextlib.asynccontextmanager
    async def _pausing(self, caller: Caller, campaign_id: int) -> AsyncIterator[None]:
        over = self._paused.setdefault(campaign_id, asyncio.Event())
        try:
            await self._writer.submit(caller, lambda _batch: (None, None))  # what has begun, ends
            yield
        finally:
            self._paused.pop(campaign_id, None)
            over.set()

    async def _compute(
        self,
        caller: Caller,
        action: Callable[[Unit], T],
        effort: Workload,
        note: Callable[[Read], None],
    ) -> tuple[Bookmark, Unit, T]:
        loop, loop_thread = asyncio.get_running_loop(), threading.current_thread()

        def fetch_whole(statement: sa.Executable, connection: sa.Connection) -> Sequence[Any]:
            if parcels.are_left(connection, found.campaign_id):
                raise _NotYet(partial(self._put_in_place, found.campaign_id))
            return fetch(connection, statement, effort)

        def query(statement: sa.Executable) -> Sequence[Any]:
            if threading.current_thread() is loop_thread:  # it would wait for itself for ever
                raise RuntimeError("records can be read only inside their action")
            fetching = _when_ready(partial(self.inspect, partial(fetch_whole, statement)))
            rows = asyncio.run_coroutine_threadsafe(fetching, loop).result()
            if must_hold(statement):
                note((statement, rows))
            return rows

        found, began = await self._read_at_once(
            caller._replace(brings=0), lambda unit: (unit, bookmark(unit)), Workload()
        )
        effort.give_way = self._way.for_a_thread()
        records = Records(found.campaign_id, Loaded(), query, effort)
        unit = Unit(caller, records, query, effort, unannounced=found.unannounced)
        return began, unit, await asyncio.to_thread(action, unit)


async def _when_ready(attempt: Callable[[], Awaitable[T]]) -> T:
    while True:
        try:
            return await attempt()
        except _NotYet as not_yet:
            await not_yet.wait()
