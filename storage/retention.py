"""Deleted data lingers in copies of the database. This is what makes those go in time."""

import asyncio
import contextlib
import glob
import re
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from storage import backups
from storage.backups import BEFORE_MIGRATION, BEFORE_RESTORE, DAILY, DAY
from storage.engine import Database

KEEP_DAYS = 30
_EARLY_BY = 3600  # seconds, since the bot looks once an hour
_WAL_TRIES = 5
_DAMAGED = ".damaged-"


def days_kept(dailies: int) -> int:
    """The longest that any copy is kept. A host who asks for more daily backups gets them."""
    return max(KEEP_DAYS, dailies)


def damaged_name(database: Path, now: float) -> str:
    return f"{database}{_DAMAGED}{now:.0f}"


def rotate(folder: Path, dailies: int, database: Path | None, now: float) -> None:
    """Age is told by a file's name, since moving it to another disk may change its dates."""
    daily = backups.made_in(folder, DAILY)
    occasional = backups.made_in(folder, BEFORE_MIGRATION) + backups.made_in(folder, BEFORE_RESTORE)
    ends = {file: _made_at(file) + days_kept(dailies) * DAY for file in daily}
    ends |= {file: _made_at(file) + KEEP_DAYS * DAY for file in occasional}
    ends |= {file: at + KEEP_DAYS * DAY for file, at in _set_aside(database).items()}
    surplus = daily[:-dailies] if dailies else []
    for file in surplus + [file for file, end in ends.items() if now > end - _EARLY_BY]:
        file.unlink(missing_ok=True)
    backups.clear_unfinished(folder)


def _made_at(backup: Path) -> float:
    day_and_time = backup.stem[-len("20260101-040000") :]
    return datetime.strptime(day_and_time, "%Y%m%d-%H%M%S").replace(tzinfo=UTC).timestamp()


def _set_aside(database: Path | None) -> dict[Path, int]:
    """The damaged databases that a restore has left beside this one, and when."""
    if database is None:
        return {}
    start = database.name + _DAMAGED
    return {
        file: int(named[1])
        for file in database.parent.glob(f"{glob.escape(start)}*")
        if (named := re.fullmatch(r"([0-9]+)(-wal|-shm)?", file.name.removeprefix(start)))
    }


async def empty_wal(database: Database) -> None:
    """SQLite's write-ahead log keeps old pages until they happen to be written over.

    Play waits while this does, so it gives way to a long read, such as a backup's.
    """
    for _ in range(_WAL_TRIES):
        if database.file is None or await asyncio.to_thread(_truncate_wal, database.file):
            return


def _truncate_wal(file: Path) -> bool:
    with contextlib.closing(sqlite3.connect(file, timeout=0.1)) as connection:
        was_busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not was_busy
