"""A cursor for aiosqlite that goes to the database's thread only when there is work to do.

Making and closing a cursor are each a hop there and back, which came to a tenth of a roll's cost.
"""

from collections.abc import Iterable
from typing import Any, Self

import aiosqlite


class LazyCursor:
    """As much of a cursor as SQLAlchemy uses. Its statement makes the real one."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._unread: aiosqlite.Cursor | None = None
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Iterable[Any] = ()) -> None:
        self._note(await self._connection.execute(sql, parameters))

    async def executemany(self, sql: str, parameters: Iterable[Iterable[Any]]) -> None:
        self._note(await self._connection.executemany(sql, parameters))

    async def fetchmany(self, size: int | None = None) -> Iterable[Any]:
        return await self._unread.fetchmany(size) if self._unread else ()

    async def fetchall(self) -> Iterable[Any]:
        if self._unread is None:
            return ()
        rows = await self._unread.fetchall()
        self.rowcount, self._unread = self._unread.rowcount, None
        return rows

    async def close(self) -> None:
        """A statement that has run to its end holds nothing."""
        if unread := self._unread:
            self._unread = None
            await unread.close()

    def _note(self, cursor: aiosqlite.Cursor) -> None:
        self.description = cursor.description
        self.rowcount, self.lastrowid = cursor.rowcount, cursor.lastrowid
        self._unread = cursor if cursor.description else None
