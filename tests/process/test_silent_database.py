"""PostgreSQL stops answering, and leaves its connections open."""

import pytest
import sqlalchemy as sa

from tests import postgres
from tests.loopback import until
from tests.loopback.proxy import Proxy
from tests.process.scenes import card_catches_up, export, seat, spadework

pytestmark = postgres.needed
SCALE = {"WAIT_SCALE": "0.25"}


@pytest.fixture
async def proxy():
    async with Proxy(sa.make_url(postgres.SERVER).port) as proxy:
        yield proxy


@pytest.fixture
async def bot(start, server, proxy):
    url = sa.make_url(postgres.new_database()).set(port=proxy.port)
    bot = await start(DATABASE_URL=url.render_as_string(hide_password=False), **SCALE)
    await seat(server)
    await card_catches_up(server)
    return bot


async def works(server):
    return "Murdock" in (await server.player.command("work", task="wall")).text


async def rounds(server):
    return (await export(server))["tasks"][0]["rounds"]


async def test_silent_connections_are_replaced(server, bot, proxy):
    proxy.silence_open_connections()
    await until(lambda: works(server))
    assert await rounds(server) == 1
    proxy.silence_open_connections()
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log


async def test_a_transaction_that_is_cut_off_is_refused_and_frees_its_campaign(server, bot, proxy):
    proxy.silence_at = b"task.worked"  # as the roll is saved, with the campaign locked
    refused = await server.player.command("work", task="wall")
    assert refused.private
    assert "could not reach my database" in refused.text
    await until(lambda: works(server))
    assert await rounds(server) == 1


async def test_a_server_that_answers_nobody_gets_refusals_a_fault_and_a_clean_stop(
    discord, server, bot, proxy
):
    proxy.is_down = True
    proxy.silence_open_connections()
    for command in ("gm", "inbox"):
        assert "could not reach my database" in (await server.gm.command(command)).text
    assert not await works(server)
    url = bot.env["DATABASE_URL"]
    status, printed = await spadework(discord, bot.folder, "doctor", DATABASE_URL=url, **SCALE)
    assert status == 1
    assert "FAULT Database" in printed
    proxy.is_down = False
    await until(lambda: works(server))
    proxy.is_down = True
    proxy.silence_open_connections()
    assert await bot.stop() == 0
