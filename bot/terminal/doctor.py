import argparse
import asyncio
import os
import shutil
import time
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial
from pathlib import Path

import discord
import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from bot.core.delivery import network
from bot.core.messages.obstacles import QUARANTINED, advice_for_host
from bot.core.runtime.logs import silence_voice_warnings
from bot.runtime.config import FILE, BadSetting, Settings, load_settings
from bot.terminal.hosting import (
    database_of,
    has_tables,
    plain_faults,
    require_fit_host,
    sqlite_file,
)
from bot.terminal.login import invite_link, plain_discord_faults
from rules.errors import Refusal
from rules.text.names import counted
from storage import backups, deliveries, migrate, schema
from storage.disk_use import MIB
from storage.engine import Database, cause_of

SPARE_BYTES = 100 * MIB
OVERDUE_AFTER = timedelta(minutes=2)
PUBLIC = (
    "Public Bot is on, so anyone can add it to their server and use your host; "
    "unless you mean that, turn it off on the portal's Bot page. "
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run it as the bot's user, in the bot's folder. It is safe while the bot runs."


def run(arguments: argparse.Namespace) -> int:
    try:
        settings = load_settings()
    except BadSetting as fault:
        print(f"FAULT Settings: {fault}")
        return 1
    checks = {
        "Settings": _settings,
        "Database": _database,
        "Mail": _mail,
        "Disk": _disk,
        "Backups": _backups,
        "Token": _token,
    }
    passed = [asyncio.run(_report(name, check, settings)) for name, check in checks.items()]
    return 0 if all(passed) else 1


async def _report(
    name: str, check: Callable[[Settings], Awaitable[str | None]], settings: Settings
) -> bool:
    try:
        with plain_faults():
            if finding := await check(settings):
                print(f"ok    {name}: {finding}")
    except Refusal as fault:
        print(f"FAULT {name}: {fault}")
        return False
    return True


async def _settings(settings: Settings) -> str:
    require_fit_host(settings)
    if sqlite_file(settings) and len(settings.shards) < settings.shard_count:
        raise Refusal("Shards in several processes need one PostgreSQL, so set DATABASE_URL.")
    return f"read from {FILE} and the environment." if FILE.exists() else "no config.toml is used."


async def _database(settings: Settings) -> str:
    database = Database(settings.database_url, settings.patience)
    name = database.file or "PostgreSQL"
    try:
        if database.file and database.file.exists() and not await backups.is_sound(database):
            raise Refusal(f"{name} is damaged, so stop the bot and run `spadework restore FILE`.")
        if not await has_tables(database):
            return f"{name} will be set up at the first start."
        if await database.read(migrate.revision) != migrate.HEAD:
            return f"{name} will be backed up and upgraded at the next start."
        count = await database.write(_count_campaigns)
    except SQLAlchemyError as error:
        advice = (
            "close any other program that has it open, and check its owner and the free space"
            if database.file
            else "check that the server is up, and the host, name and password in DATABASE_URL"
        )
        raise Refusal(f"{name} cannot be used ({cause_of(error)}); {advice}.") from None
    finally:
        await database.aclose()
    return f"{name} holds {counted(count, 'campaign')}, and can be written to."


def _count_campaigns(connection: sa.Connection) -> int:
    connection.execute(schema.facts.delete().where(sa.false()))  # fails if it is read-only
    return connection.scalar(sa.select(sa.func.count()).select_from(schema.campaigns)) or 0


async def _mail(settings: Settings) -> str | None:
    """Says nothing when there is no undelivered mail."""
    old = discord.utils.time_snowflake(discord.utils.utcnow() - OVERDUE_AFTER)
    try:
        async with database_of(settings, settings.patience) as database:
            if not await has_tables(database):
                return None
            backlog = await database.read(partial(deliveries.backlog, older_than_entry=old))
    except Refusal:  # the line on the database has said why
        return None
    if backlog.overdue:
        raise Refusal(
            f"A backlog of {counted(backlog.overdue, 'undelivered message')} is overdue, "
            "so start or restart the bot, or see why in its log."
        )
    if not backlog.refused:
        return None
    refused = counted(sum(backlog.refused.values()), "undelivered message")
    advice = advice_for_host(QUARANTINED) if QUARANTINED in backlog.refused else ""
    return f"{refused}, which Discord refused, can be read in /inbox or /gm.{advice}"


async def _disk(settings: Settings) -> str:
    file = sqlite_file(settings)
    if file and not file.parent.exists():
        raise Refusal(f"There is no folder {file.parent}, so make it or change DATABASE_URL.")
    needed = SPARE_BYTES + (file.stat().st_size if file and file.exists() else 0)  # for a backup
    folders = [settings.backup_folder, *([file.parent] if file else [])]
    return f"{min(_room_in(folder, needed) for folder in folders) // MIB:,} MiB free."


def _room_in(wanted: Path, needed: int) -> int:
    wanted = wanted.absolute()
    folder = next(each for each in (wanted, *wanted.parents) if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise Refusal(f"I cannot write in {folder}, so make it a folder of the bot's user.")
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise Refusal(
            f"{folder} has {free // MIB:,} MiB free and needs {needed // MIB:,}, "
            "so clear some space or lower backups_kept."
        )
    return free


async def _backups(settings: Settings) -> str:
    if not settings.backups_kept:
        return "daily backups are turned off."
    made = backups.made_in(settings.backup_folder, backups.DAILY)
    if not made:
        return "the first is made when the bot starts."
    days = int((time.time() - made[-1].stat().st_mtime) / backups.DAY)
    if days >= 2:
        raise Refusal(f"The newest is {days} days old, so start the bot, or see why in its log.")
    return f"the newest is {made[-1]}."


async def _token(settings: Settings) -> str:
    silence_voice_warnings()
    with plain_discord_faults(), network.deadlines(settings.patience):
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(settings.token())
            application = await client.application_info()
    if application.interactions_endpoint_url:
        raise Refusal("Commands go elsewhere; clear Interactions Endpoint URL in the portal.")
    if application.bot_require_code_grant:
        raise Refusal("Invites will fail; turn off Requires OAuth2 Code Grant in the portal.")
    if application.approximate_guild_count > 2500 * settings.shard_count:
        raise Refusal("Discord allows 2,500 servers a shard, so raise shard_count.")
    public = PUBLIC if application.bot_public else ""
    return f"it is {application.name}'s. {public}Invite it with {invite_link(application.id)}"
