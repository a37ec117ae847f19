"""Connections to PostgreSQL, whose server can go silent without closing them."""

import asyncio
import contextlib
import importlib.util
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import create_async_engine

from rules.errors import Refusal

APPLICATION = "spadework"  # what PostgreSQL lists our connections as, unless the URL says
MOST_SECONDS_TO_CONNECT = 10


class PostgresPool:
    """`patience` is how many seconds one statement may take."""

    def __init__(self, address: sa.URL, patience: float, **options: Any) -> None:
        if importlib.util.find_spec("asyncpg") is None:
            raise Refusal('PostgreSQL needs its driver, so run: pip install ".[postgres]"')
        self._patience = patience
        self._to_connect = min(patience, MOST_SECONDS_TO_CONNECT)
        self._idle: set[Any] = set()
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            connect_args={
                "dsn": _dsn(address),
                "timeout": self._to_connect,
                "command_timeout": patience,
            },
            pool_pre_ping=True,
            **options,
        )
        sa.event.listen(self.engine.sync_engine, "connect", self._prepare)
        sa.event.listen(self.engine.sync_engine, "checkin", self._note_idle)
        for event in ("checkout", "close"):
            sa.event.listen(self.engine.sync_engine, event, self._note_not_idle)

    @contextlib.contextmanager
    def hanging_up_if_silent(self) -> Iterator[None]:
        """Around a ping or a goodbye. The pool replaces the connections that this closes."""
        timer = asyncio.get_running_loop().call_later(self._to_connect / 4, self._hang_up)
        try:
            yield
        finally:
            timer.cancel()

    def _hang_up(self) -> None:
        while self._idle:
            self._idle.pop().driver_connection.terminate()

    def _prepare(self, connection: Any, _record: object) -> None:
        # Otherwise a transaction that we were cut off from would keep its campaigns locked.
        limit = f"SET idle_in_transaction_session_timeout = {round(self._patience * 2000)}"
        connection.run_async(lambda driver: driver.execute(limit))

    def _note_idle(self, connection: Any, _record: object) -> None:
        if connection is not None:
            self._idle.add(connection)

    def _note_not_idle(self, connection: Any, *_records: object) -> None:
        self._idle.discard(connection)


def _dsn(address: sa.URL) -> str:
    """asyncpg reads the address itself, as SQLAlchemy would not pass on options such as sslmode."""
    address = address.update_query_dict({"application_name": APPLICATION, **address.query})
    return address.difference_update_query(["channel_binding"]).render_as_string(False)
