"""An SQLite file, used so that no commit is lost.

A whole transaction runs in a thread. An async driver would hop to its thread and back four times
for each statement, and SQLAlchemy's asyncio package would load its ORM, which takes 7 MiB.
"""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa

T = TypeVar("T")
BUSY_TIMEOUT_MS = 5000
OLDEST_SQLITE = (3, 35)  # the first with RETURNING, by which the outbox is leased


class SqliteFile:
    def __init__(self, address: sa.URL, **options: Any) -> None:
        engine = sa.create_engine(address, **options)
        sa.event.listen(engine, "connect", _prepare)
        sa.event.listen(engine, "begin", _begin)
        self._writing = engine.execution_options(begin="BEGIN IMMEDIATE")
        self._reading = engine.execution_options(begin="BEGIN")
        self._new_threads = partial(ThreadPoolExecutor, options["pool_size"], "sqlite")
        self._threads = self._new_threads()

    def connect(self, *, writing: bool) -> contextlib.AbstractContextManager[sa.Connection]:
        """Its statements hold up the thread that runs them."""
        return self._writing.begin() if writing else self._reading.connect()

    async def run(self, use: Callable[[sa.Connection], T], *, writing: bool) -> T:
        """A thread cannot be stopped, so if this is cancelled it goes on, but does not commit."""
        abandoned = threading.Event()

        def connected() -> T:
            with self.connect(writing=writing) as connection:
                result = use(connection)
                if abandoned.is_set():
                    connection.rollback()
                return result

        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, connected)
        finally:
            abandoned.set()

    async def aclose(self) -> None:
        """Wait for what is under way, and let go of the file. A later use would open it again."""
        ending, self._threads = self._threads, self._new_threads()
        await asyncio.to_thread(ending.shutdown)
        await asyncio.to_thread(self._writing.dispose)


def without_begin(connection: sa.Connection) -> sa.Connection:
    """Before a read's first statement. Each is then a transaction by itself."""
    return connection.execution_options(begin=None)


def _prepare(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # the driver's own BEGIN comes too late, and loses updates
    for pragma in (
        f"busy_timeout={BUSY_TIMEOUT_MS}",
        "synchronous=FULL",
        "foreign_keys=ON",
        "secure_delete=ON",
        "cache_size=-400",  # KiB; the system caches the file anyway
        "wal_autocheckpoint=3000",  # pages; a busy bot changes the same ones again and again
        f"journal_size_limit={16 << 20}",
    ):
        connection.execute(f"PRAGMA {pragma}").close()


def _begin(connection: sa.Connection) -> None:
    if begin := connection.get_execution_options()["begin"]:
        connection.exec_driver_sql(begin)
