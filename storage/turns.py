"""Servers take turns, so that a busy one delays another by one job and not by all of its jobs."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from rules.errors import Refusal


@dataclass
class _Line:
    front: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0
    holder: object = None  # the task at the front


class Lines:
    """A line for each server. Only the job at its front goes on to queue for what all share."""

    def __init__(self, longest: int, refusal: str) -> None:
        self._longest, self._refusal = longest, refusal
        self._lines: dict[int, _Line] = defaultdict(_Line)

    @contextlib.asynccontextmanager
    async def turn(self, server: int) -> AsyncIterator[None]:
        line, task = self._lines[server], asyncio.current_task()
        if line.holder is task:  # it would wait for itself
            yield
            return
        if line.length >= self._longest:
            raise Refusal(self._refusal)
        line.length += 1
        try:
            async with line.front:
                line.holder = task
                yield
        finally:
            if line.holder is task:
                line.holder = None
            line.length -= 1
            if not line.length:
                del self._lines[server]
