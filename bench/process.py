"""Speed and memory of the real process, beside the floor, on the loopback Discord."""

import asyncio
import contextlib
import sqlite3
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass

from bench.load import Load
from bot.runtime.memory import TRIM_SECONDS
from rules.research.topics import MAX_TOPICS
from tests.loopback import BotProcess, Discord, Server, Upload, until
from tests.loopback.process import ROOT
from tests.process.scenes import card_catches_up, seat

# The limits are raised and not turned off, so that what they cost is measured.
SETTINGS = {"USER_RATE": "100000", "SERVER_RATE": "100000", "BACKUPS_KEPT": "0"}
TURNS = 5  # the two sides take turns, so that a busy moment falls on both
HISTORY = 100_000


@dataclass
class Rig:
    bot: BotProcess
    servers: list[Server]
    floor: BotProcess
    floor_servers: list[Server]
    idle: float
    floor_idle: float

    async def race(self, actions: int, in_flight: int = 32) -> tuple[Load, Load]:
        ours, floors = Load(), Load()
        for _ in range(TURNS):
            await floors.work(self.floor, self.floor_servers, actions // TURNS, in_flight)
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


async def measure(scale: float) -> list[str]:
    """The tables. A scale under 1 makes every run shorter."""
    actions, many = int(10_000 * scale), int(50_000 * scale)
    async with rig_of(200) as rig:
        bot, warm = rig.bot, rig.bot.memory()
        speeds = {"200 servers, 32 in flight": await rig.race(actions)}
        taps = await Load().tap(bot, rig.servers[:32], actions // 2)
        speeds["The same, by tapping Work again"] = (taps, speeds["200 servers, 32 in flight"][1])
        memory = {"Warm, after 2,000 actions": warm}
        long_run = await Load().work(bot, rig.servers, many)
        speeds[f"The same, for {many:,} actions"] = (
            long_run,
            speeds["200 servers, 32 in flight"][1],
        )
        memory[f"After {many:,} more"] = bot.memory()
        chart = await rig.servers[0].gm.command("task odds", task="wall")
        assert chart.file.startswith(b"\x89PNG")
        memory["After a chart"] = bot.memory()
        history = await _history(rig, actions // 5)
        size = await _export_and_import(rig.servers[1])
        await asyncio.sleep(TRIM_SECONDS + 1)
        memory[f"After exporting and importing {size}"] = bot.memory()
        await _import_source(rig.servers[3])
        await asyncio.sleep(TRIM_SECONDS + 1)
        memory[f"After importing, exporting and copying a source of {MAX_TOPICS:,} topics"] = (
            bot.memory()
        )
        speeds["200 servers, 500 in flight"] = await rig.race(actions, in_flight=500)
        await card_catches_up(rig.servers[-1])
        idle = {"200": (rig.idle, rig.floor_idle)}
    async with rig_of(int(2500 * scale)) as rig:
        speeds[f"{len(rig.servers):,} servers, 32 in flight"] = await rig.race(actions)
        idle[f"{len(rig.servers):,}"] = (rig.idle, rig.floor_idle)
    return [*_tables(speeds, idle, memory, history)]


async def _history(rig: Rig, actions: int) -> tuple[Load, Load]:
    """Rolls one at a time, in a campaign with a long journal and in one with a short one."""
    old, new = rig.servers[1:3]
    with contextlib.closing(sqlite3.connect(rig.bot.folder / "spadework.db", timeout=60)) as file:
        file.execute(_LENGTHEN_JOURNAL, {"count": HISTORY, "channel": old.channel})
        file.execute("DELETE FROM journal WHERE channel_id = ?", [new.channel])
        file.commit()
    long, short = Load(), Load()
    for _ in range(TURNS):
        await long.work(rig.bot, [old], actions // TURNS, in_flight=1)
        await short.work(rig.bot, [new], actions // TURNS, in_flight=1)
    return long, short


_LENGTHEN_JOURNAL = """
WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :count)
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


def _tables(
    speeds: dict[str, tuple[Load, Load]],
    idle: dict[str, tuple[float, float]],
    memory: dict[str, float],
    history: tuple[Load, Load],
) -> Iterator[str]:
    yield table(
        "Speed",
        "`/work`|A second|The floor|Share|CPU ms each|Median ms|Slowest ms|Over 3 s|Card edits/s",
        [
            f"{name}|{ours.rate:,.0f}|{floor.rate:,.0f}|{ours.rate / floor.rate:.2f}|"
            f"{ours.cpu_ms:.2f}|{ours.percentile_ms(0.5):,.0f}|{ours.percentile_ms(1):,.0f}|"
            f"{ours.late}|{ours.card_edits / ours.seconds:.0f}"
            for name, (ours, floor) in speeds.items()
        ],
    )
    yield table(
        "Idle memory",
        "Servers|Spadework MiB|The floor MiB|Times the floor",
        [f"{n}|{ours:.1f}|{floor:.1f}|{ours / floor:.2f}" for n, (ours, floor) in idle.items()],
    )
    warm = next(iter(memory.values()))
    yield table(
        "Memory in use",
        "When|MiB|Over warm",
        [f"{when}|{size:.1f}|{size / warm - 1:+.1%}" for when, size in memory.items()],
    )
    long, short = (load.percentile_ms(0.5) for load in history)
    yield table(
        "A long history",
        f"Median `/work` with an empty journal|With {HISTORY:,} entries|Ratio",
        [f"{short:.2f} ms|{long:.2f} ms|{long / short:.2f}"],
    )


def table(title: str, heading: str, rows: Sequence[str]) -> str:
    rule = "|".join(["---"] * len(heading.split("|")))
    lines = (f"| {row.replace('|', ' | ')} |\n" for row in (heading, rule, *rows))
    return f"### {title}\n\n{''.join(lines)}"
