"""Ten thousand deadlines: while they wait, and when an outage has made them all late at once."""

import asyncio
import contextlib
import os
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path
from unittest import mock

from bench.capped import done
from bench.costs import LONGEST_WAIT, Figure
from bench.process import SETTINGS
from rules.spans import DAY
from tests.loopback import BotProcess, Discord, clock, until

SERVERS, CALLS_EACH = 100, 100
WATCHED_SECONDS = 30
DISCORDS_LIMIT = 50
_COPY = """
INSERT INTO records (campaign_id, kind, key, shelf, body, alarm_at)
SELECT campaign_id, kind, key || :end, shelf, json_set(body, '$.key', key || :end), alarm_at
FROM records WHERE kind IN ('calls', 'waits') AND key NOT LIKE '%.%'
"""


async def deadlines() -> AsyncIterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        database, ahead = Path(folder, "bot.db"), {"LOOPBACK_CLOCK": f"{folder}/clock"}
        settings = SETTINGS | ahead | {"DATABASE_URL": f"sqlite:///{database}"}
        with mock.patch.dict(os.environ, ahead):
            async with Discord() as discord:
                async for figure in _measure(discord, folder, database, settings):
                    yield figure


async def _measure(
    discord: Discord, folder: str, database: Path, settings: dict[str, str]
) -> AsyncIterator[Figure]:
    other, *servers = (discord.add_server() for _ in range(SERVERS + 1))
    async with BotProcess(discord, folder, clock.COMMAND, **settings) as bot:
        for server in (other, *servers):
            await done(server.gm, "campaign start")
            await done(server.player, "character set", name="Murdock", stats="DX 12")
        for server in servers:
            await done(server.gm, "ask", check="DX", due="48h")
        await until(lambda: all(len(server.posts) > 1 for server in servers))
        few = await _idle_cpu(bot)
        with contextlib.closing(sqlite3.connect(database)) as copying, copying:
            copying.executemany(_COPY, [{"end": f".{n}"} for n in range(1, CALLS_EACH)])
        many = await _idle_cpu(bot)
        await bot.stop()
    yield Figure(
        f"Idle for {WATCHED_SECONDS} s with 10,000 deadlines waiting, against 100",
        f"{many:.2f} s of CPU against {few:.2f}",
        "0.02 s more",
        many <= few + 0.021,
    )
    clock.put_forward(7 * DAY)
    async with BotProcess(discord, folder, clock.COMMAND, **settings):
        discord.limited_at.clear()
        await until(lambda: len(discord.limited_at) > DISCORDS_LIMIT)
        waits, end = [], time.monotonic() + WATCHED_SECONDS
        while time.monotonic() < end:
            waits.append((await done(other.player, "roll", check="DX")).latency)
            await asyncio.sleep(0.1)
    busiest = max(Counter(map(int, discord.limited_at)).values())
    yield Figure(
        "All of them late after an outage",
        f"{busiest} requests in the busiest second; others wait {max(waits):.2f} s",
        f"{DISCORDS_LIMIT}; {LONGEST_WAIT} s",
        busiest <= DISCORDS_LIMIT and max(waits) <= LONGEST_WAIT,
    )


async def _idle_cpu(bot: BotProcess) -> float:
    await asyncio.sleep(3)
    before = bot.cpu_seconds()
    await asyncio.sleep(WATCHED_SECONDS)
    return float(bot.cpu_seconds() - before)
