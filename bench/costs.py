"""What large campaigns cost, on a host of 512 MiB. Each case gives rows of one table."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, NamedTuple

from bench import large
from bench.capped import PATIENCE, Cost, Stage, done, stage_of
from bench.load import Load
from bot.cogs.journal.actions.undo import MAX_REACH
from tests.loopback import BotProcess, Interaction, Server, Upload, payloads, until
from tests.loopback.people import AUTOCOMPLETE, COMPONENT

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


def _heavy(case: str, cost: Cost[Any]) -> Figure:
    return Figure(
        case,
        f"{cost.peak_mib:.0f} MiB; others wait {cost.slowest_roll:.2f} s; "
        f"{cost.cpu_seconds:.1f} s of CPU",
        f"{TREE_MIB} MiB; {LONGEST_WAIT} s",
        cost.peak_mib <= TREE_MIB and cost.slowest_roll <= LONGEST_WAIT,
    )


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
        def send(server: Server) -> Awaitable[Any]:
            typing = server.gm.begin("roll", check="ST", character=typed)
            typing.kind = AUTOCOMPLETE
            typing.data["options"][-1]["focused"] = True
            return typing.answer()

        return send

    def roll(server: Server) -> Awaitable[Any]:
        return done(server.gm, "roll", check="Masonry", character="Town A 50")

    async with stage_of(2) as stage:
        for server, count in zip(stage.servers, (large.NPCS, 50), strict=True):
            await large.add_npcs(server, count)
        for name, step in {
            "A keystroke in `character:`": keystroke("to"),
            "A keystroke that matches nobody": keystroke("zed"),
            "A GM's roll for an NPC": roll,
        }.items():
            yield await _compared(f"{name}, 5,000 NPCs against 50", stage, step, 3)


async def uploads() -> AsyncIterator[Figure]:
    async with stage_of(8) as stage:
        file = large.full_source()
        imports = [done(server.gm, "source import", file=file) for server in stage.servers]
        cost = await stage.cost_of(asyncio.gather(_chart(stage.servers[0]), *imports))
        yield _heavy("Eight 7.6 MiB `/source import`s at once, and a chart", cost)


async def year() -> AsyncIterator[Figure]:
    async with stage_of(3) as stage:
        town, *others = stage.servers
        await large.add_npcs(town, large.NPCS)
        await done(town.gm, "campaign learning", decay=True)
        preview = await stage.cost_of(done(town.gm, "campaign time", advance="1 year"))
        yield _heavy("A year's `/campaign time` preview for 5,000 NPCs with decay", preview)
        file = large.full_source()
        meanwhile = [_chart(others[0]), *(done(s.gm, "source import", file=file) for s in others)]
        approval = await stage.cost_of(asyncio.gather(_approve(preview.result), *meanwhile))
        yield _heavy("Approving it, during two such imports and a chart", approval)


async def archives() -> AsyncIterator[Figure]:
    async with stage_of(2) as stage:
        library, town = stage.servers
        await large.add_npcs(town, large.NPCS)
        for name in ("One", "Two", "Three"):
            await done(library.gm, "source import", file=large.full_source(), name=name)
        await _chart(library)
        for what, server in {"5,000 NPCs": town, "3 full sources": library}.items():
            export = await stage.cost_of(done(server.gm, "campaign export"))
            yield _heavy(f"Exporting {what}", export)
            file = Upload("campaign.json.gz", export.result.file)
            back = await stage.cost_of(done(server.gm, "campaign import", file=file))
            yield _heavy("Importing them", back)
            asked = await done(server.gm, "campaign delete")
            deleting = server.gm.click(asked.messages[-1], "Delete for good")
            yield _heavy("Deleting that copy", await stage.cost_of(deleting))
        large.copy_records(stage, library, "source_topics", "%", 13)
        refusal = await stage.cost_of(library.gm.command("campaign export"))
        assert "too large" in refusal.result.text, refusal.result.text
        yield _heavy("Refusing to export 42 full sources", refusal)


async def shift() -> AsyncIterator[Figure]:
    async with stage_of(1) as stage:
        (site,) = stage.servers
        await _hire_hundred(site)
        leading = done(site.player, "lead", task="tower", rounds=1_000)
        yield _heavy("A shift of 100 workers for 1,000 rounds", await stage.cost_of(leading))
        await done(site.gm, "task end", task="tower")
        revealing = done(site.gm, "task reveal", task="tower")
        yield _heavy("Revealing that task", await stage.cost_of(revealing))


async def disk() -> AsyncIterator[Figure]:
    """The pages in use grow by so much for each action, once it is past undo's reach."""
    async with stage_of(1) as stage:
        (site,) = stage.servers
        await _hire_hundred(site)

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


CASES = (names, uploads, year, archives, shift, disk, clutter)


async def _chart(server: Server) -> None:
    assert (await done(server.gm, "task odds", task="wall")).file.startswith(b"\x89PNG")


async def _approve(preview: Interaction) -> None:
    message = preview.messages[-1]
    button = next(part for part in payloads.parts(message["components"]) if part["type"] == 2)
    data = {"component_type": 2, "custom_id": button["custom_id"]}
    tap = await Interaction(preview.person, COMPONENT, data, message).answer(PATIENCE)
    await until(lambda: "⏳" not in tap.text, PATIENCE)
    assert not tap.text.startswith("⚠️"), tap.text


async def _hire_hundred(server: Server) -> None:
    await done(server.player, "character set", name="Murdock", stats="Leadership-14")
    task = {"skill": "Masonry", "attribute": "ST", "points": 1_000_000, "setbacks": "ignore"}
    await done(server.gm, "task new", name="tower", crew="100 x Masonry-12 ST 11", **task)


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
