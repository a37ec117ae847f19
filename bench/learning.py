"""Times a year of downtime for 500 NPCs and 1,000 careers of 25 years: python -m bench.learning

Both run as they do in the bot, on a real database file, while a player keeps rolling.
"""

import asyncio
import itertools
import tempfile
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from bot.cogs.calendar.actions import clock
from bot.cogs.campaigns.actions import campaigns
from bot.cogs.characters.actions import characters, crews
from bot.cogs.learning.actions import careers, downtime
from bot.cogs.learning.actions import settings as learning_settings
from bot.cogs.learning.gm_views import downtime as views
from bot.cogs.rolls.actions import rolls
from bot.core.play import Play
from bot.core.runtime.randomness import SystemDice
from bot.core.runtime.worker import WorkerProcess
from rules.learning.careers import Career
from rules.learning.settings import Rust
from storage.campaigns import server_place
from storage.store import Store
from storage.unit import Caller

GOAL_SECONDS = 2.0
GM, PLAYER, SERVER = 1, 2, 3
KINDS = [f"50 x DX {9 + n % 5}, IQ {9 + n // 3}, Masonry-12, Carpentry-13" for n in range(10)]
PLAN = "Masonry, 8 h, job\nSpear DX/A, 4 h, teacher"


class Timing(NamedTuple):
    name: str
    seconds: float
    slowest_roll: float  # of the /roll commands that ran meanwhile

    def __str__(self) -> str:
        verdict = "within" if self.seconds < GOAL_SECONDS else "OVER"
        return (
            f"{self.name}: {self.seconds:.2f} s ({verdict} {GOAL_SECONDS:g} s); "
            f"slowest /roll meanwhile {1000 * self.slowest_roll:.0f} ms"
        )


class Game:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.ids = itertools.count(1)

    async def do(self, action: Callable[[Play], Any], user: int = GM, run: Any = None) -> Any:
        caller = Caller(next(self.ids), user, SERVER, 4, (server_place(SERVER),), None, True)
        run = run or self.store.write
        return (await run(caller, lambda unit: Play(unit, SystemDice()).run(action))).result

    async def timed(self, name: str, work: Awaitable[Any]) -> Timing:
        started, slowest = time.perf_counter(), 0.0
        task = asyncio.ensure_future(work)
        while not task.done():
            asked = time.perf_counter()
            await self.do(lambda play: rolls.roll(play, "DX"), PLAYER)
            slowest = max(slowest, time.perf_counter() - asked)
            await asyncio.wait([task], timeout=0.05)
        task.result()
        return Timing(name, time.perf_counter() - started, slowest)


async def time_downtime(game: Game) -> list[Timing]:
    await game.do(lambda play: crews.new(play, "Town", "; ".join(KINDS)))
    key = (await game.do(lambda play: downtime.open_downtime(play, "1 year"))).downtime.key
    town = await game.do(lambda play: downtime.planner_named(play, "Town"))
    await game.do(lambda play: downtime.submit(play, key, town.key, PLAN, announced=True))
    terms = []

    def preview(play: Play) -> None:
        outlook = clock.preview_downtime(play, key)
        views.preview(outlook)
        terms.append(outlook.terms)

    def approve(play: Play) -> None:
        passed = clock.approve_downtime(play, key, terms[0])
        assert len(passed.progress) == 3 * 500
        views.report(passed)

    store, name = game.store, "A year of downtime for 500 NPCs"
    return [
        await game.timed(f"{name}, preview", game.do(preview, run=store.read)),
        await game.timed(f"{name}, approval", game.do(approve, run=store.write)),
    ]


async def time_careers(game: Game) -> list[Timing]:
    career = Career(years=25, apprenticeship=5, practice=1, technique_hours=1, idle=2)
    subject = careers.CareerOptions("Chairmaking DX/A", technique="Inlay-2/H")
    inquiry = await game.do(lambda play: careers.inquire(play, subject, career, 15, None))
    worker, job = WorkerProcess(), "bot.cogs.learning.charts:projection_with_chart"
    name = "1,000 careers of 25 years, with the chart"
    try:
        return [
            await game.timed(f"{name}, starting the worker", worker.run(job, inquiry)),
            await game.timed(f"{name}, worker running", worker.run(job, inquiry)),
        ]
    finally:
        await worker.close()


async def measure() -> list[Timing]:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(f"sqlite:///{folder}/bench.db")
        await store.open()
        try:
            game = Game(store)
            await game.do(lambda play: campaigns.start(play, "Bench", GM))
            await game.do(
                lambda play: learning_settings.change_settings(play, rust=Rust.ON, decay=True)
            )
            await game.do(lambda play: characters.set_stats(play, "Ada", "DX 12"), PLAYER)
            return [*await time_downtime(game), *await time_careers(game)]
        finally:
            await store.close()


def main() -> None:
    for timing in asyncio.run(measure()):
        print(timing)


if __name__ == "__main__":
    main()
