"""The real bot on a small host: its whole process tree is measured, and killed at the cap."""

import asyncio
import contextlib
import os
import resource
import signal
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from tests.loopback import BotProcess, Discord, Interaction, Person, Server, until
from tests.loopback.process import ROOT
from tests.process.scenes import seat

T = TypeVar("T")
CAP_MIB = 512
SAMPLE_SECONDS = 0.01
PAUSE_SECONDS = 0.02  # between the other server's rolls
PATIENCE = 600  # one huge action may wait for several others
SETTINGS = {"USER_RATE": "0", "SERVER_RATE": "0", "BACKUPS_KEPT": "0"}


class Cost(NamedTuple, Generic[T]):
    result: T
    cpu_seconds: float
    peak_mib: float
    slowest_roll: float  # in another server


@dataclass
class Stage:
    """A running bot, with a seated server whose player rolls while others do heavy things."""

    bot: BotProcess
    servers: list[Server]
    bystander: Person
    peak_mib: float = field(default=0, init=False)

    async def cost_of(self, work: Awaitable[T]) -> Cost[T]:
        """The CPU time includes that of the bystander's rolls."""
        self.peak_mib, cpu, slowest = 0, self.cpu_seconds(), 0.0
        task = asyncio.ensure_future(work)
        try:
            while not task.done():
                roll = await self.bystander.command("roll", check="12")
                slowest = max(slowest, time.monotonic() - roll.sent_at)
                await asyncio.wait([task], timeout=PAUSE_SECONDS)
        finally:
            task.cancel()
        return Cost(task.result(), self.cpu_seconds() - cpu, self.peak_mib, slowest)

    def cpu_seconds(self) -> float:
        """Of the whole tree, with the workers that have already exited."""
        ticks = sum(int(count) for stat in self._read("stat") for count in _times_in(stat))
        return ticks / os.sysconf("SC_CLK_TCK")

    async def enforce_cap(self) -> None:
        while True:
            pages = sum(int(statm.split()[1]) for statm in self._read("statm"))
            mib = pages * resource.getpagesize() / 2**20
            self.peak_mib = max(self.peak_mib, mib)
            if mib > CAP_MIB:
                self.kill()
                raise MemoryError(f"killed at {mib:.0f} MiB")
            await asyncio.sleep(SAMPLE_SECONDS)

    def kill(self, *, only_children: bool = False) -> None:
        for pid in list(_tree(self.bot.process.pid))[only_children:]:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    @contextlib.contextmanager
    def database(self) -> Iterator[sqlite3.Connection]:
        file = sqlite3.connect(self.bot.folder / "spadework.db", timeout=60)
        with contextlib.closing(file), file:
            yield file

    def _read(self, name: str) -> Iterator[str]:
        pids = list(_tree(self.bot.process.pid))
        for pid in pids:
            with contextlib.suppress(OSError):  # it has just exited
                # Until a new child runs its own program, it reports its parent's memory again.
                if pid == pids[0] or _command_of(pid) != _command_of(pids[0]):
                    yield Path(f"/proc/{pid}/{name}").read_text()


@contextlib.asynccontextmanager
async def stage_of(count: int, *, is_warm: bool = True) -> AsyncIterator[Stage]:
    """So many servers, each with a campaign, the character Murdock and the task "wall"."""
    with tempfile.TemporaryDirectory(dir=ROOT) as folder:  # /tmp may be in memory
        async with Discord() as discord:
            *servers, elsewhere = everyone = [discord.add_server() for _ in range(count + 1)]
            async with BotProcess(discord, folder, **SETTINGS) as bot, asyncio.TaskGroup() as jobs:
                stage = Stage(bot, servers, elsewhere.player)
                guard = jobs.create_task(stage.enforce_cap())
                for server in everyone:
                    await seat(server, skill="Masonry", setbacks="ignore")
                    # This ends after the task's first forecast, and leaves the worker warm.
                    await done(server.gm, "task odds", task="wall")
                if not is_warm:
                    stage.kill(only_children=True)
                    await until(lambda: len(list(_tree(bot.process.pid))) == 1)
                yield stage
                guard.cancel()
                stage.kill()
                assert "ERROR" not in bot.log, bot.log


async def done(person: Person, path: str, /, **options: Any) -> Interaction:
    """Send a command that must not be refused."""
    answer = await person.begin(path, **options).answer(PATIENCE)
    assert not is_refused(answer), f"/{path}: {answer.text}"
    return answer


async def tapped(offer: Interaction, label: str) -> Interaction:
    """Tap a button of an answer, and wait until it has stopped showing its progress."""
    tap: Interaction = await offer.person.begin_tap(offer.messages[-1], label).answer(PATIENCE)
    await until(lambda: not tap.text.startswith("⏳"), PATIENCE)
    assert not is_refused(tap), f"{label}: {tap.text}"
    return tap


def is_refused(answer: Interaction) -> bool:
    return bool(answer.text.startswith("⚠️"))


def _tree(pid: int) -> Iterator[int]:
    yield pid
    with contextlib.suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _tree(int(child))


def _command_of(pid: int) -> bytes:
    return Path(f"/proc/{pid}/cmdline").read_bytes()


def _times_in(stat: str) -> list[str]:
    return stat.rpartition(")")[2].split()[11:15]
