"""Sharing two threads among the actions that are too large to keep a transaction waiting.

Only one action at a time may prove *huge*, by taking long or holding much. That bounds the memory,
and keeps the other thread for rosters and recaps while a server plays out its years.
"""

import asyncio
import contextlib
import math
import sys
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeVar

from storage.effort import Outgrown, Workload

T = TypeVar("T")
MakeRoom = Callable[[], contextlib.AbstractAsyncContextManager[None]]

THREADS = 2  # each further one would take more of the small actions' share
HUGE_SECONDS = 2.0
MUCH_HELD = 8 << 20  # as `Workload` counts it: about a thousand full sheets
SHORT_TURN = 0.0005  # seconds that a roll waits at each statement, while a thread computes
LONGEST_GIVEN_WAY = 0.1  # seconds at a time
LEAST_SHARE = 0.25  # of the time that it waited, a thread then runs whatever else is under way


class RightOfWay:
    """Stops the threads while small actions are under way, but leaves them a share of the time.

    A transaction lets go of Python's lock for each statement and row, and would wait for it again.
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
                not_before = now + (now - began) * LEAST_SHARE

        return give_way


class Threads:
    def __init__(self, make_room: MakeRoom) -> None:
        """That keeps other work waiting while an action runs that holds much."""
        self._make_room = make_room
        self._free = asyncio.Semaphore(THREADS)
        self.huge = asyncio.Lock()
        self.in_use = 0
        self._usual_turn = sys.getswitchinterval()

    async def run(self, effort: Workload, attempt: Callable[[], Awaitable[T]]) -> T:
        """One that proves huge may have to wait, and then starts again."""
        with contextlib.suppress(Outgrown):
            async with self._thread(effort, MUCH_HELD), self._timed(effort):
                return await attempt()
        async with self.huge:
            if effort.held <= MUCH_HELD:
                with contextlib.suppress(Outgrown):
                    async with self._thread(effort, MUCH_HELD):
                        return await attempt()
            async with self._make_room(), self._thread(effort, math.inf):
                return await attempt()

    @contextlib.asynccontextmanager
    async def _thread(self, effort: Workload, room: float) -> AsyncIterator[None]:
        async with self._free:
            effort.restart(room=room)
            self.in_use += 1
            sys.setswitchinterval(SHORT_TURN)
            try:
                yield
            finally:
                self.in_use -= 1
                if not self.in_use:
                    sys.setswitchinterval(self._usual_turn)

    @contextlib.asynccontextmanager
    async def _timed(self, effort: Workload) -> AsyncIterator[None]:
        """An action that takes long goes on as the huge one, unless there is one already."""

        async def watch() -> None:
            await asyncio.sleep(HUGE_SECONDS)
            if self.huge.locked():
                effort.limit = -1  # which stops it at its next step
                return
            async with self.huge:
                await asyncio.Future()  # until this task is cancelled

        watching = asyncio.create_task(watch())
        try:
            yield
        finally:
            watching.cancel()
