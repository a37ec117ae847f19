import argparse
import os
from pathlib import Path

from bot.runtime.config import Settings, load_settings
from bot.terminal.hosting import database_of, has_tables, run_to_a_clean_end
from rules.errors import Refusal
from storage import backups


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new file to write")
    # For the daily backup. The config.toml here may be that of a program around the bot.
    parser.add_argument("--no-config", action="store_true", help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> None:
    if arguments.file.exists():
        raise Refusal(f"{arguments.file} already exists, so give the backup a new name.")
    settings = (
        Settings(database_url=os.environ["DATABASE_URL"])
        if arguments.no_config
        else load_settings()
    )
    run_to_a_clean_end(_back_up(settings, arguments.file))
    print(f"Backed up to {arguments.file}.")


async def _back_up(settings: Settings, file: Path) -> None:
    async with database_of(settings) as database:
        if not await has_tables(database):
            raise Refusal(
                "There is no database here, so run this in the bot's folder or set DATABASE_URL."
            )
        await backups.back_up(database, file)
