"""A lock that one process holds on a file, and that the system frees however the process ends."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def sole_use(file: Path, patience: float = 0) -> Iterator[bool]:
    """Gives False if another process has it. SQLite does the locking, as it can on any system."""
    file.touch()
    with contextlib.closing(sqlite3.connect(file, timeout=patience)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise OSError(0, str(error), str(file)) from error
            is_ours = False
        else:
            is_ours = True
        yield is_ours
