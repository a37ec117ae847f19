"""A long action that reads a great deal is given the memory that something else would use."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

LARGE_READ = 8 << 20  # characters, or about a thousand full sheets

MakeRoom = Callable[[], contextlib.AbstractAsyncContextManager[None]]
Weigh = Callable[[Sequence[Any]], None]


@contextlib.asynccontextmanager
async def room_if_large(make_room: MakeRoom) -> AsyncIterator[Weigh]:
    """Gives a function to call, from the action's thread, with all the rows that it reads."""
    loop, is_large, size = asyncio.get_running_loop(), asyncio.Event(), 0

    def weigh(rows: Sequence[Any]) -> None:
        nonlocal size
        size += sum(len(value) for row in rows for value in row if isinstance(value, str | bytes))
        if size > LARGE_READ:
            loop.call_soon_threadsafe(is_large.set)

    async def keep_room() -> None:
        await is_large.wait()
        async with make_room():
            await loop.create_future()  # until this task is cancelled

    keeping = asyncio.create_task(keep_room())
    try:
        yield weigh
    finally:
        keeping.cancel()
