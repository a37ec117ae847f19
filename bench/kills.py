"""Kills the real bot at random moments under load, then checks that nothing was lost or doubled.

`make kills` does it 200 times. The tests do it a few times.
"""

import argparse
import asyncio
import contextlib
import random
import re
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bench.colony_kills import Colony
from rules.stored.versions import decode
from rules.tasks.task import Task
from storage.engine import Database
from storage.schema import journal, records
from tests.loopback import BotProcess, Discord, Interaction, Server, until
from tests.process.scenes import QUICK, card_catches_up, dms_of, seat, secret_roll

IN_FLIGHT = 32
SECRET_EVERY = 10


@dataclass
class Tally:
    sent: int
    answered: int
    kept: int
    secrets: int
    weeks_approved: int
    weeks_kept: int


async def kill_under_load(
    start: Callable[[], Awaitable[BotProcess]], servers: list[Server], kills: int, seed: int = 0
) -> Tally:
    """The last of the servers runs its calendar, and the others work and roll."""
    chance, servers, colony = random.Random(seed), servers[:-1], Colony(servers[-1])
    bot = await start()
    await colony.found()
    for server in servers:
        await seat(server)
    sent: list[Interaction] = []
    for _ in range(kills):
        unanswered = [each for each in sent[-2 * IN_FLIGHT :] if not each.answered.is_set()]
        for again in unanswered[::2]:  # whether or not it was saved, it must count just once
            again.latency = None
            await again.answer()
        already, approved = len(sent), len(colony.approvals)
        players = [asyncio.create_task(_play(servers, sent, chance)) for _ in range(IN_FLIGHT)]
        players.append(asyncio.create_task(colony.run()))
        await until(lambda: len(colony.approvals) > approved)  # noqa: B023
        await until(lambda: len(sent) > already + IN_FLIGHT)  # noqa: B023
        await asyncio.sleep(chance.uniform(0, 0.3))
        await bot.kill()
        for player in players:
            player.cancel()
        bot = await start()
    return await _audit(bot, servers, sent, colony)


async def _play(servers: list[Server], sent: list[Interaction], chance: random.Random) -> None:
    while True:
        server = chance.choice(servers)
        is_secret = len(sent) % SECRET_EVERY == 0
        sent.append(secret_roll(server) if is_secret else server.player.begin("work", task="wall"))
        await sent[-1].answer()


async def _audit(
    bot: BotProcess, servers: list[Server], sent: list[Interaction], colony: Colony
) -> Tally:
    async with contextlib.aclosing(Database(bot.env["DATABASE_URL"])) as database:
        entries = await database.read(lambda c: c.execute(journal.select()).all())
        walls = records.select().where(records.c.kind == Task.stored_as)
        tasks = [
            decode(Task, row.body) for row in await database.read(lambda c: c.execute(walls).all())
        ]
    kept = Counter(entry.id for entry in entries)
    answered = [each for each in sent if each.answered.is_set()]
    assert all(kept[each.id] == 1 for each in answered), "an answered action was lost"
    saved = [each for each in sent if kept[each.id]]
    for server in servers:
        ours = [each for each in saved if each.person.server is server]
        (wall,) = (task for task in tasks if task.channel_id == server.channel)
        assert wall.rounds == sum(each.data["name"] == "work" for each in ours), "lost or doubled"
        await card_catches_up(server)  # which also fails if there are two cards
        rolls = [each.id for each in ours if each.data["name"] == "work"]
        await until(partial(_are_all_posted, server, rolls), patience=120)
    secrets = [each for each in sent if each.data["name"] == "roll"]
    for secret in secrets:
        if kept[secret.id]:  # on PostgreSQL, a dead process's mail waits out its lease
            await until(partial(dms_of, secret), patience=120)
        assert len(dms_of(secret)) == kept[secret.id], "a secret was doubled or made up"
    weeks = len(colony.approvals), await colony.audit(kept)
    return Tally(
        len(sent), len(answered), len(saved), sum(kept[each.id] for each in secrets), *weeks
    )


def _are_all_posted(server: Server, rolls: list[int]) -> bool:
    """A post's buttons name its roll."""
    controls = (server.discord.first_controls.get(post["id"], "") for post in server.posts)
    named = (set(re.findall(r"\d{17,20}", each)) for each in controls)
    posts = Counter(int(number) for numbers in named for number in numbers)
    assert all(posts[roll] <= 1 for roll in rolls), "a roll was posted twice"
    return all(posts[roll] for roll in rolls)


async def main(kills: int, database_url: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, contextlib.AsyncExitStack() as running:
            servers = [discord.add_server() for _ in range(20)]
            settings = QUICK | {"DATABASE_URL": database_url or f"sqlite:///{folder}/kills.db"}

            def start() -> Awaitable[BotProcess]:
                return running.enter_async_context(BotProcess(discord, folder, **settings))

            tally = await kill_under_load(start, servers, kills)
    print(
        f"{kills} kills: {tally.sent:,} actions sent, {tally.answered:,} answered and "
        f"{tally.kept:,} saved. None was lost or doubled, and all {tally.secrets:,} saved "
        f"secrets arrived once. Of {tally.weeks_approved:,} weeks approved on a calendar, "
        f"{tally.weeks_kept:,} were saved whole, with their goods, and the rest not at all."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=200)
    parser.add_argument("--database", help="the address of an empty, throwaway PostgreSQL")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.kills, arguments.database))
