"""Sharing two threads among the actions that are too large for the event loop.

Only one action at a time may prove *huge*, by taking long or reading much. That bounds the memory,
and keeps the other thread for rosters and recaps while a server plays out its years.
"""

import asyncio
import contextlib
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeVar

from storage.effort import Outgrown, Workload

T = TypeVar("T")
MakeRoom = Callable[[], contextlib.AbstractAsyncContextManager[None]]
Attempt = Callable[[Callable[[int], None]], Awaitable[T]]  # it is given a counter for its reads

THREADS = 2  # each further one would take more of the event loop's share
HUGE_SECONDS = 0.75
HUGE_READ = 8 << 20  # characters, or about a thousand full sheets
LONGEST_GIVEN_WAY = 0.1  # seconds at a time


class GivingWay:
    """Stops a thread while the writer is at work, but for no more than half of the time.

    A commit hops between threads dozens of times, and at each would wait for Python's lock.
    """

    def __init__(self, writer_is_idle: threading.Event) -> None:
        """Make it on the event loop, which it never stops."""
        self._writer_is_idle, self._loop_thread = writer_is_idle, threading.get_ident()
        self._not_before = 0.0

    def __call__(self) -> None:
        if self._writer_is_idle.is_set() or threading.get_ident() == self._loop_thread:
            return
        if (began := time.monotonic()) >= self._not_before:
            self._writer_is_idle.wait(LONGEST_GIVEN_WAY)
            now = time.monotonic()
            self._not_before = now + (now - began)


class Threads:
    def __init__(self, make_room: MakeRoom) -> None:
        """`make_room` keeps other large work waiting, while an action that read much runs."""
        self._make_room = make_room
        self._free = asyncio.Semaphore(THREADS)
        self.huge = asyncio.Lock()
        self.in_use = 0

    async def run(self, effort: Workload, attempt: Attempt[T]) -> T:
        """One that proves huge while another is goes to wait for it, and starts again."""
        with contextlib.suppress(Outgrown):
            async with self._watched(effort, is_huge=False) as count:
                return await attempt(count)
        async with self.huge, self._watched(effort, is_huge=True) as count:
            return await attempt(count)

    @contextlib.asynccontextmanager
    async def _watched(
        self, effort: Workload, *, is_huge: bool
    ) -> AsyncIterator[Callable[[int], None]]:
        read_much, size = asyncio.Event(), 0

        def count(cost: int) -> None:
            nonlocal size
            effort.add(cost)
            if (size := size + cost) > HUGE_READ:
                read_much.set()

        async def watch() -> None:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(HUGE_SECONDS):
                    await read_much.wait()
            if self.huge.locked() and not is_huge:
                effort.limit = -1  # which stops it at its next step
                return
            async with contextlib.nullcontext() if is_huge else self.huge:
                await read_much.wait()
                async with self._make_room():
                    await asyncio.Future()  # until this task is cancelled

        async with self._free:
            effort.restart()
            watching = asyncio.create_task(watch())
            self.in_use += 1
            try:
                yield count
            finally:
                self.in_use -= 1
                watching.cancel()
