import asyncio
import logging
import sqlite3

import pytest

from bot.core.runtime.logs import Discreet
from rules.campaigns import Campaign
from tests.loopback import TOKEN, until
from tests.process.scenes import export, seat, spadework


@pytest.mark.parametrize(
    ("config", "env", "sentence"),
    [
        ("", {"DISCORD_TOKEN": None}, "Set DISCORD_TOKEN"),
        ("", {"DISCORD_TOKEN": "not.the.token"}, "Discord rejected the token"),
        ("discord_token = unquoted", {}, "Mend config.toml"),
    ],
)
async def test_a_bad_token_or_file_gets_one_sentence(discord, tmp_path, config, env, sentence):
    (tmp_path / "config.toml").write_text(config)
    status, printed = await spadework(discord, tmp_path, "run", **env)
    assert status == 78
    (line,) = printed.splitlines()
    assert line.startswith(sentence)


async def test_discord_being_down_gets_one_sentence_and_a_status_that_restarts(discord, tmp_path):
    discord.fail("GET", "/users/@me", 503)
    status, printed = await spadework(discord, tmp_path, "run")
    assert (status, printed.count("\n")) == (1, 1)
    assert "could not be reached" in printed


async def test_commands_are_registered_only_when_they_have_changed(discord, start, tmp_path):
    url = f"sqlite:///{tmp_path}/bot.db"
    first = await start(DATABASE_URL=url)
    assert "work" in {command["name"] for command in discord.commands}
    assert "oauth2/authorize?client_id=1000000000000000001" in first.log
    assert "permissions=274878024704" in first.log
    await first.stop()
    await (await start(DATABASE_URL=url)).stop()
    assert discord.calls["sync"] == 1
    with sqlite3.connect(tmp_path / "bot.db") as database:
        database.execute("UPDATE facts SET value = 'those of an older version'")
    await start(DATABASE_URL=url)
    assert discord.calls["sync"] == 2


async def test_sigterm_answers_what_is_in_hand_and_then_stops_cleanly(discord, server, start):
    bot = await start()
    await seat(server)
    slowed = discord.fail("POST", "/callback", 500, times=8)  # which discord.py retries after 1 s
    rolls = [asyncio.create_task(server.player.command("work", task="wall")) for _ in range(8)]
    await until(lambda: slowed.hits == 8)
    assert await bot.stop() == 0
    assert all(roll.done() and "Murdock" in roll.result().text for roll in rolls)
    await until(lambda: discord.gateway.close_codes == [1000])
    assert "Traceback" not in bot.log
    assert TOKEN not in bot.log
    await start()
    logged = {entry["id"] for entry in (await export(server))["log"]}
    assert {roll.result().id for roll in rolls} <= logged


async def test_a_server_is_forgotten_after_it_removes_the_bot_but_never_in_an_outage(
    discord, server, start
):
    down, left, left_unseen = discord.add_server(), discord.add_server(), discord.add_server()
    bot = await start()
    await until(lambda: "Ready" in bot.log)
    for each in discord.servers:
        await each.gm.command("campaign start")
    await down.go_down()
    await server.remove_bot()
    await left.remove_bot()
    await server.invite_bot()
    assert (await export(server))["campaign"]
    await bot.stop()

    left_unseen.has_bot = False
    bot = await start(KEEP_REMOVED_DAYS="0")
    await until(lambda: "Deleted 1 campaign" in bot.log)
    await left.invite_bot()
    await until(lambda: bot.log.count("Deleted 1 campaign") == 2)
    await left_unseen.invite_bot()
    for gone in (left, left_unseen):
        assert "no campaign" in (await gone.gm.command("gm")).text
    for kept in (server, down):
        assert (await export(kept))["campaign"]


def test_the_log_shows_where_an_error_came_from_but_no_secret_and_no_token():
    stored = {"name": "The butler did it"}
    with pytest.raises(ValueError, match="butler") as caught:
        Campaign.model_validate(stored)
    fault = (caught.type, caught.value, caught.tb)
    record = logging.LogRecord("bot", logging.ERROR, "", 0, "Sent %s", (TOKEN,), fault)
    line = Discreet(TOKEN).format(record)
    assert "Sent [token]" in line
    assert "test_run.py" in line
    assert line.endswith("ValidationError")
    assert "butler" not in line
