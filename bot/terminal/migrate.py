import argparse

from bot.runtime.config import Settings, load_settings
from bot.terminal.hosting import database_of, run_to_a_clean_end
from rules.errors import Refusal
from storage import backups, migrate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "`spadework run` does this by itself when it is due."


def run(arguments: argparse.Namespace) -> None:
    run_to_a_clean_end(_migrate(load_settings()))


async def _migrate(settings: Settings) -> None:
    async with database_of(settings) as database:
        # 0.1.0 holds no lock file. On PostgreSQL, shards that start together would see each other.
        is_in_use = database.file and await backups.is_in_use(database)
        revision = await database.read(migrate.revision)
        if revision == migrate.HEAD:
            print("The database is up to date already.")
        elif revision is not None and is_in_use:
            raise Refusal(f"{database.file} is in use, so stop the old bot before upgrading.")
        if file := await backups.back_up_if_old(database, settings.backup_folder):
            print(f"The database is to be upgraded, and has been backed up to {file}.")
        await migrate.migrate(database)
