"""What large campaigns cost, on a host of 512 MiB. Each case gives rows of one table."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, NamedTuple

from bench import large
from bench.capped import Stage, done, stage_of
from bench.every_command import suggestions
from bench.load import Load
from bot.cogs.journal.actions.undo import MAX_REACH
from rules.characters import MAX_NPCS
from tests.loopback import BotProcess, Server, until

TREE_MIB = 384
LONGEST_WAIT = 0.25
TURNS = 3


class Figure(NamedTuple):
    case: str
    found: str
    goal: str
    is_met: bool

    def __str__(self) -> str:
        return f"{self.case}|{self.found}|{self.goal}|{'Yes' if self.is_met else '**No**'}"


async def _compared(
    case: str, stage: Stage, step: Callable[[Server], Awaitable[Any]], most: float, times: int = 60
) -> Figure:
    """The CPU time of a step in the first server, which is large, against that in the second."""
    spent = [0.0, 0.0]
    for server in stage.servers:
        await step(server)
    for _ in range(TURNS):
        for side, server in enumerate(stage.servers):
            before = stage.cpu_seconds()
            for _ in range(times):
                await step(server)
            spent[side] += 1000 * (stage.cpu_seconds() - before) / (TURNS * times)
    big, small = spent
    found = f"{big / small:.1f} times: {big:.1f} ms of CPU against {small:.1f}"
    return Figure(case, found, f"{most:g} times", big <= most * small)


async def names() -> AsyncIterator[Figure]:
    def keystroke(typed: str) -> Callable[[Server], Awaitable[Any]]:
        return lambda server: suggestions(server.gm, "roll", "character", typed, check="ST")

    def roll(server: Server) -> Awaitable[Any]:
        return done(server.gm, "roll", check="Masonry", character="Town A 50")

    async with stage_of(2) as stage:
        for server, count in zip(stage.servers, (MAX_NPCS, 50), strict=True):
            await large.add_npcs(server, count)
        for name, step in {
            "A keystroke in `character:`": keystroke("to"),
            "A keystroke that matches nobody": keystroke("zed"),
            "A GM's roll for an NPC": roll,
        }.items():
            yield await _compared(f"{name}, 5,000 NPCs against 50", stage, step, 3)


async def disk() -> AsyncIterator[Figure]:
    """The pages in use grow by so much for each action, once it is past undo's reach."""
    async with stage_of(1) as stage:
        (site,) = stage.servers
        await large.hire_hundred(site)

        async def roll(times: int) -> int:
            await Load().work(stage.bot, [site], times)
            return await _bytes_after_upkeep(stage)

        start = await roll(2 * MAX_REACH)
        rolled = await roll(2_000)
        for _ in range(100):
            await done(site.player, "lead", task="tower", rounds=1)
        each_roll = (rolled - start) / 2_000
        each_round = (await roll(MAX_REACH + 1) - rolled - (MAX_REACH + 1) * each_roll) / 100
    for case, size, most in (("a roll", each_roll, 1), ("a round of 100 workers", each_round, 10)):
        yield Figure(f"Disk for {case}", f"{size / 1000:.2f} KB", f"{most} KB", size <= 1000 * most)


async def clutter() -> AsyncIterator[Figure]:
    async with stage_of(2) as stage:
        for server in stage.servers:
            await done(server.gm, "task new", name="gate", attribute="ST", points=500)
            await done(server.player, "work", task="gate")
            await done(server.gm, "task end", task="gate")
        old, new = stage.servers

        async def work(server: Server) -> float:
            return (await Load().work(stage.bot, [server], 300, in_flight=1)).cpu_ms

        await work(new)
        before = min([await work(new) for _ in range(TURNS)])  # mail can slow every server
        large.copy_records(stage, old, "tasks", "%over%", 10_000)
        large.add_undelivered(stage, old, 10_000)
        after = min([await work(old) for _ in range(TURNS)])
        found = f"{after / before:.1f} times: {after:.1f} ms of CPU against {before:.1f}"
        case = "`/work` with 10,000 ended tasks and undelivered secrets"
        yield Figure(case, found, "1.5 times", after <= 1.5 * before)


async def _bytes_after_upkeep(stage: Stage) -> int:
    """A bot compacts its journals when it starts, and then every hour."""
    bot: BotProcess = stage.bot
    await bot.stop()
    earlier = bot.log.count("Compacted")
    await bot.start()
    await until(lambda: bot.log.count("Compacted") > earlier)
    with stage.database() as file:
        pages, free, size = (
            file.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return int((pages - free) * size)
