"""The same SQLite file and statements, without two costs that took half of a command test's time.

The tests of storage and of the real process go without this, and so does one marked `threaded`,
which needs other tasks to run in the middle of a transaction.
"""

import aiosqlite
import pytest

from storage import engine


async def execute_here(connection, function, *args, **kwargs):
    """aiosqlite would go to its thread and back four times for each statement."""
    return function(*args, **kwargs)


class CompiledOnce(dict):
    """SQLAlchemy keys compiled statements by their engine's dialect, and each test has its own."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


COMPILED = CompiledOnce()


@pytest.fixture(autouse=True)
def quick_sqlite(request, monkeypatch):
    if request.path.parent.name != "storage" and not request.node.get_closest_marker("threaded"):
        make = engine._sqlite_engine
        monkeypatch.setattr(aiosqlite.Connection, "_execute", execute_here)
        monkeypatch.setattr(
            engine,
            "_sqlite_engine",
            lambda *to: make(*to).execution_options(compiled_cache=COMPILED),
        )
