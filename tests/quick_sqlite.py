"""The bot's own SQLite engine, but it never waits for the disk, and compiles a statement once.

The tests of storage and of the real process go without this.
"""

import pytest
import sqlalchemy as sa

from storage.sqlite import SqliteFile


class CompiledOnce(dict):
    """SQLAlchemy keys compiled statements by their engine's dialect, and each test has its own."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


COMPILED = CompiledOnce()


def never_wait_for_the_disk(connection, _record):
    connection.execute("PRAGMA synchronous=OFF")


@pytest.fixture(autouse=True)
def quick_sqlite(request, monkeypatch):
    if request.path.parent.name == "storage":
        return
    as_the_bot_does = SqliteFile.__init__

    def quicker(file, address, **options):
        as_the_bot_does(file, address, execution_options={"compiled_cache": COMPILED}, **options)
        sa.event.listen(file._writing.pool, "connect", never_wait_for_the_disk)

    monkeypatch.setattr(SqliteFile, "__init__", quicker)
