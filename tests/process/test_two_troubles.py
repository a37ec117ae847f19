"""Two troubles at once, or a restart in the middle of one. Each test has a process of its own."""

import asyncio
import math
from functools import partial

import pytest

from tests.loopback import CUT, HANG, until
from tests.loopback.payloads import text_of
from tests.process.scenes import (
    card_catches_up,
    dms_of,
    dms_with,
    posts_of,
    seat,
    secret_roll,
    undo,
)

SCALE = {"WAIT_SCALE": "0.15"}


async def roll_too_late(discord, server):
    """A roll whose callback is refused, so that it has to be posted in the channel."""
    roll = server.player.begin("work", task="wall")
    discord.fail("POST", f"/{roll.id}/callback", 404, code=10062, times=math.inf)
    await roll.send()
    return roll


async def test_mail_and_a_roll_that_wait_out_a_rate_limit_survive_a_restart(discord, server, start):
    bot = await start(**SCALE)
    await seat(server)
    await card_catches_up(server)
    discord.honour_nonces = False
    wait = {"global": True, "retry_after": 600}
    limit = discord.fail("POST", f"/channels/{server.gm.dm}/", 429, body=wait)
    secret = await secret_roll(server).answer()
    await until(lambda: limit.hits)
    roll = await roll_too_late(discord, server)
    await until(lambda: discord.faults[-1].hits)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log
    await start(**SCALE)
    await card_catches_up(server)
    await until(lambda: dms_of(secret) and posts_of(roll), patience=30)
    assert (len(dms_of(secret)), len(posts_of(roll))) == (1, 1)


async def test_what_arrived_unacknowledged_before_a_kill_is_not_sent_again(discord, server, start):
    bot = await start(**SCALE)
    await seat(server)
    await card_catches_up(server)
    discord.honour_nonces = False
    discord.fail("POST", f"/channels/{server.channel}/", 503)
    for channel in (server.gm.dm, server.channel):
        discord.fail("POST", f"/channels/{channel}/", HANG, after_effect=True)
    secret, roll = await secret_roll(server).answer(), await roll_too_late(discord, server)
    await until(lambda: dms_of(secret) and posts_of(roll))
    await bot.kill()
    await start(**SCALE)
    await server.gm.click(await card_catches_up(server), "Pause")  # a post that follows the roll's
    last = await secret_roll(server).answer()
    await until(lambda: dms_of(last) and any("pause" in text_of(p).lower() for p in server.posts))
    assert (len(dms_of(secret)), len(posts_of(roll))) == (1, 1)


async def test_a_kill_between_commit_and_reply_or_just_after_it_shows_the_roll_once(
    discord, server, start
):
    bot = await start(WAIT_SCALE="10")  # so that no request is given up
    await seat(server)
    await card_catches_up(server)
    discord.honour_nonces = False
    unheard, heard = (server.player.begin("work", task="wall") for _ in range(2))
    for roll in (unheard, heard):
        hung = discord.fail("POST", f"/{roll.id}/callback", HANG, after_effect=roll is heard)
        await roll.send()
        await until(lambda: hung.hits)  # noqa: B023
    await bot.kill()
    assert (len(posts_of(unheard)), len(posts_of(heard))) == (0, 1)
    await start(**SCALE)
    await server.gm.click(await card_catches_up(server), "Pause")  # a post that follows theirs
    await until(lambda: any("pause" in text_of(post).lower() for post in server.posts))
    assert (len(posts_of(unheard)), len(posts_of(heard))) == (1, 1)


async def test_a_post_that_is_undone_on_its_way_is_taken_back_even_after_a_kill(
    discord, server, start
):
    bot = await start(WAIT_SCALE="10")
    await seat(server)
    await card_catches_up(server)
    discord.honour_nonces = False
    roll = server.player.begin("work", task="wall")
    discord.fail("POST", f"/{roll.id}/callback", HANG, after_effect=True)
    await roll.send()
    (post,) = await until(lambda: posts_of(roll))
    await undo(server)
    await bot.kill()
    await start(**SCALE)
    await until(lambda: "Undone by the GM" in text_of(post), patience=30)
    assert not posts_of(roll)


async def test_a_roll_that_has_lost_its_buttons_is_not_posted_again_after_a_kill(
    discord, server, start
):
    bot = await start(CARD_PAUSE="60", **SCALE)  # so that the courier does not note the replies
    await seat(server)
    for _ in range(2):
        await server.player.command("work", task="wall")
    older, _ = rolls = [post for post in server.posts if "progress" in text_of(post)]
    await until(lambda: not older["components"])
    await bot.kill()
    await start(**SCALE)
    await card_catches_up(server)
    await until(lambda: discord.calls["history"] >= 2)
    last = await server.player.command("roll", check="ST", secret=True)
    await until(lambda: dms_of(last))
    assert [post for post in server.posts if "progress" in text_of(post)] == rolls


