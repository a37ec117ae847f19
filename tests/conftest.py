import asyncio
import contextlib
import gc
import itertools
import os
import shutil

import pytest
from hypothesis import settings

from storage.engine import Database
from storage.migrate import migrate
from tests import postgres
from tests.quick_charts import leaving_charts_undrawn
from tests.tables import WORKER, everything_seen, play_at

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the worker; spare threads spin on the other core


def pytest_collection_modifyitems(items):
    """The whole games go first, or one core would still be playing them when the other is done."""
    items.sort(key=lambda item: item.path.parent.name != "whole")


def pytest_collection_finish():
    """All that is loaded by now stays, and searching it for garbage would slow every test."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def quick_charts(request, monkeypatch):
    if not request.node.get_closest_marker("drawn"):
        monkeypatch.setattr(WORKER, "run", leaving_charts_undrawn(WORKER.run))


@pytest.fixture
def new_database(tmp_path):
    """Gives the URL of a new, empty database each time that it is called."""
    if postgres.SERVER:
        return postgres.new_database
    numbers = itertools.count()
    return lambda: f"sqlite:///{tmp_path}/{next(numbers)}.db"


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    async def make(file):
        async with contextlib.aclosing(Database.at(file)) as database:
            await migrate(database)
        return file

    loop = asyncio.new_event_loop()
    with contextlib.closing(loop):
        return loop.run_until_complete(make(tmp_path_factory.mktemp("migrated") / "empty.db"))


@pytest.fixture
def ready_database(new_database, migrated_file):
    """As `new_database`, with its tables made: a copy is quicker than running the migrations."""

    def make():
        url = new_database()
        if not postgres.SERVER:
            shutil.copy(migrated_file, url.removeprefix("sqlite:///"))
        return url

    return make


@pytest.fixture
async def empty_table(ready_database):
    """A server that has just invited the bot."""
    async with play_at(ready_database()) as table:
        yield table


@pytest.fixture
async def table(empty_table):
    """A campaign in which Ann plays Murdock and Bob plays Hilda."""
    await empty_table.seat()
    return empty_table


@pytest.fixture
def twins(ready_database):
    """Plays `game(table, secret)` for each secret, and gives all that the players could see.

    The game may return more of what they saw, such as autocomplete.
    """

    async def play(game, *secrets, seed=0):
        views = []
        for secret in secrets:
            async with play_at(ready_database(), seed) as table:
                await table.seat()
                more = await game(table, secret)
                seen = [await everything_seen(player) for player in (table.ann, table.bob)]
                views.append("\n".join([*seen, repr(more)]))
        return views

    return play
