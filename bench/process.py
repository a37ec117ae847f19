"""Speed and memory of the real process, beside the floor, on the loopback Discord."""

import asyncio
import contextlib
import sqlite3
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bench.load import Load
from bot.terminal.run import TIDY_SECONDS
from rules.research.topics import MAX_TOPICS
from tests.loopback import BotProcess, Discord, Server, Upload, until
from tests.loopback.process import ROOT
from tests.process.scenes import card_catches_up, seat

# The limits are raised and not turned off, so that what they cost is measured.
SETTINGS = {"USER_RATE": "100000", "SERVER_RATE": "100000", "BACKUPS_KEPT": "0"}
TURNS = 5  # the two sides take turns, so that a busy moment falls on both
HISTORY = 100_000


class Table(NamedTuple):
    heading: str  # its cells, like those of a row, are parted by bars

    def holding(self, rows: Sequence[str]) -> str:
        rule = "|".join(["---"] * len(self.heading.split("|")))
        lines = (f"| {row.replace('|', ' | ')} |\n" for row in (self.heading, rule, *rows))
        return "".join(lines)


Row = tuple[Table, str]
SPEED = Table(
    "`/work`|A second|The floor|Share|CPU ms each|The floor's|Median ms|Slowest ms|Over 3 s|"
    "Card edits/s",
)
IDLE = Table("Idle memory, with servers|Spadework MiB|The floor MiB|Times the floor")
IN_USE = Table("Memory in use|MiB|Over warm")
LONG_HISTORY = Table(f"Median `/work` with an empty journal|With {HISTORY:,} entries|Ratio")


