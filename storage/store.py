"""The ways into the database: read, write, or compute at length and then write."""

import asyncio
import contextlib
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import sqlalchemy as sa

from rules.errors import Refusal
from storage.batch import Batch
from storage.engine import LONG_PATIENCE, Database
from storage.lookups import SharedLookup
from storage.memory_budget import MakeRoom, Weigh, room_if_large
from storage.migrate import migrate
from storage.places import whereabouts
from storage.records import Loaded, Records
from storage.rereading import Bookmark, Read, are_unchanged, bookmark, must_hold
from storage.unit import Caller, Unit
from storage.writer import Writer

T = TypeVar("T")
LONG_ACTION_TRIES = 3
MAX_LONG_WAITING = 40


class _Outdated(Exception):
    """Something that a long action read changed while it was computing."""


@dataclass
class _Line:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class Store:
    def __init__(
        self,
        url: str,
        patience: float = LONG_PATIENCE,
        make_room: MakeRoom = contextlib.nullcontext,
    ) -> None:
        self.database = Database(url, patience)
        self.whereabouts = SharedLookup(self.database, whereabouts)
        self._writer = Writer(self.database)
        self._make_room = make_room
        # One at a time: each further thread would take more of the event loop's share.
        self._computing = asyncio.Lock()
        self._lines: dict[int, _Line] = defaultdict(_Line)

    @property
    def is_computing(self) -> bool:
        return self._computing.locked()

    @contextlib.asynccontextmanager
    async def no_long_action(self) -> AsyncIterator[None]:
        """Keep long actions waiting while something else needs the memory that they might."""
        async with self._computing:
            yield

    async def open(self) -> None:
        await migrate(self.database)

    async def close(self) -> None:
        await self._writer.finish()
        await self.database.aclose()

    async def read(self, caller: Caller, action: Callable[[Unit], T]) -> T:
        """Run an action that changes nothing, outside the writer's queue."""
        return (await self.read_each([(caller, action)]))[0]

    async def read_each(self, reads: Sequence[tuple[Caller, Callable[[Unit], T]]]) -> list[T]:
        def run(connection: sa.Connection) -> list[T]:
            batch = Batch(connection)
            batch.prefetch([caller for caller, _ in reads], writing=False)
            return [action(batch.open(caller)) for caller, action in reads]

        return await self.inspect(run) if reads else []

    async def write(self, caller: Caller, action: Callable[[Unit], T]) -> T:
        """Run an action in a transaction. If it raises, nothing that it did is kept."""

        def run(batch: Batch) -> tuple[Unit, T]:
            unit = batch.open(caller)
            return unit, action(unit)

        result: T = await self._writer.submit(caller, run)
        return result

    async def read_long(self, caller: Caller, action: Callable[[Unit], T]) -> T:
        async with self._in_turn(caller), self._computing, room_if_large(self._make_room) as weigh:
            return (await self._compute(caller, action, weigh, lambda _read: None))[-1]

    async def write_long(self, caller: Caller, action: Callable[[Unit], T]) -> T:
        """Run an action in a thread, and commit it only if all that it read is unchanged."""
        async with self._in_turn(caller):
            for _ in range(LONG_ACTION_TRIES):
                with contextlib.suppress(_Outdated):
                    # Also during the commit, each row of which would wait for a computing thread.
                    async with self._computing, room_if_large(self._make_room) as weigh:
                        return await self._try_long(caller, action, weigh)
        raise Refusal("The game kept changing while this was worked out. Nothing was saved; retry.")

    async def inspect(self, look: Callable[[sa.Connection], T]) -> T:
        """Read with plain SQL."""
        return await self.database.read(look)

    async def chore(self, work: Callable[[sa.Connection], T]) -> T:
        """Write with plain SQL, for housekeeping that is no part of any game."""
        result: T = await self._writer.submit(None, lambda batch: (None, work(batch.connection)))
        return result

    @contextlib.asynccontextmanager
    async def _in_turn(self, caller: Caller) -> AsyncIterator[None]:
        """A server's long actions go one by one, so that other servers' get in between them."""
        place = caller.guild_id or caller.user_id
        line = self._lines[place]
        if line.length >= MAX_LONG_WAITING:
            raise Refusal("Too many long jobs are waiting here. Let them finish, then try again.")
        line.length += 1
        try:
            async with line.turn:
                yield
        finally:
            line.length -= 1
            if not line.length:
                del self._lines[place]

    async def _try_long(self, caller: Caller, action: Callable[[Unit], T], weigh: Weigh) -> T:
        reads: list[Read] = []
        began, unit, result = await self._compute(caller, action, weigh, reads.append)

        def commit(batch: Batch) -> tuple[Unit | None, T]:
            current = batch.open(caller)
            if current.repeat:
                return None, action(current)  # which refuses it, as for any other repeat
            if not are_unchanged(batch.query, reads, began):
                raise _Outdated
            return unit, result

        committed: T = await self._writer.submit(caller, commit)
        return committed

    async def _compute(
        self,
        caller: Caller,
        action: Callable[[Unit], T],
        weigh: Weigh,
        note: Callable[[Read], None],
    ) -> tuple[Bookmark, Unit, T]:
        loop, loop_thread = asyncio.get_running_loop(), threading.current_thread()

        def query(statement: sa.Executable) -> Sequence[Any]:
            if threading.current_thread() is loop_thread:  # it would wait for itself for ever
                raise RuntimeError("records can be read only inside their action")
            fetch = self.inspect(lambda connection: connection.execute(statement).all())
            rows = asyncio.run_coroutine_threadsafe(fetch, loop).result()
            weigh(rows)
            if must_hold(statement):
                note((statement, rows))
            return rows

        found, began = await self.read(caller, lambda unit: (unit, bookmark(unit)))
        records = Records(found.campaign_id, Loaded(), query)
        unit = Unit(caller, records, query, unannounced=found.unannounced)
        return began, unit, await asyncio.to_thread(action, unit)
