"""The bot inside another program, which gives it its settings in code."""

import sys

from tests.loopback import HANG, BotProcess, until
from tests.process.scenes import dms_of, secret_roll, spadework

PROGRAM = """
import os
from bot.client import Spadework
from bot.runtime.config import Settings

settings = Settings(database_url="sqlite:///games.db", backup_folder="kept", wait_scale=0.25)
Spadework(settings).run(os.environ["DISCORD_TOKEN"])
"""


def embedded(discord, folder):
    return BotProcess(discord, folder, (sys.executable, "-c", PROGRAM))


async def test_an_embedded_bot_backs_up_its_own_database(discord, server, tmp_path):
    config = tmp_path / "config.toml"
    config.write_text("colour = 'a setting of the other program'")
    async with embedded(discord, tmp_path):
        (backup,) = await until(lambda: list(tmp_path.glob("kept/daily-*.db")))
    config.unlink()
    status, printed = await spadework(discord, tmp_path, "restore", str(backup))
    assert status == 0, printed


async def test_an_embedded_bot_gives_up_on_a_request_that_hangs(discord, server, tmp_path):
    async with embedded(discord, tmp_path):
        hung = discord.fail("POST", "/users/@me/channels", HANG, times=2)
        await server.gm.command("campaign start")
        await server.player.command("character set", name="Murdock", stats="ST 12")
        secret = await secret_roll(server).answer()
        await until(lambda: dms_of(secret))
    assert hung.hits == 2
