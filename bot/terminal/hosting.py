"""What the host's commands share: the database, and faults put in one plain sentence."""

import contextlib
import os
from collections.abc import AsyncIterator, Iterator

from sqlalchemy.exc import SQLAlchemyError

from bot.runtime.config import Settings
from rules.errors import Refusal
from storage import migrate
from storage.engine import Database, cause_of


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
async def database_of(settings: Settings) -> AsyncIterator[Database]:
    with plain_faults():
        async with contextlib.aclosing(Database(settings.database_url)) as database:
            yield database


async def has_tables(database: Database) -> bool:
    """Found without making a SQLite file where there was none."""
    if database.file and not database.file.exists():
        return False
    return await database.read(migrate.revision) is not None
