"""The load generator: keeps a fixed number of rolls in flight."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field
from typing import Any

from tests.loopback import BotProcess, Interaction, Server

DEADLINE = 3.0


@dataclass
class Load:
    seconds: float = 0
    cpu_seconds: float = 0
    card_edits: int = 0
    deferred: int = 0
    latencies: list[float] = field(default_factory=list)  # to the answer, not just to a deferral

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / len(self.latencies)

    @property
    def late(self) -> int:
        return sum(latency > DEADLINE for latency in self.latencies)

    def percentile_ms(self, share: float) -> float:
        return 1000 * sorted(self.latencies)[int(share * (len(self.latencies) - 1))]

    async def work(
        self, bot: BotProcess, servers: list[Server], actions: int, in_flight: int = 32
    ) -> "Load":
        """Add so many `/work` commands to this measurement."""
        turns = itertools.islice(itertools.cycle(servers), actions)

        async def play() -> None:
            for server in turns:
                self._note(await server.player.command("work", task="wall"))

        return await self._timed(bot, [play() for _ in range(in_flight)])

    async def tap(self, bot: BotProcess, servers: list[Server], actions: int) -> "Load":
        """Add so many taps on Work again, with one in flight in each server."""

        async def play(server: Server, answer: Interaction) -> None:
            for _ in range(actions // len(servers)):
                answer = await server.player.click(answer.messages[-1], "Work again")
                self._note(answer)

        first = await asyncio.gather(*(s.player.command("work", task="wall") for s in servers))
        return await self._timed(bot, list(map(play, servers, first)))

    async def _timed(self, bot: BotProcess, players: list[Any]) -> "Load":
        began, cpu, edits = time.monotonic(), bot.cpu_seconds(), bot.discord.calls["edit"]
        await asyncio.gather(*players)
        self.seconds += time.monotonic() - began
        self.cpu_seconds += bot.cpu_seconds() - cpu
        self.card_edits += bot.discord.calls["edit"] - edits
        return self

    def _note(self, answer: Interaction) -> None:
        self.latencies.append(time.monotonic() - answer.sent_at)
        if answer.deferred:
            self.deferred += 1
            return
        assert not answer.private, f"a refusal must not be counted as a roll: {answer.text}"
        # Remembering every reply would slow the rig down as it goes.
        discord = answer.person.discord
        del discord.interactions[answer.id]
        discord.channels[answer.channel].clear()
