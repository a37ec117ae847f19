"""Connections to PostgreSQL, whose server can go silent without closing them."""

import asyncio
import contextlib
import importlib.util
import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from rules.errors import Refusal

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

T = TypeVar("T")
APPLICATION = "spadework"  # what PostgreSQL lists our connections as, unless the URL says
MOST_SECONDS_TO_CONNECT = 10

# asyncpg would take libpq's other options for the server's settings, and fail to connect.
_NOT_FOR_THE_SERVER = ("connect_timeout", "channel_binding")
_UNSUPPORTED = re.compile(
    r"keepalives\w*|tcp_user_timeout|hostaddr|fallback_application_name|load_balance_hosts"
    r"|require\w+|gss(encmode|delegation)|ssl(compression|certmode|crldir|keylogfile|sni)"
    r"|(min|max)_protocol_version|oauth_\w+|scram_\w+_key|replication"
)

_THIS_SESSION = "SELECT pid, backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid()"
_END_SESSION = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE pid = $1 AND backend_start = $2 AND xact_start < now() - $3::interval"
)


class Unreachable(SQLAlchemyError):
    """The database's server cannot be reached, or will not let us in."""


class PostgresPool:
    """`patience` is how many seconds one statement may take."""

    def __init__(self, address: sa.URL, patience: float, **options: Any) -> None:
        if importlib.util.find_spec("asyncpg") is None:
            raise Refusal('PostgreSQL needs its driver, so run: pip install ".[postgres]"')
        from sqlalchemy.ext.asyncio import create_async_engine  # 7 MiB that SQLite does without

        self._patience = patience
        given = int(str(address.query.get("connect_timeout", 0)))
        self._to_connect = given or min(patience, MOST_SECONDS_TO_CONNECT)
        self._idle: set[Any] = set()
        self._lost: set[tuple[int, datetime]] = set()  # sessions, by process and start
        self._writing = create_async_engine(
            "postgresql+asyncpg://",
            connect_args={
                "dsn": _dsn(address),
                "timeout": self._to_connect,
                "command_timeout": patience,
            },
            pool_pre_ping=True,
            **options,
        )
        sa.event.listen(self._writing.sync_engine, "connect", self._prepare)
        sa.event.listen(self._writing.sync_engine, "checkin", self._note_idle)
        sa.event.listen(self._writing.sync_engine, "checkout", self._note_in_use)
        sa.event.listen(self._writing.sync_engine, "invalidate", self._note_lost)
        self._reading = self._writing.execution_options(isolation_level="REPEATABLE READ")

    async def run(self, use: Callable[[sa.Connection], T], *, writing: bool) -> T:
        def use_and_close(connection: sa.Connection) -> T:
            # Closing it from outside would cost a task for each transaction.
            with connection, connection.begin() if writing else contextlib.nullcontext():
                return use(connection)

        try:
            connection = await self._connect(self._writing if writing else self._reading)
            return await connection.run_sync(use_and_close)
        except TimeoutError as error:
            raise Unreachable("no answer") from error

    async def aclose(self) -> None:
        with self._hanging_up_if_silent():
            await self._writing.dispose()

    async def _connect(self, engine: "AsyncEngine") -> "AsyncConnection":
        try:
            with self._hanging_up_if_silent():
                return await engine.connect()
        except SQLAlchemyError:
            raise
        except Exception as error:  # asyncpg's errors in connecting are not wrapped by SQLAlchemy
            raise Unreachable(str(error) or "no answer") from error

    @contextlib.contextmanager
    def _hanging_up_if_silent(self) -> Iterator[None]:
        """Around a ping or a goodbye. The pool replaces the connections that this closes."""
        timer = asyncio.get_running_loop().call_later(self._to_connect / 4, self._hang_up)
        try:
            yield
        finally:
            timer.cancel()

    def _hang_up(self) -> None:
        while self._idle:
            self._idle.pop().driver_connection.terminate()

    def _prepare(self, connection: Any, record: Any) -> None:
        self._idle = {each for each in self._idle if not each.driver_connection.is_closed()}
        connection.run_async(self._free_locks)
        record.info["session"] = connection.run_async(lambda new: new.fetchrow(_THIS_SESSION))

    async def _free_locks(self, new: Any) -> None:
        """A transaction that we were cut off from keeps its campaigns locked until it is ended."""
        for session in list(self._lost):
            await new.execute(_END_SESSION, *session, timedelta(seconds=self._patience))
            self._lost.discard(session)
        # For when this process is not there to end it.
        await new.execute(f"SET idle_in_transaction_session_timeout = {self._patience * 4000:.0f}")

    def _note_lost(self, _connection: object, record: Any, _error: object) -> None:
        if session := record.info.pop("session", None):
            self._lost.add(tuple(session))

    def _note_idle(self, connection: Any, _record: object) -> None:
        if connection is not None:
            self._idle.add(connection)

    def _note_in_use(self, connection: Any, *_records: object) -> None:
        self._idle.discard(connection)


def check_options(address: sa.URL) -> None:
    if not str(address.query.get("connect_timeout", 0)).isdecimal():
        raise ValueError("should give connect_timeout as a whole number of seconds")
    if address.query.get("channel_binding", "prefer") not in ("prefer", "disable"):
        raise ValueError("should leave out channel_binding, which the PostgreSQL driver lacks")
    if unsupported := next(filter(_UNSUPPORTED.fullmatch, address.query), None):
        raise ValueError(f"should leave out {unsupported}, which the PostgreSQL driver lacks")


def _dsn(address: sa.URL) -> str:
    """asyncpg reads the address itself, as SQLAlchemy would not pass on options such as sslmode."""
    address = address.update_query_dict({"application_name": APPLICATION, **address.query})
    return address.difference_update_query(_NOT_FOR_THE_SERVER).render_as_string(False)