@pytest.mark.parametrize("how", [HANG, 429])
async def test_forty_stuck_recipients_delay_no_other(discord, start, how):
    *stuck, healthy = [discord.add_server() for _ in range(46)]
    await start(WAIT_SCALE="10")  # so that nothing is given up while the test lasts
    await asyncio.gather(*(server.gm.command("campaign start") for server in (*stuck, healthy)))
    wait = {"retry_after": 600}
    faults = [discord.fail("POST", f"/channels/{s.gm.dm}/", how, body=wait) for s in stuck]
    for server in stuck:
        await server.player.command("roll", check="10", secret=True)
    await until(lambda: all(fault.hits for fault in faults), patience=30)
    secret = await healthy.player.command("roll", check="10", secret=True)
    await until(lambda: dms_of(secret), patience=30)
    assert not any(dms_with(server.gm, " vs ") for server in stuck)


async def test_a_global_rate_limit_on_a_members_name_stops_no_mail(discord, server, start):
    await start(**SCALE)
    await seat(server)
    for remove in (False, True):  # so that the log mentions them
        await server.gm.command("campaign gm", user=server.player, remove=remove)
    limit = discord.fail("GET", "/members/", 429, body={"global": True, "retry_after": 2})
    await server.gm.command("log")
    assert limit.hits
    secret = await secret_roll(server).answer()
    await until(lambda: dms_of(secret), patience=30)


async def test_a_card_is_not_posted_over_and_over_while_only_edits_fail(discord, server, start):
    await start(**SCALE)
    await server.gm.command("campaign start")
    discord.honour_nonces = False
    discord.fail("POST", f"/channels/{server.gm.dm}/", 503)
    edits = discord.fail("PATCH", f"/channels/{server.gm.dm}/", 503, times=3)
    await server.gm.command("task new", name="wall", attribute="ST", points=900)
    await until(lambda: edits.hits == 3)
    assert len(dms_with(server.gm, "of 900")) == 1


@pytest.mark.parametrize("how", [HANG, 500])
async def test_a_dm_that_will_not_open_holds_up_no_other_servers(discord, server, start, how):
    other = discord.add_server()
    bot = await start()
    await seat(server)
    await seat(other)
    await card_catches_up(server)
    await card_catches_up(other)
    await bot.stop()
    bot = await start(WAIT_SCALE="10")  # so that the request is not soon given up
    stuck = discord.fail("POST", "/users/@me/channels", how, times=math.inf)
    stuck.only_with = str(server.gm.id)
    await secret_roll(server).answer()
    await until(lambda: stuck.hits)
    prompt = await secret_roll(other).answer()
    await until(lambda: dms_of(prompt))
    assert "did not take" not in bot.log


async def test_a_roll_is_posted_without_waiting_for_an_answer_that_keeps_failing(
    discord, server, start
):
    await start(**SCALE)
    await seat(server)
    roll = server.player.begin("work", task="wall")
    discord.fail("POST", f"/{roll.id}/callback", CUT, times=math.inf)
    asking = discord.fail("GET", f"/{roll.id}/messages/", 502, times=math.inf)
    await roll.send()
    await until(lambda: posts_of(roll))
    assert asking.hits < 5  # which discord.py would take 25 s over


async def test_someone_whose_private_answer_is_lost_is_told_not_to_repeat_it(
    discord, server, start
):
    await start(**SCALE)
    await seat(server)
    only_private = server.player.begin("character set", name="Murdock", stats="DX 11")
    also_posted = server.gm.begin("task new", name="gate", attribute="ST", points=9)
    for lost in (only_private, also_posted):
        discord.fail("POST", f"/{lost.id}/callback", HANG, times=math.inf)
        await lost.send()
        (told,) = await until(partial(dms_with, lost.person, "no need to repeat"), patience=30)
        assert f"<#{server.channel}>" in text_of(told)


async def test_word_of_a_waiting_secret_is_given_again_if_it_was_lost(discord, server, start):
    await start(**SCALE)
    await seat(server)
    await card_catches_up(server)
    discord.fail("POST", f"/channels/{server.gm.dm}/", 403, code=50007, times=math.inf)
    lost = discord.fail("POST", r"/webhooks/\d+/\d+$", CUT)
    await secret_roll(server).answer()
    rolls = []

    async def is_told():
        rolls.append(await server.gm.command("roll", check="10"))
        await asyncio.sleep(0.2)
        return any("Read it" in str(each.messages) for each in rolls)

    await until(is_told, patience=30)
    assert lost.hits
    assert not any("could not show" in each.text for each in rolls)
