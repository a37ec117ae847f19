"""The bot's own SQLite engine, without the costs that took much of a command test's time.

The tests of storage and of the real process go without this. One marked `threaded` keeps its
transactions in threads, so that other tasks run in the middle of them.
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


async def run_here(file, use, *, writing):
    """The simulator follows each hop to a thread, at a cost like that of the action itself."""
    with file.connect(writing=writing) as connection:
        return use(connection)


@pytest.fixture(autouse=True)
def quick_sqlite(request, monkeypatch):
    if request.path.parent.name == "storage":
        return
    as_the_bot_does = SqliteFile.__init__

    def quicker(file, address, **options):
        as_the_bot_does(file, address, execution_options={"compiled_cache": COMPILED}, **options)
        sa.event.listen(file._writing.pool, "connect", never_wait_for_the_disk)

    monkeypatch.setattr(SqliteFile, "__init__", quicker)
    if not request.node.get_closest_marker("threaded"):
        monkeypatch.setattr(SqliteFile, "run", run_here)