@dataclass
class Rig:
    bot: BotProcess
    servers: list[Server]
    floor: BotProcess
    floor_servers: list[Server]
    idle: float
    floor_idle: float

    async def race_of_taps(self, actions: int) -> tuple[Load, Load]:
        """The floor still answers a command, which is less work than a tap."""
        ours, floors = Load(), Load()
        for _ in range(TURNS):
            await floors.work(self.floor, self.floor_servers, actions // TURNS)
            await ours.tap(self.bot, self.servers[:32], actions // TURNS)
        return ours, floors

    async def race(
        self, actions: int, in_flight: int = 32, floor_share: float = 1
    ) -> tuple[Load, Load]:
        ours, floors, floors_turn = Load(), Load(), int(actions * floor_share) // TURNS
        for _ in range(TURNS):
            await floors.work(self.floor, self.floor_servers, floors_turn, in_flight)
            await ours.work(self.bot, self.servers, actions // TURNS, in_flight)
        return ours, floors


@contextlib.asynccontextmanager
async def rig_of(count: int) -> AsyncIterator[Rig]:
    async with contextlib.AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir=ROOT))  # /tmp may be in memory
        ours, theirs = [await stack.enter_async_context(Discord()) for _ in range(2)]
        servers, floor_servers = ([d.add_server() for _ in range(count)] for d in (ours, theirs))
        async with BotProcess(ours, folder, CARD_PAUSE="0", **SETTINGS) as setting_up:
            for first in range(0, count, 50):
                await asyncio.gather(*map(_seat, servers[first : first + 50]))
            await until(lambda: all(len(server.gm.dms) > 1 for server in servers))
            await setting_up.stop()
        floor = BotProcess(theirs, folder, (sys.executable, "-m", "bench.floor"))
        await stack.enter_async_context(floor)
        bot = await stack.enter_async_context(BotProcess(ours, folder, **SETTINGS))
        await until(lambda: "Ready" in bot.log)
        rig = Rig(bot, servers, floor, floor_servers, bot.memory(), floor.memory())
        await rig.race(2000)  # to warm both
        yield rig
        assert "ERROR" not in bot.log, bot.log


async def _seat(server: Server) -> None:
    await seat(server, skill="Masonry", setbacks="ignore")


async def work(actions: int = 8_000) -> AsyncIterator[Row]:
    async with rig_of(200) as rig:
        yield _idle(rig)
        yield _speed("200 servers, 32 in flight", *await rig.race(actions))
        yield _speed("The same, by tapping Work again", *await rig.race_of_taps(actions))
        yield _speed("200 servers, 500 in flight", *await rig.race(actions, in_flight=500))
        await card_catches_up(rig.servers[-1])


async def servers(scale: float) -> AsyncIterator[Row]:
    async with rig_of(int(2500 * scale)) as rig:
        yield _idle(rig)
        race = await rig.race(int(5_000 * scale))
        yield _speed(f"{len(rig.servers):,} servers, 32 in flight", *race)


async def endurance(scale: float) -> AsyncIterator[Row]:
    many = int(50_000 * scale)
    async with rig_of(200) as rig:
        warm = rig.bot.memory()

        def memory(when: str) -> Row:
            size = rig.bot.memory()
            return IN_USE, f"{when}|{size:.1f}|{size / warm - 1:+.1%}"

        yield memory("Warm, after 2,000 actions")
        yield _speed(f"200 servers, for {many:,} actions", *await rig.race(many, floor_share=0.1))
        yield memory(f"After {many:,} more")
        chart = await rig.servers[0].gm.command("task odds", task="wall")
        assert chart.file.startswith(b"\x89PNG")
        yield memory("After a chart")
        long, short = (load.percentile_ms(0.5) for load in await _history(rig, many // 100))
        yield LONG_HISTORY, f"{short:.2f} ms|{long:.2f} ms|{long / short:.2f}"
        size = await _export_and_import(rig.servers[1])
        await asyncio.sleep(TIDY_SECONDS + 1)
        yield memory(f"After exporting and importing {size}")
        await _import_source(rig.servers[3])
        await asyncio.sleep(TIDY_SECONDS + 1)
        yield memory(f"After importing, exporting and copying a source of {MAX_TOPICS:,} topics")


async def _history(rig: Rig, actions: int) -> tuple[Load, Load]:
    """Rolls one at a time, in a campaign with a long journal and in one with a short one."""
    old, new = rig.servers[1:3]
    with contextlib.closing(sqlite3.connect(rig.bot.folder / "spadework.db", timeout=60)) as file:
        for first in range(1, HISTORY, _COPIES_AT_ONCE):
            numbers = {"first": first, "last": first + _COPIES_AT_ONCE - 1}
            file.execute(_LENGTHEN_JOURNAL, {"channel": old.channel, **numbers})
            file.commit()
            await asyncio.sleep(0.2)  # the bot writes too, and waits only so long
        file.execute("DELETE FROM journal WHERE channel_id = ?", [new.channel])
        file.commit()
    long, short = Load(), Load()
    for _ in range(TURNS):
        await long.work(rig.bot, [old], actions // TURNS, in_flight=1)
        await short.work(rig.bot, [new], actions // TURNS, in_flight=1)
    return long, short


_COPIES_AT_ONCE = 5000
_LENGTHEN_JOURNAL = """
WITH RECURSIVE copies(n) AS (SELECT :first UNION ALL SELECT n + 1 FROM copies WHERE n < :last)
INSERT INTO journal (campaign_id, id, once, user_id, channel_id, audience, subject, events,
                     touched, earlier, undone)
SELECT campaign_id, n, n, user_id, channel_id, audience, subject, events, touched, earlier, undone
FROM copies, (SELECT * FROM journal WHERE channel_id = :channel ORDER BY position DESC LIMIT 1)
"""


async def _export_and_import(server: Server) -> str:
    export = await server.gm.command("campaign export")
    imported = await server.gm.command("campaign import", file=Upload("campaign.gz", export.file))
    assert "Imported" in imported.text, imported.text
    return imported.text.partition(" and ")[2].partition(".")[0]


async def _import_source(server: Server) -> None:
    topics = ", ".join(f'topic{n} (History) "The answer to {n}."' for n in range(MAX_TOPICS))
    block = f"Base time: 4h; Knows: History-14; Topics: {topics}"
    imported = await server.gm.command("source import", file=Upload("Vast.txt", block.encode()))
    assert imported.text.startswith("Vast"), imported.text
    export = await server.gm.command("source export", name="Vast")
    copy = await server.gm.command("source import", file=Upload("v.json", export.file), name="Copy")
    assert copy.text.startswith("Copy"), copy.text


def _speed(name: str, ours: Load, floor: Load) -> Row:
    return SPEED, (
        f"{name}|{ours.rate:,.0f}|{floor.rate:,.0f}|{ours.rate / floor.rate:.2f}|"
        f"{ours.cpu_ms:.2f}|{floor.cpu_ms:.2f}|{ours.percentile_ms(0.5):,.0f}|"
        f"{ours.percentile_ms(1):,.0f}|{ours.late}|{ours.card_edits / ours.seconds:.0f}"
    )


def _idle(rig: Rig) -> Row:
    ours, floor = rig.idle, rig.floor_idle
    return IDLE, f"{len(rig.servers):,}|{ours:.1f}|{floor:.1f}|{ours / floor:.2f}"
