"""The database, whether it is SQLite or PostgreSQL."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from storage.postgres import PostgresPool, check_options
from storage.sqlite import SqliteFile, without_begin

T = TypeVar("T")
READERS = 3  # at once, so that the writer never waits for a connection
LONG_PATIENCE = 600  # seconds, for a migration or a backup
# Statement parameters hold game secrets, so they are kept out of error messages and the log.
_OPTIONS = {
    "hide_parameters": True,
    "pool_size": READERS + 1,
    "max_overflow": 0,
    "pool_use_lifo": True,
}


def read_url(url: str) -> sa.URL:
    """Check an address as a host would give it. The error never repeats a password."""
    try:
        address = sa.make_url(url)
    except (ArgumentError, ValueError):
        address = sa.URL.create("unreadable")
    backend = address.get_backend_name()
    if backend == "sqlite" and address.database not in (None, "", ":memory:"):
        return address.set(drivername="sqlite")
    if backend in ("postgres", "postgresql"):
        check_options(address)
        return address.set(drivername="postgresql")
    raise ValueError(
        "should look like sqlite:///spadework.db or postgres://user:password@host/name"
    )


class Database:
    """Runs plain functions of a connection, while the event loop goes on.

    They may run in another thread, so they must leave the loop's tasks and futures alone.
    A PostgreSQL that leaves a statement unanswered for `patience` seconds is `Unreachable`.
    """

    def __init__(self, url: str, patience: float = LONG_PATIENCE) -> None:
        address = read_url(url)
        self._readers = asyncio.Semaphore(READERS)
        self._source: PostgresPool | SqliteFile
        if address.drivername == "postgresql":
            self.file, self._source = None, PostgresPool(address, patience, **_OPTIONS)
        else:
            self.file, self._source = Path(str(address.database)), SqliteFile(address, **_OPTIONS)

    @classmethod
    def at(cls, file: Path) -> "Database":
        return cls(sa.URL.create("sqlite", database=str(file)).render_as_string())

    async def read(self, look: Callable[[sa.Connection], T]) -> T:
        """Every statement sees the database as it was at one moment."""
        async with self._readers:
            return await self._source.run(look, writing=False)

    async def write(self, work: Callable[[sa.Connection], T]) -> T:
        return await self._source.run(work, writing=True)

    def connect(self, *, writing: bool) -> contextlib.AbstractContextManager[sa.Connection]:
        """To an SQLite file, from inside another database's `read` or `write`."""
        if not isinstance(self._source, SqliteFile):
            raise TypeError("PostgreSQL is reached only through read and write")
        return self._source.connect(writing=writing)

    async def command(self, sql: str, *parameters: object) -> None:
        """Run one of the statements that SQLite refuses inside a transaction."""

        def run(connection: sa.Connection) -> None:
            without_begin(connection).exec_driver_sql(sql, parameters)

        await self.read(run)

    async def aclose(self) -> None:
        await self._source.aclose()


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
