"""The heaviest things that a server can do within the stated limits. Each has once broken a goal.

A scene is given a seated server of its own.
"""

import asyncio
import contextlib
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import Any, NamedTuple

from bench import colony, large
from bench.capped import PATIENCE, done, tapped
from bench.every_command import suggestions
from rules.characters import MAX_CHARACTERS_A_PLAYER, MAX_NPCS, MAX_SKILLS
from storage.cast_size import MAX_CAST_STATS
from tests.loopback import Person, Server, Upload

doing: ContextVar[set[str]] = ContextVar("doing")  # so that a slow moment can name its causes


class Scale(NamedTuple):
    size: float  # of the campaigns, where 1 is the limits themselves
    length: float  # of what is repeated

    def things(self, count: int) -> int:
        return max(1, round(count * self.size))

    def times(self, count: int) -> int:
        return max(1, round(count * self.length))


@contextlib.contextmanager
def step(name: str) -> Iterator[None]:
    doing.get().add(name)
    try:
        yield
    finally:
        doing.get().discard(name)


async def town(server: Server, scale: Scale) -> None:
    with step("making 5,000 NPCs"):
        crews = await large.add_npcs(server, scale.things(MAX_NPCS - 10))
        await done(server.gm, "campaign learning", decay=True)
    await _award_undo_and_pass(server, crews, "1 year", "5,000 NPCs")
    with step("exporting 5,000 NPCs"):
        export = await done(server.gm, "campaign export")
    with step("importing and deleting them"):
        await done(server.gm, "campaign import", file=Upload("town.json.gz", export.file))
        await tapped(await done(server.gm, "campaign delete"), "Delete for good")


async def heroes(server: Server, scale: Scale) -> None:
    """A cast with the most stats that there can be, in the largest sheets."""
    with step("importing 25 sheets of 1,000 skills"):
        for number in range(scale.things(MAX_CHARACTERS_A_PLAYER - 1)):
            await _import_sheet(server.player, number)
    with step("40 rolls with them"):
        await done(server.player, "character use", name=large.word(0))
        await asyncio.gather(*(done(server.player, "roll", check="ST") for _ in range(40)))
        await suggestions(server.player, "roll", "check", "Art")
    with step("making NPCs of 1,000 skills"):
        room = MAX_CAST_STATS // MAX_SKILLS - MAX_CHARACTERS_A_PLAYER - 5
        crews = [f"Heroes {large.word(n)}" for n in range(scale.things(room // 10))]
        for number, crew in enumerate(crews, start=3):
            file = _largest_sheets(range(10 * number, 10 * number + 10))
            await done(server.gm, "character import", file=file, crew=crew)
    await _award_undo_and_pass(server, crews, "1 day", "NPCs of 1,000 skills")


async def leaver(server: Server, scale: Scale) -> None:
    leaving = Person(server, "leaver")
    await _import_sheet(leaving, 0)
    with step("1,200 changes to a sheet of 1,000 skills"):
        for number in range(scale.times(1_200)):
            await done(leaving, "character set", name=large.word(0), stats=f"ST {9 + number % 9}")
    with step("erasing that player"):
        asked = await tapped(await done(leaving, "privacy"), "Delete my data")
        await tapped(asked, "In this server")


async def library(server: Server, scale: Scale) -> None:
    with step("importing 7.6 MiB sources"):
        names = ("One", "Two", "Three")[: scale.things(3)]
        file = large.full_source()
        await asyncio.gather(*(done(server.gm, "source import", file=file, name=n) for n in names))
    with step("writing back a 9.3 MiB GCS file"):
        await done(server.player, "character import", file=large.largest_gcs_file())
        await done(server.gm, "award", points=1)
        assert (await done(server.player, "character export", file=large.largest_gcs_file())).file
    with step("refusing archives past the limits"):
        for file, limit in (large.endless_name(), "in one value"), (large.crowd(), "5,000 NPCs"):
            refusal = await server.gm.begin("campaign import", file=file).answer(PATIENCE)
            assert limit in refusal.text, refusal.text
    with step("a shift of 100 workers for 1,000 rounds, and its reveal"):
        await large.hire_hundred(server)
        await done(server.player, "lead", task="tower", rounds=1_000, character="Murdock")
        await done(server.gm, "task end", task="tower")
        await done(server.gm, "task reveal", task="tower")


async def builders(server: Server, scale: Scale) -> None:
    await colony.found(server, scale.things(colony.CREW), 1_000_000)
    with step("24 boards"):
        boards = [server.gm.begin("project board") for _ in range(scale.things(24))]
        await asyncio.gather(*(board.answer(PATIENCE) for board in boards))
    with step("seven years of 20 projects, while a player works"):
        passing = asyncio.create_task(colony.pass_time(server, f"{scale.times(7)} years"))
        while not passing.done():
            await done(server.player, "work", task="wall")
            await asyncio.wait([passing], timeout=1)
        passing.result()


SCENES = (town, heroes, leaver, library, builders)


async def _award_undo_and_pass(server: Server, crews: list[str], span: str, whom: str) -> None:
    with step(f"an award to {whom}"):
        await done(server.gm, "award", points=1, who=", ".join(crews))
    with step(f"undoing an award to {whom}"):
        await colony.undo(server)
    with step(f"{span} for {whom}"):
        await colony.pass_time(server, span)
    with step(f"undoing {span} for {whom}"):
        await colony.undo(server)


def _largest_sheets(numbers: Iterable[int]) -> Upload:
    sheets = (f"{large.word(number)}\n{large.LARGEST_SHEET}" for number in numbers)
    return Upload("sheets.txt", "\n\n".join(sheets).encode())


async def _import_sheet(player: Person, number: int) -> Any:
    answer = await done(player, "character import", file=_largest_sheets([number]))
    return await tapped(answer, "Someone new") if "Someone new" in str(answer.messages) else answer
