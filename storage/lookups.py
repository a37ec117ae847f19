"""A small read that many interactions need. All that wait for it share one transaction."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

import sqlalchemy as sa

from storage.engine import Database

Asked = TypeVar("Asked")
Found = TypeVar("Found")
MOST_AT_ONCE = 64


class SharedLookup(Generic[Asked, Found]):
    """`look` gives one answer for each thing that is asked, in the same order."""

    def __init__(
        self, database: Database, look: Callable[[Sequence[Asked], sa.Connection], Sequence[Found]]
    ) -> None:
        self._database = database
        self._look = look
        self._waiting: list[tuple[Asked, asyncio.Future[Found]]] = []
        self._task: asyncio.Task[None] | None = None

    async def of(self, asked: Asked) -> Found:
        answer: asyncio.Future[Found] = asyncio.get_running_loop().create_future()
        self._waiting.append((asked, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await answer

    async def _drain(self) -> None:
        while some := self._waiting[:MOST_AT_ONCE]:
            del self._waiting[:MOST_AT_ONCE]
            asked, answers = zip(*some, strict=True)
            try:
                found = await self._database.read(partial(self._look, asked))
            except Exception as error:  # noqa: BLE001 - each who waits is given the error
                for answer in answers:
                    if not answer.cancelled():
                        answer.set_exception(error)
            else:
                for answer, each in zip(answers, found, strict=True):
                    if not answer.cancelled():
                        answer.set_result(each)
