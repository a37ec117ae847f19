"""Delivery mends itself. These tests share one real process, and each has servers of its own."""

import asyncio
import math
from types import SimpleNamespace

import pytest
import pytest_asyncio

from tests import postgres
from tests.loopback import CUT, HANG, BotProcess, Discord, Upload, until
from tests.loopback.payloads import BOT_PERMISSIONS, text_of
from tests.process.scenes import (
    QUICK,
    card_catches_up,
    dms_of,
    labels_of,
    posts_of,
    seat,
    secret_roll,
    spadework,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")

SCALE = 0.15  # silence is given up on after 1.2 s, and a lease lasts 9 s
SEND_MESSAGES, EMBED_LINKS = 1 << 11, 1 << 14
SHEET = Upload("sheet.txt", b"Hilda\nST 12 [20]; DX 10 [0]; IQ 11 [20]; HT 12 [20]\n")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outages")
    url = postgres.new_database() if postgres.SERVER else f"sqlite:///{folder}/bot.db"
    async with Discord() as discord:
        unused = [discord.add_server() for _ in range(30)]
        settings = QUICK | {"DATABASE_URL": url, "WAIT_SCALE": str(SCALE)}
        async with BotProcess(discord, folder, **settings) as bot:
            yield SimpleNamespace(discord=discord, bot=bot, unused=unused)
            gateway = discord.gateway
            assert (gateway.logins, gateway.resumes) == (1, 0), "A deadline cut the gateway"
            assert "Traceback" not in bot.log


@pytest.fixture
def discord(running):
    yield running.discord
    running.discord.faults.clear()
    running.discord.honour_nonces = True
    print(running.bot.log[-2000:])  # noqa: T201 - shown if the test fails


@pytest.fixture
def server(running):
    return running.unused.pop()


@pytest.fixture
def other(running):
    return running.unused.pop()


async def seated(*servers):
    for server in servers:
        await seat(server)
        await card_catches_up(server)


async def mail_is_through(server):
    """A person's letters go in turn, so this one follows any that was in hand."""
    last = await secret_roll(server).answer()
    await until(lambda: dms_of(last))


async def nudged(person):
    """Act until the bot owns up to mail that failed, and give that message."""
    rolls = []

    async def nudge():
        rolls.append(await person.command("roll", check="10"))
        await asyncio.sleep(0.2)
        messages = (each for roll in rolls for each in roll.messages)
        return next((each for each in messages if "Try again" in labels_of(each)), None)

    return await until(nudge)


async def test_all_mail_arrives_once_after_a_global_rate_limit_longer_than_a_lease(
    discord, server, other
):
    await seated(server, other)
    discord.honour_nonces = False
    wait = {"global": True, "retry_after": 65 * SCALE}
    limit = discord.fail("POST", f"/channels/{server.gm.dm}/", 429, body=wait)
    secrets = [await secret_roll(server).answer()]
    await until(lambda: limit.hits)
    secrets += [await secret_roll(each).answer() for each in (server, other)]
    assert "Murdock" in (await other.player.command("work", task="wall")).text
    await card_catches_up(other)
    await mail_is_through(server)
    await mail_is_through(other)
    assert [len(dms_of(secret)) for secret in secrets] == [1, 1, 1]


async def test_a_long_outage_delays_a_secret_and_a_card_but_loses_neither(running, discord, server):
    await seated(server)
    dms = f"/channels/{server.gm.dm}/"
    outage = [discord.fail(m, dms, 503, times=math.inf) for m in ("POST", "GET", "PATCH")]
    secret = await secret_roll(server).answer()
    await server.player.command("work", task="wall")
    await until(lambda: outage[0].hits + outage[1].hits >= 3 and outage[2].hits >= 3)
    assert "Murdock" in (await server.gm.command("inbox")).text
    bot = running.bot
    status, printed = await spadework(
        discord, bot.folder, "doctor", DATABASE_URL=bot.env["DATABASE_URL"]
    )
    assert status == 1
    assert "FAULT Mail: A backlog of 2 undelivered messages" in printed
    for fault in outage:
        fault.end()
    await until(lambda: dms_of(secret))
    await server.player.command("work", task="wall")
    await card_catches_up(server)
    assert len(dms_of(secret)) == 1
    assert "No messages" in (await server.gm.command("inbox")).text


@pytest.mark.parametrize("how", [CUT, HANG])
async def test_a_dm_that_went_unacknowledged_is_not_repeated_even_if_its_nonce_is_forgotten(
    discord, server, how
):
    await seated(server)
    discord.honour_nonces = False
    searches = discord.calls["history"]
    discord.fail("POST", f"/channels/{server.gm.dm}/", how, after_effect=True)
    secret = await secret_roll(server).answer()
    await until(lambda: discord.calls["history"] > searches)
    await mail_is_through(server)
    assert len(dms_of(secret)) == 1


@pytest.mark.parametrize(
    ("how", "after_effect", "can_ask"),
    [
        (HANG, False, True),
        (HANG, True, True),
        (CUT, False, True),
        (CUT, True, True),
        (CUT, True, False),
    ],
)
async def test_a_roll_whose_callback_hangs_or_is_cut_is_shown_once(
    discord, server, how, after_effect, can_ask
):
    await seated(server)
    roll = server.player.begin("work", task="wall")
    callback = f"/{roll.id}/callback"
    discord.fail("POST", callback, how, after_effect=after_effect)
    discord.fail("POST", callback, how, times=math.inf)
    if not can_ask:
        discord.fail("GET", f"/{roll.id}/messages/", CUT, times=math.inf)
    await roll.send()
    await until(lambda: posts_of(roll))
    await asyncio.sleep(4 if how == HANG else 1)  # time for a second post, if one were coming
    await mail_is_through(server)
    assert len(posts_of(roll)) == 1


async def test_a_late_post_that_is_cut_off_is_not_posted_again(discord, server):
    await seated(server)
    roll = server.player.begin("work", task="wall")
    discord.fail("POST", f"/{roll.id}/callback", 404, code=10062, times=math.inf)
    discord.fail("POST", f"/channels/{server.channel}/", CUT, after_effect=True)
    discord.fail("GET", f"/channels/{server.channel}/", 403, code=50001, times=math.inf)
    repeats = discord.calls["repeated_post"]
    await roll.send()
    await until(lambda: discord.calls["repeated_post"] > repeats)
    assert len(posts_of(roll)) == 1


async def test_stalled_downloads_are_refused_and_hold_up_no_other_server(discord, server, other):
    await seated(server, other)
    imports = [server.player.begin("character import", file=SHEET) for _ in range(3)]
    for each in imports:
        (file_id,) = each.data["resolved"]["attachments"]
        discord.fail("GET", f"/cdn/{file_id}", HANG, times=math.inf)
    stalled = asyncio.gather(*(each.answer() for each in imports))
    await until(lambda: any(fault.hits for fault in discord.faults))
    assert "Hilda" in (await other.player.command("character import", file=SHEET)).text
    assert all("Attach it again" in each.text for each in await stalled)


async def test_a_request_to_open_a_dm_that_hangs_is_given_up_and_tried_again(
    discord, server, other
):
    hung = discord.fail("POST", "/users/@me/channels", HANG, times=2)
    assert "Discord is not answering" in (await server.gm.command("campaign start")).text
    await server.player.command("character set", name="Murdock", stats="ST 12")
    secret = await secret_roll(server).answer()
    await until(lambda: hung.hits == 2)
    await seated(other)
    await until(lambda: dms_of(secret))


async def test_a_card_in_an_archived_thread_is_posted_afresh(discord, server):
    await seated(server)
    await server.gm.command("group new", skill="Masonry", name="Shore up")
    (old,) = await until(lambda: [post for post in server.posts if "Shore up" in text_of(post)])
    discord.fail("PATCH", f"/messages/{old['id']}", 400, code=50083, times=math.inf)
    await server.player.command("group join")
    await until(lambda: old not in server.posts)
    (card,) = [post for post in server.posts if "Shore up" in text_of(post) and post["components"]]
    assert "Murdock" in text_of(card)


async def test_a_missing_permission_is_named_and_the_card_follows_once_it_is_given(discord, server):
    server.bot_permissions &= ~(SEND_MESSAGES | EMBED_LINKS)
    refusal = discord.fail("POST", f"/channels/{server.channel}/", 403, code=50013, times=math.inf)
    lack = "lack Send Messages and Embed Links"
    assert lack in (await server.gm.command("campaign start")).text
    assert lack in (await server.gm.command("campaign bind", name="Tavern")).text
    made = await server.gm.command("group new", skill="Masonry", name="Shore up")
    await until(lambda: lack in made.text)
    assert made.private
    nudge = await nudged(server.gm)
    assert "Read it" not in labels_of(nudge)
    assert "Send Messages" in text_of(nudge)
    assert "could not show a card" in (await server.gm.command("inbox")).text
    refusal.end()
    server.bot_permissions = BOT_PERMISSIONS
    await server.gm.click(nudge, "Try again")
    await until(lambda: [post for post in server.posts if "Shore up" in text_of(post)])


@pytest.mark.parametrize(
    ("code", "advice"), [(50278, "invite me again"), (20026, "as spam"), (50007, "Privacy")]
)
async def test_a_refused_dm_gets_advice_by_its_code_and_a_line_in_the_log(
    running, discord, server, code, advice
):
    refusal = discord.fail("POST", f"/channels/{server.gm.dm}/", 403, code=code, times=math.inf)
    started = await server.gm.command("campaign start")
    await server.player.command("character set", name="Murdock", stats="ST 12")
    await secret_roll(server).answer()
    nudge = await nudged(server.gm)
    for text in (started.text, text_of(nudge)):
        assert advice in text
        assert ("Privacy" in text) == (code == 50007)
    assert "Murdock" in (await server.gm.click(nudge, "Read it")).text
    assert running.bot.log.count(f"code {code}") == refusal.hits == 2


async def test_a_file_is_uploaded_only_after_deferring(server):
    await server.gm.command("campaign start")
    exported = await server.gm.command("campaign export")
    assert exported.deferred
    assert exported.private
    assert len(exported.file) < 100_000
