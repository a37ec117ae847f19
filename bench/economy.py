"""What goods cost: 20 projects, 30 goods and 500 NPCs, in the bot and in `spadework simulate`."""

import asyncio
import resource
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

from bench.capped import done, stage_of
from bench.colony import CREW, PROJECTS, SHEET, WEEK_SECONDS, Timed, passed
from bench.costs import Figure
from tests.loopback import Server

YEAR_SECONDS, BOARD_SECONDS, SIMULATED_SECONDS = 5, 5, 90
RAW, MADE, FOOD = (
    [f"{kind} {letter}" for letter in "ABCDEFGHIJ"] for kind in ("ore", "tools", "meals")
)
STOCK = ", ".join(f"200 {good}" for good in (*RAW, *MADE, *FOOD))


def _crews() -> Iterator[tuple[str, dict[str, Any], dict[str, str]]]:
    """Each crew's project and upkeep. Half use the others' yield, and often stall for it."""
    for number in range(PROJECTS):
        name, at = f"Crew {chr(ord('A') + number)}", number // 2
        goods = {"uses": f"4 {RAW[at]}", "yields": f"1 {MADE[at]}"}
        goods = goods if number % 2 else {"yields": f"3 {RAW[at]}, 50 {FOOD[at]}"}
        work = {"skill": "Masonry", "attribute": "ST", "points": 200, "interval": "hour"}
        project = work | goods | {"repeat": "forever", "crew": name, "leader": f"{name} 1"}
        yield name, project, {"uses": f"1 {FOOD[at]}", "short": "hungry -1"}


def as_file() -> str:
    def listing(fields: dict[str, Any]) -> str:
        return "\n".join(f"- {name}: {value}" for name, value in fields.items())

    sections = ["# Town", "## Stores", STOCK.replace("200", "\n- 200").replace(",", "")]
    for name, project, upkeep in _crews():
        sections += [
            f"## Project: Work of {name}",
            listing(project | {"leader": f"Head of {name}"}),
        ]
        sections += [f"## Upkeep: {name}", listing(upkeep), f"## NPC: Head of {name}", SHEET]
        sections += [f"## Crew: {name}", f"- Head of {name}\n- {CREW - 1} x {SHEET}"]
    return "\n\n".join(sections)


async def _found(server: Server) -> None:
    await done(server.gm, "stores", change=STOCK)
    for name, project, upkeep in _crews():
        await done(server.gm, "crew new", name=name, members=f"{CREW} x {SHEET}")
        await done(server.gm, "project new", name=f"Work of {name}", setbacks="mild", **project)
        await done(server.gm, "upkeep", who=name, **upkeep)


async def in_the_bot() -> AsyncIterator[Figure]:
    async with stage_of(1) as stage:
        (town,) = stage.servers
        await _found(town)
        await passed(stage, town, "1 day")  # to warm it
        week = await passed(stage, town, "1 week")
        yield week.within("A week of 20 projects, 30 goods and 500 NPCs, previewed", WEEK_SECONDS)
        year = await passed(stage, town, "1 year")
        yield year.within("A year of the same", YEAR_SECONDS)
        started = time.monotonic()
        cost = await stage.cost_of(done(town.gm, "project board"))
        board = Timed(time.monotonic() - started, cost.cpu_seconds, cost.slowest_roll)
        yield board.within("Their board, with the goods", BOARD_SECONDS)


async def simulated() -> AsyncIterator[Figure]:
    def cpu_seconds() -> float:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return used.ru_utime + used.ru_stime

    with tempfile.TemporaryDirectory() as folder:
        path, before = Path(folder) / "town.md", cpu_seconds()
        await asyncio.to_thread(path.write_text, as_file())
        arguments = "-m", "bot", "simulate", path, "--for", "25 years", "--seed", "1"
        process = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, stdout=asyncio.subprocess.DEVNULL
        )
        assert await process.wait() == 0
    spent = cpu_seconds() - before
    told, most = f"{spent:.1f} s of CPU", f"{SIMULATED_SECONDS} s"
    yield Figure("25 years of the same, simulated", told, most, spent <= SIMULATED_SECONDS)
