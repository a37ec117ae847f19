"""The same SQLite file and statements, without the costs that took half of a command test's time.

The tests of storage and of the real process go without this, and so does one marked `threaded`,
which needs other tasks to run in the middle of a transaction.
"""

import pytest
import sqlalchemy as sa

from storage import engine


class EngineHere:
    """In place of aiosqlite, which goes to its thread and back four times for each statement."""

    def __init__(self, sync_engine):
        self.sync_engine = sync_engine

    def execution_options(self, **options):
        return EngineHere(self.sync_engine.execution_options(**options))

    async def connect(self):
        return ConnectionHere(self.sync_engine.connect())

    async def dispose(self):
        self.sync_engine.dispose()


class ConnectionHere:
    def __init__(self, connection):
        self.connection = connection

    async def run_sync(self, use):
        return use(self.connection)

    async def aclose(self):
        self.connection.close()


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
    if request.path.parent.name == "storage" or request.node.get_closest_marker("threaded"):
        return
    as_the_bot_does = engine._sqlite_engine

    def create(address, **options):
        return EngineHere(sa.create_engine(address.set(drivername="sqlite"), **options))

    def make(address):
        made = as_the_bot_does(address)
        sa.event.listen(made.sync_engine, "connect", never_wait_for_the_disk)
        return made.execution_options(compiled_cache=COMPILED)

    monkeypatch.setattr(engine, "create_async_engine", create)
    monkeypatch.setattr(engine, "_sqlite_engine", make)
