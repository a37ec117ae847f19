import argparse
import time
from pathlib import Path

from bot.runtime.config import Settings, load_settings
from bot.terminal.hosting import database_of, has_tables, run_to_a_clean_end
from rules.errors import Refusal
from storage import backups, retention
from storage.engine import Database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup")
    parser.epilog = "Stop the bot first. What the database holds now is kept in a backup."


def run(arguments: argparse.Namespace) -> None:
    run_to_a_clean_end(_restore(load_settings(), arguments.file))
    print(f"Restored {arguments.file}.")


async def _restore(settings: Settings, file: Path) -> None:
    async with database_of(settings) as database, backups.opened(file) as backup:
        live = database.file if database.file and database.file.exists() else None
        if live and live.samefile(file):
            raise Refusal(f"{file} is the database itself, so name a backup instead.")
        if await backups.is_in_use(database):
            raise Refusal("The database is in use, so stop the bot and then restore it.")
        if live and not await backups.is_sound(database):
            await _set_aside(database, live)
        elif await has_tables(database):
            earlier = backups.name_in(settings.backup_folder, backups.BEFORE_RESTORE)
            await backups.back_up(database, earlier)
            print(f"What the database held is now in {earlier}.")
        await backups.restore(database, backup)


async def _set_aside(database: Database, file: Path) -> None:
    await database.aclose()
    damaged = retention.damaged_name(file, time.time())
    for suffix in ("", "-wal", "-shm"):
        if (part := file.with_name(file.name + suffix)).exists():
            part.rename(damaged + suffix)
    print(f"The database was damaged, and is kept for {retention.KEEP_DAYS} days as {damaged}.")
