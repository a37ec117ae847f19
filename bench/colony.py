"""What the calendar costs: 20 projects and 500 NPCs, on the real process."""

import time
from collections.abc import AsyncIterator
from typing import NamedTuple

from bench.capped import Stage, done, stage_of, tapped
from bench.costs import LONGEST_WAIT, Figure
from tests.loopback import Server
from tests.process.scenes import labels_of

PROJECTS, CREW = 20, 25
SHEET = "ST 11, IQ 11, Masonry-12, Carpentry-12, Leadership-12"
YEAR_SECONDS, WEEK_SECONDS = 10, 1
NEARLY_LINEAR = 1.25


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


async def found(server: Server, crew: int, points: int) -> None:
    """Every project is rolled by the hour and led, which is the most work for the calendar."""
    for number in range(PROJECTS):
        name = f"Crew {chr(ord('A') + number)}"
        await done(server.gm, "crew new", name=name, members=f"{crew} x {SHEET}")
        await done(
            server.gm, "project new", name=f"Work of {name}", skill="Masonry", attribute="ST",
            points=points, interval="hour", crew=name, leader=f"{name} 1", setbacks="mild",
        )  # fmt: skip


async def pass_time(server: Server, span: str) -> None:
    """With nothing at stake, there is no preview to approve."""
    preview = await done(server.gm, "campaign time", advance=span)
    for label in {"Approve", "Let the time pass"}.intersection(labels_of(preview.messages[-1])):
        await tapped(preview, label)


async def undo(server: Server) -> None:
    undone = await done(server.gm, "undo")
    assert "Undone" in undone.text, undone.text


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


async def calendar() -> AsyncIterator[Figure]:
    async with stage_of(2) as stage:
        town, city = stage.servers
        await found(town, CREW, 1_000_000)
        await found(city, 4 * CREW, 1_000_000)
        await passed(stage, town, "1 day")  # to warm it
        week = await passed(stage, town, "1 week")
        yield week.within("A week of 20 projects and 500 NPCs, with its preview", WEEK_SECONDS)
        year = await passed(stage, town, "1 year")
        yield year.within("A year of the same", YEAR_SECONDS)
        years = await passed(stage, town, "4 years")
        yield _linear("Four years, against one", years, year, 4)
        crowd = await passed(stage, city, "1 year")
        yield _linear("A year of 2,000 NPCs, against 500", crowd, year, 4)
