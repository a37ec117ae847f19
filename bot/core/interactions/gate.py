"""Who is let in: nobody faster than the stated rates, and nobody once the bot is stopping."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from bot.runtime.config import Settings
from rules.errors import Refusal

BURST_SECONDS = 10
SECONDS_TO_LEAVE = 2
CROWD = 4  # interactions at once
STOPPING = "I am restarting, and nothing was changed. Try again in a minute."


class Allowance:
    """Lets each key act `rate` times a second, with BURST_SECONDS' worth in hand."""

    def __init__(self, rate: float) -> None:
        self.rate = rate
        self._paid_up_at: dict[int, float] = {}  # the least recently active first

    def take(self, key: int) -> bool:
        if not self.rate:
            return True
        now, owing = time.monotonic(), self._paid_up_at
        while owing and owing[oldest := next(iter(owing))] <= now:
            del owing[oldest]
        paid_up_at = max(owing.get(key, now), now)
        if paid_up_at - now >= BURST_SECONDS:
            return False
        owing.pop(key, None)
        owing[key] = paid_up_at + 1 / self.rate
        return True


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._users = Allowance(settings.user_rate)
        self._servers = Allowance(settings.server_rate)
        # Autocomplete comes with every key pressed, and must not use up someone's rolls.
        self.typing = Allowance(settings.user_rate * 2)
        self._inside: set[asyncio.Task[Any]] = set()
        self._closed = False
        self._empty = asyncio.Event()

    @property
    def is_crowded(self) -> bool:
        return len(self._inside) > CROWD

    async def admit(
        self, user_id: int, guild_id: int | None, is_gm: Callable[[], Awaitable[bool | None]]
    ) -> None:
        if self._closed:
            raise Refusal(STOPPING)
        # In this order, one person's flood cannot use up their server's allowance.
        if not self._users.take(user_id):
            raise Refusal(_too_fast("You are", self._users))
        if guild_id and not self._servers.take(guild_id) and not await is_gm():
            raise Refusal(_too_fast("This server is", self._servers))

    @contextlib.contextmanager
    def occupied(self) -> Iterator[None]:
        task = asyncio.current_task()
        if task is None or task in self._inside:
            yield
            return
        self._inside.add(task)
        self._empty.clear()
        try:
            yield
        finally:
            self._inside.remove(task)
            if not self._inside:
                self._empty.set()

    async def close(self, patience: float) -> None:
        """Turn newcomers away, and wait for those inside to have their answers.

        Any that are left are cancelled while the database is still open, to store their posts.
        """
        self._closed = True
        await self._wait_until_empty(patience)
        for task in self._inside:
            task.cancel()
        await self._wait_until_empty(SECONDS_TO_LEAVE)

    async def _wait_until_empty(self, patience: float) -> None:
        if self._inside:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._empty.wait(), patience)


def _too_fast(who: str, allowance: Allowance) -> str:
    return (
        f"{who} sending more than {allowance.rate:g} commands a second, so nothing was done. "
        "Wait a moment, then try again."
    )
