"""What the host's commands share: the database, and faults put in one plain sentence."""

import asyncio
import contextlib
import os
import signal
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Iterator
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from bot.runtime.config import BadSetting, Settings
from rules.errors import Refusal
from storage import migrate
from storage.engine import LONG_PATIENCE, Database, cause_of, read_url
from storage.sqlite import OLDEST_SQLITE


@contextlib.contextmanager
def plain_faults() -> Iterator[None]:
    os.umask(0o077)  # the database and its backups hold secrets
    try:
        yield
    except SQLAlchemyError as error:
        raise Refusal(
            f"The database failed ({cause_of(error)}); `spadework doctor` says how to mend it."
        ) from None
    except OSError as error:
        raise Refusal(
            f"{error.filename or 'A file'} cannot be used ({error.strerror}); "
            "check its folder, its owner and the free space."
        ) from None


@contextlib.asynccontextmanager
async def database_of(
    settings: Settings, patience: float = LONG_PATIENCE
) -> AsyncIterator[Database]:
    with plain_faults():
        async with contextlib.aclosing(Database(settings.database_url, patience)) as database:
            yield database


def run_to_a_clean_end(job: Awaitable[None]) -> None:
    """SIGTERM cancels the job, so that it removes what it had half written."""

    async def run() -> None:
        task = asyncio.ensure_future(job)
        with contextlib.suppress(NotImplementedError):  # Windows has no such signal
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        await task

    try:
        asyncio.run(run())
    except asyncio.CancelledError:
        raise Refusal("It was stopped before it had finished, so run it again.") from None


def sqlite_file(settings: Settings) -> Path | None:
    address = read_url(settings.database_url)
    return None if address.drivername == "postgresql" else Path(str(address.database))


def require_fit_host(settings: Settings) -> None:
    """Refuse a SQLite that would lose games, or never deliver their secrets."""
    if not sqlite_file(settings):
        return
    if "DYNO" in os.environ:
        raise BadSetting("This host's disk does not last, so set DATABASE_URL to a PostgreSQL.")
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, OLDEST_SQLITE)
        )
        raise BadSetting(
            f"This Python has SQLite {found} and I need {needed} or later, "
            "so upgrade it or set DATABASE_URL to a PostgreSQL."
        )


async def has_tables(database: Database) -> bool:
    """Found without making a SQLite file where there was none."""
    if database.file and not database.file.exists():
        return False
    return await database.read(migrate.revision) is not None
