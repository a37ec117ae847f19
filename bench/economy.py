"""What the clock costs with 20 projects, 30 goods and 500 NPCs, in the bot and simulated."""

import asyncio
import resource
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bench.capped import Stage, done, stage_of
from bench.colony import CREW, PROJECTS, SHEET, pass_time, undo
from bench.costs import LONGEST_WAIT, Figure
from tests.loopback import Server
from tests.process.scenes import export

WEEK_SECONDS, YEAR_SECONDS, BOARD_SECONDS, SIMULATED_SECONDS = 1, 5, 5, 90
NEARLY_LINEAR = 1.25
RAW, MADE, FOOD = (
    [f"{kind} {letter}" for letter in "ABCDEFGHIJ"] for kind in ("ore", "tools", "meals")
)
STOCK = ", ".join(f"200 {good}" for good in (*RAW, *MADE, *FOOD))


class Timed(NamedTuple):
    seconds: float
    cpu_seconds: float
    slowest_roll: float

    def __str__(self) -> str:
        return (
            f"{self.seconds:.2f} s; {self.cpu_seconds:.2f} s of CPU; "
            f"others wait {self.slowest_roll:.2f} s"
        )

    def within(self, case: str, seconds: float) -> Figure:
        is_met = self.seconds <= seconds and self.slowest_roll <= LONGEST_WAIT
        return Figure(case, str(self), f"{seconds} s; {LONGEST_WAIT} s", is_met)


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


async def _found(server: Server, crew: int = CREW) -> None:
    await done(server.gm, "stores", change=STOCK)
    for name, project, upkeep in _crews():
        await done(server.gm, "crew new", name=name, members=f"{crew} x {SHEET}")
        await done(server.gm, "project new", name=f"Work of {name}", setbacks="mild", **project)
        await done(server.gm, "upkeep", who=name, **upkeep)


async def passed(stage: Stage, server: Server, span: str) -> Timed:
    """The preview and its approval together. It is undone, so that each span starts alike."""
    started = time.monotonic()
    cost = await stage.cost_of(pass_time(server, span))
    timed = Timed(time.monotonic() - started, cost.cpu_seconds, cost.slowest_roll)
    await undo(server)
    return timed


def _linear(case: str, large: Timed, small: Timed, times: int) -> Figure:
    ratio, most = large.cpu_seconds / small.cpu_seconds, times * NEARLY_LINEAR
    told = f"{ratio:.1f} times: {large.cpu_seconds:.2f} s of CPU against {small.cpu_seconds:.2f}"
    return Figure(case, told, f"{most:g} times", ratio <= most)


async def _ledger_after(server: Server, span: str) -> tuple[int, int]:
    """How many batches have been made, and how many lines the ledger has."""
    await pass_time(server, span)
    campaign = await export(server)
    await undo(server)
    batches = sum(task["batches"] for task in campaign["tasks"])
    return batches, sum(len(page["lines"]) for page in campaign["ledger_pages"])


async def _ledger(server: Server) -> Figure:
    (few, short), (many, long) = [await _ledger_after(server, f"1 {s}") for s in ("week", "year")]
    told = f"{long} lines for {many:,} batches, against {short} for {few:,}"
    return Figure("The ledger after a year, against a week", told, "As many lines", long <= short)


async def in_the_bot() -> AsyncIterator[Figure]:
    async with stage_of(2) as stage:
        town, city = stage.servers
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
        yield await _ledger(town)
        yield _linear("Four years, against one", await passed(stage, town, "4 years"), year, 4)
        await _found(city, 4 * CREW)
        crowd = await passed(stage, city, "1 year")
        yield _linear("A year of 2,000 NPCs, against 500", crowd, year, 4)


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
