"""Showing how far a long action has got, in the private placeholder of its deferred reply."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

import discord

from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.interactions.context import reply_to

LOOK_EVERY = 0.25  # seconds
SHOW_EVERY = 1.5


class ProgressReport:
    """The action calls `note`, from its own thread. Await `stop` before showing the result."""

    def __init__(self, interaction: discord.Interaction, words: Callable[[int, int], str]) -> None:
        self._interaction, self._words = interaction, words
        self._reached: tuple[int, int] | None = None
        self._is_over = asyncio.Event()
        self._showing = asyncio.create_task(self._show())

    def note(self, done: int, whole: int) -> None:
        self._reached = done, whole

    async def stop(self) -> None:
        """An edit that is on its way is waited for, or it might replace the result."""
        self._is_over.set()
        await self._showing

    async def _show(self) -> None:
        while not self._is_over.is_set():
            pause = LOOK_EVERY
            if self._reached and reply_to(self._interaction).is_thinking:
                pause = SHOW_EVERY
                with contextlib.suppress(*NETWORK_ERRORS):
                    text = self._words(*self._reached)
                    await self._interaction.edit_original_response(content=text)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._is_over.wait(), pause)


@contextlib.asynccontextmanager
async def reporting(
    interaction: discord.Interaction, words: Callable[[int, int], str]
) -> AsyncIterator[ProgressReport]:
    report = ProgressReport(interaction, words)
    try:
        yield report
    finally:
        await report.stop()
