"""Several servers do their heaviest things at once, and then type every command.

All the while a quiet server plays, and the whole process tree is held to the cap.
"""

import asyncio
import math
import time
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from bench import large, scenes
from bench.capped import PATIENCE, Stage, done, stage_of
from bench.costs import LONGEST_WAIT, TREE_MIB, Figure
from bench.every_command import Typist, commands_in
from bench.scenes import Scale
from tests.loopback import Person, Server, Upload, until
from tests.process.scenes import dms_of, secret_roll

SEED = 1
MORE_THAN_ALONE = 1.0  # seconds
RATE_LIMITED = 40
ROLL_PAUSE, LOOK_PAUSE = 0.05, 2.0


@dataclass
class Probe:
    """Something that the quiet server does again and again."""

    name: str
    do: Callable[[], Awaitable[Any]]
    pause: float = LOOK_PAUSE
    most: float | None = None  # seconds, if not those alone and `MORE_THAN_ALONE`
    alone: float = 0
    times: list[float] = field(default_factory=list)

    @property
    def limit(self) -> float:
        return self.most or self.alone + MORE_THAN_ALONE

    async def once(self) -> float:
        began = time.monotonic()
        await self.do()
        return time.monotonic() - began

    async def keep_on(self) -> None:
        while True:
            before = set(scenes.doing.get())
            self.times.append(seconds := await self.once())
            if seconds > self.limit and seconds == max(self.times):
                print(f"  {self.name}: {seconds:.2f} s during {_causes(before)}", flush=True)
            await asyncio.sleep(self.pause)

    def figure(self) -> Figure:
        times, late = sorted(self.times), sum(each > self.limit for each in self.times)
        found = (
            f"Slowest {times[-1]:.2f} s, median {times[len(times) // 2]:.2f}, alone "
            f"{self.alone:.2f}; {late:,} of {len(times):,} late"
        )
        return Figure(f"A quiet server's {self.name}", found, f"{self.limit:.2f} s", not late)


async def mix(scale: Scale, seconds: float | None) -> AsyncIterator[Figure]:
    """After so many seconds it stops, and says what was left unfinished."""
    large.make_files()
    scenes.doing.set(set())
    async with stage_of(len(scenes.SCENES) + 1, is_warm=False) as stage:
        probes = await _probes(stage.servers.pop(), stage.bystander)
        await _limit_recipients(stage)
        typists = [Typist(server, SEED + n) for n, server in enumerate(stage.servers)]
        began, cpu = time.monotonic(), stage.cpu_seconds()
        async with asyncio.TaskGroup() as jobs:
            watching = [jobs.create_task(probe.keep_on()) for probe in probes]
            watching.append(jobs.create_task(_name_peaks(stage)))
            pairs = zip(scenes.SCENES, typists, strict=True)
            busy = (_play(scene, typist, scale, seconds) for scene, typist in pairs)
            failures = list(filter(None, await asyncio.gather(*busy)))
            for task in watching:
                task.cancel()
        accepted = set().union(*(typist.accepted for typist in typists))
        commands = dict(commands_in(stage.bot.discord.commands))
        print(f"  Never accepted: {', '.join(sorted(commands.keys() - accepted))}")
        played = (
            f"{time.monotonic() - began:.0f} s, with {stage.cpu_seconds() - cpu:.0f} s of CPU. "
            f"Of {len(commands)} commands, {len(accepted)} were accepted at least once."
        )
        yield Figure("The mix", " ".join([played, *failures]), "All is played", not failures)
        peak = stage.peak_mib
        yield Figure("The process tree", f"{peak:.0f} MiB", f"{TREE_MIB} MiB", peak <= TREE_MIB)
        for probe in probes:
            yield probe.figure()


async def _play(
    scene: Callable[[Server, Scale], Awaitable[None]],
    typist: Typist,
    scale: Scale,
    seconds: float | None,
) -> str | None:
    """Gives what went wrong, so that the other servers play on."""
    began, part, allowed = time.monotonic(), "its scene", asyncio.timeout(seconds)
    try:
        async with allowed:
            await scene(typist.server, scale)
            print(f"  {scene.__name__}: played by {time.monotonic() - began:.0f} s", flush=True)
            part = "the commands"
            with scenes.step(f"every command in {scene.__name__}"):
                await typist.type_all(scale.size)
    except Exception as error:  # noqa: BLE001 - it is shown, and is in the table
        if allowed.expired():
            return f"Time ran out for `{scene.__name__}` in {part}."
        traceback.print_exc()
        return f"`{scene.__name__}` failed: {repr(error).replace('|', '/'):.200}"
    print(f"  {scene.__name__}: typed by {time.monotonic() - began:.0f} s", flush=True)
    return None


async def _probes(quiet: Server, roller: Person) -> list[Probe]:
    """The rolls are in a server of their own, or each recap would be longer than the last.

    The chart's time alone includes starting the worker, which a quiet bot has stopped.
    """

    async def chart() -> None:
        assert (await done(quiet.gm, "task odds", task="wall")).file.startswith(b"\x89PNG")

    async def secret() -> None:
        await (roll := secret_roll(quiet)).send()
        await until(lambda: dms_of(roll), PATIENCE)

    await done(quiet.gm, "project new", name="Mill", attribute="ST", points=500, crew="5 x ST 11")
    sheet = Upload("Murdock.txt", b"Murdock\nST 12, Masonry-14")
    probes = [
        Probe("roll", lambda: done(roller, "roll", check="12"), ROLL_PAUSE, LONGEST_WAIT),
        Probe("roster", lambda: done(quiet.gm, "roster")),
        Probe("recap", lambda: done(quiet.gm, "recap")),
        Probe("chart", chart, 3 * LOOK_PAUSE),
        Probe("secret, to its GM's DMs", secret, most=3),
        Probe("sheet import", lambda: done(quiet.player, "character import", file=sheet), 10, 10),
    ]
    for probe in probes:
        probe.alone = await probe.once()
    return probes


async def _limit_recipients(stage: Stage) -> None:
    """Each busy server gets more GMs, whose DMs Discord puts off for the whole run."""
    dms = []
    for number in range(RATE_LIMITED):
        server = stage.servers[number % len(stage.servers)]
        await done(server.gm, "campaign gm", user=(helper := Person(server, "helper")))
        dms.append(str(helper.dm))
    path = f"/channels/({'|'.join(dms)})/messages"
    stage.bot.discord.fail("POST", path, 429, times=math.inf, body={"retry_after": 18})


async def _name_peaks(stage: Stage) -> None:
    named: float = TREE_MIB
    while True:
        before = set(scenes.doing.get())
        await asyncio.sleep(0.5)
        if stage.peak_mib > named:
            named = stage.peak_mib
            print(f"  {named:.0f} MiB during {_causes(before)}", flush=True)


def _causes(earlier: set[str]) -> str:
    return "; ".join(sorted(earlier | scenes.doing.get()))
