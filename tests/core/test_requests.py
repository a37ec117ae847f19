"""No request to Discord is ever cancelled, whoever stops waiting for it."""

import asyncio
import math
import re
from pathlib import Path

import discord
import pytest

from bot.core.runtime import discord_insides
from tests.loopback import Discord, until

ROUTES = {
    "post": lambda bot: bot.get_partial_messageable(1).send("Psst."),
    "edit": lambda bot: bot.get_partial_messageable(1).get_partial_message(2).edit(content="Hm."),
    "delete": lambda bot: bot.get_partial_messageable(1).get_partial_message(2).delete(),
    "history": lambda bot: anext(bot.get_partial_messageable(1).history(after=discord.Object(2))),
    "open a DM": lambda bot: bot.open_dm(2, queue=1),
    "member": lambda bot: bot.http.get_member(1, 2),
    "commands": lambda bot: bot.tree.sync(),
    "one that is not used yet": lambda bot: bot.fetch_channel(1),
}


@pytest.mark.parametrize("route", ROUTES)
async def test_giving_up_during_a_global_rate_limit_stops_no_later_request(monkeypatch, route):
    bot = discord_insides.Bot(command_prefix=(), intents=discord.Intents.none())
    async with Discord() as loopback, bot:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{loopback.port}/api")
        await bot.login(loopback.token)
        limit = {"global": True, "retry_after": 0.2}
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
            loopback.fail(method, "", 429, body=limit, times=math.inf)
        impatient = asyncio.ensure_future(ROUTES[route](bot))
        await until(lambda: bot.is_globally_limited)
        impatient.cancel()
        loopback.faults.clear()
        await asyncio.wait_for(bot.get_partial_messageable(9).send("A secret."), 20)
        assert len(loopback.channels[9]) == 1


def test_only_one_file_uses_the_private_parts_of_discord_py():
    private = re.compile(
        r"discord\.(http|gateway|state)|\.http\.|\._connection|Namespace\(|\._invoke"
    )
    source = Path(discord_insides.__file__)
    users = [file for file in source.parents[2].rglob("*.py") if private.search(file.read_text())]
    assert users == [source]
