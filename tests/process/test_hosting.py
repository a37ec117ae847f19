"""The host's commands, as they are typed."""

import asyncio
import contextlib
import gzip
import sqlite3

import pytest

from storage.locks import sole_use
from tests.loopback import BotProcess, Upload, until
from tests.loopback.payloads import snowflake
from tests.loopback.process import ROOT, SPADEWORK
from tests.process.scenes import export, seat, spadework


async def test_a_backup_made_under_load_restores_the_game(discord, server, start, tmp_path):
    bot = await start(BACKUPS_KEPT="7")
    database = {"DATABASE_URL": bot.env["DATABASE_URL"]}
    await seat(server)
    before = await server.player.command("work", task="wall")
    backup = asyncio.create_task(spadework(discord, tmp_path, "backup", "copy.db", **database))
    while not backup.done():
        assert "Murdock" in (await server.player.command("work", task="wall")).text
    assert backup.result() == (0, "Backed up to copy.db.\n")
    after = await server.player.command("work", task="wall")
    await until(lambda: list(tmp_path.glob("backups/daily-*.db")))
    status, printed = await spadework(discord, tmp_path, "restore", "copy.db", **database)
    assert (status, "stop the bot" in printed) == (1, True)
    await bot.stop()

    status, printed = await spadework(discord, tmp_path, "restore", "copy.db", **database)
    assert status == 0
    assert "backups/before-restore" in printed
    await start()
    assert "Murdock" in (await server.player.command("work", task="wall")).text
    restored = await export(server)
    logged = [entry["id"] for entry in restored["log"]]
    assert before.id in logged
    assert after.id not in logged
    assert restored["tasks"][0]["rounds"] == len(logged) - 3  # seating made three entries


@pytest.mark.parametrize(("name", "is_matched"), [("cellar", True), ("___hidden___", False)])
async def test_a_moved_campaign_never_takes_one_hidden_channel_for_another(
    discord, server, start, name, is_matched
):
    new = discord.add_server()
    namesake = snowflake()
    new.channels.append(namesake)
    server.channel_names[server.channel] = new.channel_names[namesake] = name
    await start()
    await seat(server)
    file = Upload("game.json", (await server.gm.command("campaign export")).file)
    await new.gm.command("campaign import", file=file)
    (wall,) = (await export(new))["tasks"]
    assert wall["channel_id"] == (namesake if is_matched else new.channel)


async def test_the_doctor_passes_a_healthy_host_and_makes_no_database(discord, tmp_path):
    status, printed = await spadework(discord, tmp_path, "doctor")
    assert status == 0, printed
    assert [line[:2] for line in printed.splitlines()] == ["ok"] * 5
    assert "Public Bot is on" in printed
    assert discord.token not in printed
    assert not list(tmp_path.glob("*.db"))


async def test_the_doctor_says_how_to_mend_each_fault(discord, tmp_path):
    (tmp_path / "spadework.db").write_bytes(b"Not a database at all. " * 200)
    (tmp_path / "backups").write_text("A file where the folder should be.")
    status, printed = await spadework(discord, tmp_path, "doctor", DISCORD_TOKEN="x.y.z", DYNO="1")
    assert status == 1
    for advice in ("set DATABASE_URL", "spadework restore", "cannot write in", "reset it"):
        assert advice in printed


async def test_a_database_from_a_newer_version_is_refused_untouched(discord, tmp_path):
    file = tmp_path / "spadework.db"
    assert await spadework(discord, tmp_path, "migrate") == (0, "")
    database = sqlite3.connect(file, isolation_level=None)
    database.execute("UPDATE alembic_version SET version_num = '9999'")
    database.close()
    before = file.read_bytes()
    status, printed = await spadework(discord, tmp_path, "run")
    assert (status, printed.count("\n")) == (1, 1)
    assert "newer Spadework" in printed
    assert file.read_bytes() == before


async def test_a_database_is_upgraded_only_once_the_old_bot_has_stopped(discord, start, tmp_path):
    file = tmp_path / "spadework.db"
    file.write_bytes(gzip.decompress((ROOT / "tests/fixtures/0.1.0/spadework.db.gz").read_bytes()))
    with contextlib.closing(sqlite3.connect(file)) as old_bot:
        old_bot.execute("PRAGMA journal_mode=WAL")
        version = "SELECT version_num FROM alembic_version"
        assert old_bot.execute(version).fetchall() == [("0001",)]
        status, printed = await spadework(discord, tmp_path, "run")
        assert (status, printed.count("\n")) == (1, 1)
        assert "stop the old bot" in printed
        assert old_bot.execute(version).fetchall() == [("0001",)]
    await start(DATABASE_URL=None)
    assert len(list(tmp_path.glob("backups/before-migration-*.db"))) == 1


def after(setup, *arguments):
    """The real command, in a Python that has first run some code."""
    return (*SPADEWORK[:-1], f"{setup}\n{SPADEWORK[-1]}", *arguments)


@pytest.mark.parametrize(
    ("setup", "env", "sentence"),
    [
        ("import sqlite3; sqlite3.sqlite_version_info = (3, 34, 1)", {}, "I need 3.35 or later"),
        ("", {"DYNO": "worker.1"}, "disk does not last"),
    ],
)
async def test_a_sqlite_that_would_lose_games_is_refused(discord, tmp_path, setup, env, sentence):
    bot = await BotProcess(discord, tmp_path, after(setup, "run"), **env).launch()
    assert await bot.finish() == 78
    (line,) = bot.log.splitlines()
    assert sentence in line
    assert not list(tmp_path.glob("*.db"))


async def test_a_sqlite_file_has_one_bot_until_that_one_is_killed(discord, server, start, tmp_path):
    first = await start(DATABASE_URL=f"sqlite:///{tmp_path}/bot.db")
    (tmp_path / "alias.db").symlink_to("bot.db")
    status, printed = await spadework(discord, tmp_path, "run", DATABASE_URL="sqlite:///alias.db")
    assert (status, printed.count("\n")) == (1, 1)
    assert "already running" in printed
    assert discord.gateway.logins == 1
    await first.kill()
    await start(DATABASE_URL="sqlite:///bot.db")


async def test_a_killed_backup_leaves_no_litter(discord, start, tmp_path):
    async def killed_midway(signal_name, file):
        setup = (
            "import asyncio, os, signal, storage.backups\n"
            "async def die(backup):\n"
            f"    os.kill(os.getpid(), signal.{signal_name})\n"
            "    await asyncio.sleep(60)\n"
            "storage.backups.is_sound = die"
        )
        backup = await BotProcess(discord, tmp_path, after(setup, "backup", file)).launch()
        assert await backup.finish() != 0
        return sorted(left.name for left in folder.iterdir())

    folder = tmp_path / "backups"
    folder.mkdir()
    await spadework(discord, tmp_path, "migrate")
    assert await killed_midway("SIGTERM", "backups/one.db") == []
    assert "two.db.partial" in await killed_midway("SIGKILL", "backups/two.db")
    assert "two.db.partial" not in await killed_midway("SIGKILL", "backups/three.db")
    (folder / "old.db.partial-journal").touch()
    with sole_use(folder / "running.db.partial-lock"):
        await start(DATABASE_URL=None)
        await until(lambda: [left.name for left in folder.iterdir()] == ["running.db.partial-lock"])
