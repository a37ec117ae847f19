"""What the calendar costs: 20 projects and 500 NPCs, on the real process."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from typing import Any, NamedTuple

from bench import large
from bench.capped import PATIENCE, Stage, done, stage_of
from bench.colony_kills import approval_of
from bench.costs import LONGEST_WAIT, TREE_MIB, Figure
from tests.loopback import Interaction, Server, until

PROJECTS, CREW = 20, 25
SHEET = "ST 11, IQ 11, Masonry-12, Carpentry-12, Leadership-12"
YEAR_SECONDS, WEEK_SECONDS, BOARD_SECONDS, ROSTER_SECONDS = 10, 1, 5, 1
NEARLY_LINEAR = 1.25


class Timed(NamedTuple):
    seconds: float
    cpu_seconds: float
    slowest_roll: float
    shows_progress: bool = False

    def __str__(self) -> str:
        return (
            f"{self.seconds:.2f} s; {self.cpu_seconds:.2f} s of CPU; "
            f"others wait {self.slowest_roll:.2f} s"
        )

    def within(self, case: str, seconds: float) -> Figure:
        is_met = self.seconds <= seconds and self.slowest_roll <= LONGEST_WAIT
        return Figure(case, str(self), f"{seconds} s; {LONGEST_WAIT} s", is_met)


async def _found(server: Server, crew: int, points: int) -> None:
    """Every project is rolled by the hour and led, which is the most work for the calendar."""
    for number in range(PROJECTS):
        name = f"Crew {chr(ord('A') + number)}"
        await done(server.gm, "crew new", name=name, members=f"{crew} x {SHEET}")
        await done(
            server.gm, "project new", name=f"Work of {name}", skill="Masonry", attribute="ST",
            points=points, interval="hour", crew=name, leader=f"{name} 1", setbacks="mild",
        )  # fmt: skip


async def _passed(stage: Stage, server: Server, span: str) -> Timed:
    """The preview and its approval together. It is undone, so that each span starts alike."""
    shown: set[str] = set()

    async def watch(tap: Interaction) -> None:
        while "takes it all back" not in tap.text:
            assert not tap.text.startswith("⚠️"), tap.text
            shown.add(tap.text[:1])
            await asyncio.sleep(0.005)

    async def advance() -> None:
        tap = approval_of(await done(server.gm, "campaign time", advance=span))
        await tap.send()
        await asyncio.wait_for(watch(tap), PATIENCE)

    started = time.monotonic()
    cost = await stage.cost_of(advance())
    timed = Timed(time.monotonic() - started, cost.cpu_seconds, cost.slowest_roll, "⏳" in shown)
    undone = await done(server.gm, "undo")
    assert "Undone" in undone.text, undone.text
    return timed


def _linear(case: str, large: Timed, small: Timed, times: int) -> Figure:
    ratio, most = large.cpu_seconds / small.cpu_seconds, times * NEARLY_LINEAR
    found = f"{ratio:.1f} times: {large.cpu_seconds:.2f} s of CPU against {small.cpu_seconds:.2f}"
    return Figure(case, found, f"{most:g} times", ratio <= most)


async def calendar() -> AsyncIterator[Figure]:
    async with stage_of(2) as stage:
        town, city = stage.servers
        await _found(town, CREW, 1_000_000)
        await _found(city, 4 * CREW, 1_000_000)
        await _passed(stage, town, "1 day")  # to warm it
        week = await _passed(stage, town, "1 week")
        yield week.within("A week of 20 projects and 500 NPCs, with its preview", WEEK_SECONDS)
        year = await _passed(stage, town, "1 year")
        yield year.within("A year of the same", YEAR_SECONDS)
        years = await _passed(stage, town, "4 years")
        yield _linear("Four years, against one", years, year, 4)
        shown = "shown" if years.shows_progress else "not shown"
        yield Figure("Progress during four years", shown, "shown", years.shows_progress)
        crowd = await _passed(stage, city, "1 year")
        yield _linear("A year of 2,000 NPCs, against 500", crowd, year, 4)


async def board() -> AsyncIterator[Figure]:
    """The board of a large colony, and what if some of its people move."""
    async with stage_of(1) as stage:
        (town,) = stage.servers
        await _found(town, CREW, 5_000)

        async def drawn(command: str, **options: Any) -> None:
            answer = await done(town.gm, command, **options)
            await until(lambda: any(each["attachments"] for each in answer.messages))

        cold, mib = await _timed(stage, drawn("project board"))
        yield cold.within(
            "The board of 20 projects and 500 NPCs, starting the worker", BOARD_SECONDS
        )
        yield Figure("Memory for that board", f"{mib:.0f} MiB", f"{TREE_MIB} MiB", mib <= TREE_MIB)
        move = {"who": "Crew A", "count": 8, "from": "Work of Crew A", "to": "Work of Crew B"}
        supposed, _ = await _timed(stage, drawn("roster", what_if=True, **move))
        yield supposed.within("What if eight of them move", BOARD_SECONDS)
        await large.add_npcs(town, large.NPCS - PROJECTS * CREW)
        roster, _ = await _timed(stage, done(town.gm, "roster"))
        yield roster.within("The roster of 5,000 NPCs", ROSTER_SECONDS)


async def _timed(stage: Stage, work: Awaitable[Any]) -> tuple[Timed, float]:
    """Also gives the peak memory of the bot and its worker, in MiB."""
    started = time.monotonic()
    cost = await stage.cost_of(work)
    return Timed(time.monotonic() - started, cost.cpu_seconds, cost.slowest_roll), cost.peak_mib


CASES = (calendar, board)
