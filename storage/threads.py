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
VAST_READ = 24 << 20  # past this, a year of decay leaves no memory for charts
LONGEST_GIVEN_WAY = 0.1  # seconds at a time


class RightOfWay:
    """Stops the threads while small actions are under way, but for no more than half of the time.

    A transaction hops between threads dozens of times, and at each would wait for Python's lock.
    """

    def __init__(self) -> None:
        self._under_way, self._is_clear = 0, threading.Event()
        self._is_clear.set()

    async def given_to(self, small: Awaitable[T]) -> T:
        self._under_way += 1
        self._is_clear.clear()
        try:
            return await small
        finally:
            self._under_way -= 1
            if not self._under_way:
                self._is_clear.set()

    def for_a_thread(self) -> Callable[[], None]:
        """What it calls as it goes. Get it on the event loop, which it never stops."""
        loop_thread, not_before = threading.get_ident(), 0.0

        def give_way() -> None:
            nonlocal not_before
            if self._is_clear.is_set() or threading.get_ident() == loop_thread:
                return
            if (began := time.monotonic()) >= not_before:
                self._is_clear.wait(LONGEST_GIVEN_WAY)
                now = time.monotonic()
                not_before = now + (now - began)

        return give_way


class Threads:
    def __init__(self, make_room: MakeRoom, make_all_room: MakeRoom) -> None:
        """These keep other work waiting while an action runs that read much, or vastly much."""
        self._make_room, self._make_all_room = make_room, make_all_room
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
        read_much, read_most, size = asyncio.Event(), asyncio.Event(), 0

        def count(cost: int) -> None:
            nonlocal size
            effort.add(cost)
            if (size := size + cost) > HUGE_READ:
                read_much.set()
            if size > VAST_READ:
                read_most.set()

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
                    await read_most.wait()
                    async with self._make_all_room():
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
