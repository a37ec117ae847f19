"""Connecting to SQLite or PostgreSQL so that no commit is lost."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from storage.postgres import PostgresPool, check_options

T = TypeVar("T")
BUSY_TIMEOUT_MS = 5000
OLDEST_SQLITE = (3, 35)  # the first with RETURNING, by which the outbox is leased
READERS = 3  # at once, so that the writer never waits for a connection
LONG_PATIENCE = 600  # seconds, for a migration or a backup
# Statement parameters hold game secrets, so they are kept out of error messages and the log.
_OPTIONS = {
    "hide_parameters": True,
    "pool_size": READERS + 1,
    "max_overflow": 0,
    "pool_use_lifo": True,
}


class Unreachable(SQLAlchemyError):
    """The database's server cannot be reached, or will not let us in."""


def read_url(url: str) -> sa.URL:
    """Check an address as a host would give it. The error never repeats a password."""
    try:
        address = sa.make_url(url)
    except (ArgumentError, ValueError):
        address = sa.URL.create("unreadable")
    backend = address.get_backend_name()
    if backend == "sqlite" and address.database not in (None, "", ":memory:"):
        return address.set(drivername="sqlite+aiosqlite")
    if backend in ("postgres", "postgresql"):
        check_options(address)
        return address.set(drivername="postgresql")
    raise ValueError(
        "should look like sqlite:///spadework.db or postgres://user:password@host/name"
    )


class Database:
    """Runs plain functions of a connection on an async driver, without blocking the event loop.

    A PostgreSQL that leaves a statement unanswered for `patience` seconds is `Unreachable`.
    """

    def __init__(self, url: str, patience: float = LONG_PATIENCE) -> None:
        address = read_url(url)
        self._readers = asyncio.Semaphore(READERS)
        self._watched: Callable[[], contextlib.AbstractContextManager[None]]
        if address.drivername == "postgresql":
            self.file = None
            pool = PostgresPool(address, patience, **_OPTIONS)
            self._watched = pool.hanging_up_if_silent
            self._writing = pool.engine
            self._reading = pool.engine.execution_options(isolation_level="REPEATABLE READ")
        else:
            self.file = Path(str(address.database))
            engine = _sqlite_engine(address)
            self._watched = contextlib.nullcontext
            self._writing = engine.execution_options(begin="BEGIN IMMEDIATE")
            self._reading = engine.execution_options(begin="BEGIN")

    @classmethod
    def at(cls, file: Path) -> "Database":
        return cls(sa.URL.create("sqlite", database=str(file)).render_as_string())

    async def read(self, look: Callable[[sa.Connection], T]) -> T:
        """Every statement sees the database as it was at one moment."""
        async with self._readers:
            return await self._run(self._reading, look)

    async def write(self, work: Callable[[sa.Connection], T]) -> T:
        def in_transaction(connection: sa.Connection) -> T:
            with connection.begin():
                return work(connection)

        return await self._run(self._writing, in_transaction)

    @contextlib.asynccontextmanager
    async def reader(self) -> AsyncIterator[sa.Connection]:
        """A connection to read from inside another database's `write`."""
        async with contextlib.aclosing(await self._connect(self._reading)) as connection:
            yield await connection.run_sync(lambda plain: plain)

    async def command(self, sql: str, *parameters: object) -> None:
        """Run one of the statements that SQLite refuses inside a transaction."""

        def run(connection: sa.Connection) -> None:
            connection.execution_options(begin=None).exec_driver_sql(sql, parameters)

        await self.read(run)

    async def aclose(self) -> None:
        with self._watched():
            await self._writing.dispose()

    async def _run(self, engine: AsyncEngine, use: Callable[[sa.Connection], T]) -> T:
        def use_and_close(connection: sa.Connection) -> T:
            with connection:  # closing it from outside would cost a task for each transaction
                return use(connection)

        try:
            return await (await self._connect(engine)).run_sync(use_and_close)
        except TimeoutError as error:
            raise Unreachable("no answer") from error

    async def _connect(self, engine: AsyncEngine) -> AsyncConnection:
        try:
            with self._watched():
                return await engine.connect()
        except SQLAlchemyError:
            raise
        except Exception as error:  # asyncpg's errors in connecting are not wrapped by SQLAlchemy
            raise Unreachable(str(error) or "no answer") from error


def upsert(dialect: str, table: sa.Table) -> Any:
    """An INSERT that can take an ON CONFLICT clause."""
    if dialect == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


def cause_of(error: SQLAlchemyError) -> str:
    """The database's own first line. Later lines can quote a row."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0].rstrip(".")


def _sqlite_engine(address: sa.URL) -> AsyncEngine:
    engine = create_async_engine(address, **_OPTIONS)
    sa.event.listen(engine.sync_engine, "connect", _prepare_sqlite)
    sa.event.listen(engine.sync_engine, "begin", _begin_sqlite)
    return engine


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # the driver's own BEGIN comes too late, and loses updates
    cursor = connection.cursor()
    for pragma in (
        f"busy_timeout={BUSY_TIMEOUT_MS}",
        "synchronous=FULL",
        "foreign_keys=ON",
        "secure_delete=ON",
        "cache_size=-400",  # KiB; the system caches the file anyway
        "wal_autocheckpoint=3000",  # pages; a busy bot changes the same ones again and again
        f"journal_size_limit={16 << 20}",
    ):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _begin_sqlite(connection: sa.Connection) -> None:
    if begin := connection.get_execution_options()["begin"]:
        connection.exec_driver_sql(begin)
