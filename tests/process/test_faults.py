"""Things going wrong around the real process."""

import asyncio
import math
import resource
import sqlite3
import sys

import pytest

from bench.kills import kill_under_load
from tests import postgres
from tests.loopback import Person, until
from tests.loopback.payloads import text_of
from tests.process.scenes import card_catches_up, dms_of, export, seat, secret_roll


@pytest.fixture
async def bot(start, server):
    bot = await start()
    await seat(server)
    return bot


def work(server):
    return server.player.command("work", task="wall")


async def rounds(server):
    return (await export(server))["tasks"][0]["rounds"]


async def test_kill_9_under_load_loses_nothing_and_doubles_nothing(discord, start):
    discord.add_server()
    discord.add_server()  # for the calendar
    tally = await kill_under_load(start, discord.servers, kills=3)
    assert tally.sent > tally.answered > 0
    assert tally.secrets
    assert tally.weeks_approved > 3
    assert tally.weeks_kept  # whose goods and ledger were audited


async def test_a_dropped_gateway_is_resumed_or_rejoined(discord, server, bot):
    discord.gateway.drop()
    assert "Murdock" in (await work(server)).text  # which was sent while it was away
    assert (discord.gateway.logins, discord.gateway.resumes) == (1, 1)
    discord.gateway.drop(resumable=False)
    await until(lambda: discord.gateway.logins == 2)
    await work(server)
    assert await rounds(server) == 2
    assert discord.calls["sync"] == 1


async def test_429_and_5xx_delay_replies_and_dms_but_double_nothing(discord, server, bot):
    dm = f"/channels/{server.gm.dm}/messages$"
    await card_catches_up(server)
    secrets = []
    for status, after_effect in [(429, False), (502, False), (500, True)]:
        faults = [
            discord.fail("POST", path, status, after_effect=after_effect)
            for path in ("/callback", dm)
        ]
        assert "Murdock" in (await work(server)).text
        secrets.append(await secret_roll(server).answer())
        await until(lambda: all(fault.hits for fault in faults))  # noqa: B023
    discord.fail("POST", dm, 503, after_effect=True)  # this one, discord.py does not retry
    secrets.append(await secret_roll(server).answer())
    await until(lambda: discord.calls["repeated_post"] and discord.calls["history"])
    assert [len(dms_of(secret)) for secret in secrets] == [1, 1, 1, 1]
    assert await rounds(server) == 3
    assert sum("progress" in text_of(post) for post in server.posts) == 3


async def test_a_roll_whose_reply_came_too_late_is_posted_all_the_same(discord, server, bot):
    discord.deadline = 0
    await work(server)
    discord.deadline = math.inf
    await until(lambda: [post for post in server.posts if "Murdock" in text_of(post)])
    assert await rounds(server) == 1


async def test_one_gms_stuck_dm_holds_up_no_other(discord, server, start):
    other = discord.add_server()
    await start()
    await seat(server)
    await seat(other)
    await card_catches_up(server)
    stuck = discord.fail("POST", f"/channels/{server.gm.dm}/", 500, times=math.inf)
    await secret_roll(server).answer()
    await until(lambda: stuck.hits)
    prompt = await secret_roll(other).answer()
    await until(lambda: dms_of(prompt))
    assert stuck.hits < 5  # discord.py is still trying


@pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit")
async def test_a_full_disk_refuses_rolls_and_play_goes_on_once_there_is_room(
    server, start, tmp_path
):
    bot = await start(DATABASE_URL=f"sqlite:///{tmp_path}/bot.db")
    wal = tmp_path / "bot.db-wal"
    await until(lambda: "Ready" in bot.log and not wal.stat().st_size)  # upkeep has emptied it
    await seat(server)
    pid, unlimited = bot.process.pid, resource.RLIM_INFINITY
    full = wal.stat().st_size + 100_000
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (full, unlimited))
    answers = [await work(server) for _ in range(20)]
    assert answers[-1].private
    assert "tell the host" in answers[-1].text
    assert "wall" in (await server.gm.command("gm")).text  # reading still works
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    answers.append(await work(server))
    assert await rounds(server) == sum("Murdock" in answer.text for answer in answers) > 0
    await card_catches_up(server)


async def test_a_locked_database_is_waited_for_and_then_owned_up_to(server, start, tmp_path):
    await start(DATABASE_URL=f"sqlite:///{tmp_path}/bot.db")
    await seat(server)
    await card_catches_up(server)
    intruder = sqlite3.connect(tmp_path / "bot.db", isolation_level=None, timeout=60)
    intruder.execute("BEGIN IMMEDIATE")
    refused = await work(server)
    assert refused.deferred
    assert refused.private
    assert "tell the host" in refused.text
    waiting = server.player.begin("work", task="wall")
    await waiting.send()
    await until(lambda: waiting.deferred)
    intruder.close()
    await until(lambda: "Murdock" in waiting.text)
    assert not waiting.private
    assert await rounds(server) == 1


async def test_a_deleted_card_is_sent_afresh(discord, server, bot):
    await work(server)
    card = await card_catches_up(server)
    del discord.channels[server.gm.dm][card["id"]]
    await work(server)
    assert (await card_catches_up(server))["id"] != card["id"]


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (403, 50013)])
async def test_a_post_to_a_deleted_or_forbidden_channel_waits_for_the_gm(
    discord, server, bot, status, code
):
    await work(server)
    card = await card_catches_up(server)
    refusal = discord.fail(
        "POST", f"/channels/{server.channel}/", status, code=code, times=math.inf
    )
    await server.gm.click(card, "Pause")
    await until(lambda: refusal.hits)

    async def is_waiting():
        return "wall" in (await server.gm.command("inbox")).text

    await until(is_waiting)
    assert refusal.hits == 1  # refusals count towards a ban, so none is tried again


async def test_a_flood_is_refused_and_starves_nobody(discord, server, start):
    quiet = discord.add_server()
    await start(USER_RATE="0.5", SERVER_RATE="1")
    await seat(server)
    await seat(quiet)
    flood = await asyncio.gather(*(work(server) for _ in range(200)))
    refused = [each for each in flood if "more than 0.5 commands a second" in each.text]
    assert len(refused) > 150
    assert all(each.private for each in refused)
    mob = [Person(server, "mob").command("roll", check="10") for _ in range(100)]
    answers = await asyncio.gather(*mob, server.gm.command("roll", check="10"), work(quiet))
    assert sum("This server is sending" in each.text for each in answers) > 50
    assert not any("⚠️" in each.text for each in answers[-2:])
    assert await rounds(server) == len(flood) - len(refused)


@postgres.needed
async def test_play_goes_on_after_postgresql_drops_every_connection(server, bot):
    name = bot.env["DATABASE_URL"].partition("search_path=")[2].partition("&")[0]
    await card_catches_up(server)
    assert await postgres.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        f"WHERE application_name = '{name}'"
    )
    assert "Murdock" in (await work(server)).text
    assert await rounds(server) == 1
