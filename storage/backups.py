"""Backups. Each is a whole SQLite database in one file, even when the bot uses PostgreSQL."""

import contextlib
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DatabaseError

from rules.errors import Refusal
from storage import bot_state, migrate, schema
from storage.engine import Database
from storage.locks import sole_use

DAILY, BEFORE_MIGRATION, BEFORE_RESTORE = "daily", "before-migration", "before-restore"
DAY = 86400
_OTHER_BOTS = sa.text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    " AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
)
_ROWS_AT_ONCE = 2000
_PARTIAL = ".partial"
_BESIDE_A_PARTIAL = ("", "-journal", "-wal", "-shm")


def name_in(folder: Path, occasion: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{occasion}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"


def made_in(folder: Path, occasion: str) -> list[Path]:
    """Oldest first. A file that someone else named is never among them."""
    return sorted(folder.glob(f"{occasion}-{'[0-9]' * 8}-{'[0-9]' * 6}.db"))


def is_due(folder: Path, now: float) -> bool:
    return all(now - file.stat().st_mtime >= DAY for file in made_in(folder, DAILY))


def clear_unfinished(folder: Path) -> None:
    _clear_litter(folder, f"*.db{_PARTIAL}*")


async def back_up(database: Database, file: Path) -> None:
    """Copy the database as it is at one moment. The file appears only when it is whole."""
    _clear_litter(file.parent, f"*{_PARTIAL}-lock")  # in any folder, these are surely ours
    partial = file.with_name(file.name + _PARTIAL)
    with _working_on(partial, patience=1) as is_ours:
        if not is_ours:
            raise Refusal(f"{file} is already being written, so wait or give another name.")
        partial.write_bytes(b"")
        if database.file:
            await database.command("VACUUM INTO ?", str(partial))
        else:
            async with contextlib.aclosing(Database.at(partial)) as copy:
                await database.read(lambda reader: _copy_into(copy, reader))
        async with opened(partial):
            pass
        with partial.open("rb+") as written:
            os.fsync(written)
        partial.replace(file)


async def back_up_if_old(database: Database, folder: Path) -> Path | None:
    """Call this before upgrading a database. Gives the backup, if there is anything to upgrade."""
    if await database.read(migrate.revision) in (None, migrate.HEAD):
        return None
    file = name_in(folder, BEFORE_MIGRATION)
    await back_up(database, file)
    return file


async def restore(database: Database, backup: Database) -> None:
    """Replace all that the database holds, in one transaction."""

    def copy(writer: sa.Connection) -> None:
        with backup.connect(writing=False) as reader:
            _replace_contents(writer, reader)
        migrate.upgrade(writer)
        bot_state.forget_commands(writer)  # Discord may have been given others since the backup

    await database.write(copy)


@contextlib.asynccontextmanager
async def opened(file: Path) -> AsyncIterator[Database]:
    """A backup that has been checked from end to end."""
    if not file.is_file():
        raise Refusal(f"There is no file at {file}; check the name.")
    async with contextlib.aclosing(Database.at(file)) as backup:
        if not await is_sound(backup) or await backup.read(migrate.revision) is None:
            raise Refusal(f"{file} is damaged or is not a Spadework backup; try another.")
        yield backup


async def is_in_use(database: Database) -> bool:
    """Whether a bot has it open. Ask first, or this process's own connections would count."""
    if database.file is None:
        return bool(await database.read(lambda connection: connection.scalar(_OTHER_BOTS)))
    if not database.file.exists():
        return False
    with contextlib.closing(sqlite3.connect(database.file, timeout=0)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


async def is_sound(database: Database) -> bool:
    """Whether SQLite finds nothing wrong in the file."""
    try:
        verdict = await database.read(lambda c: c.exec_driver_sql("PRAGMA quick_check").scalar())
    except DatabaseError as error:
        if type(error) is not DatabaseError:  # such as a lock, which says nothing of the file
            raise
        return False
    return bool(verdict == "ok")


@contextlib.contextmanager
def _working_on(partial: Path, patience: float = 0) -> Iterator[bool]:
    """Lock an unfinished backup, and afterwards remove all that is left of it."""
    lock, is_ours = Path(f"{partial}-lock"), False
    try:
        with sole_use(lock, patience) as is_ours:
            yield is_ours
    finally:
        if is_ours:
            for ending in _BESIDE_A_PARTIAL:
                Path(f"{partial}{ending}").unlink(missing_ok=True)
            lock.unlink(missing_ok=True)


def _clear_litter(folder: Path, pattern: str) -> None:
    """Remove what killed backups left. One that is still being written holds its lock."""
    for left in list(folder.glob(pattern)):
        with contextlib.suppress(OSError), _working_on(left.with_suffix(_PARTIAL)):
            pass


def _copy_into(file: Database, reader: sa.Connection) -> None:
    with file.connect(writing=True) as writer:
        _replace_contents(writer, reader)


def _replace_contents(writer: sa.Connection, reader: sa.Connection) -> None:
    for table in reversed(_our_tables(writer)):
        table.drop(writer)
    writer.execute(sa.text("DROP TABLE IF EXISTS alembic_version"))
    migrate.upgrade(writer, migrate.revision(reader))
    for table in _our_tables(writer):
        found = reader.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
        for rows in found.mappings().partitions():
            writer.execute(table.insert(), [dict(row) for row in rows])
        _continue_numbering(writer, table)


def _our_tables(connection: sa.Connection) -> list[sa.Table]:
    """The tables as they stand, which before a migration is not as storage.schema has them."""
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: name in schema.metadata.tables)
    return found.sorted_tables


def _continue_numbering(connection: sa.Connection, table: sa.Table) -> None:
    serial = table.autoincrement_column
    if connection.dialect.name == "postgresql" and serial is not None:
        sequence = sa.func.pg_get_serial_sequence(table.name, serial.name)
        connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(serial))))
