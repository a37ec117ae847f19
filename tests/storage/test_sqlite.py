"""Each transaction on an SQLite file runs whole in a thread."""

import asyncio
import contextlib
import threading

import pytest

from storage.engine import Database, read_url
from tests.storage.acting import until


@pytest.fixture
async def database(tmp_path):
    async with contextlib.aclosing(Database.at(tmp_path / "game.db")) as database:
        await database.command("PRAGMA journal_mode=WAL")
        await database.write(lambda sql: sql.exec_driver_sql("CREATE TABLE rolls (dice)").close())
        yield database


def rolls(sql):
    return sql.exec_driver_sql("SELECT dice FROM rolls").scalars().all()


@pytest.mark.parametrize(("is_cancelled", "saved"), [(False, [9]), (True, [])])
async def test_a_write_holds_up_no_read_and_is_not_kept_if_cancelled(database, is_cancelled, saved):
    has_written, may_end = threading.Event(), threading.Event()

    def slow(sql):
        sql.exec_driver_sql("INSERT INTO rolls VALUES (9)")
        has_written.set()
        may_end.wait(30)

    writing = asyncio.create_task(database.write(slow))
    await until(has_written.is_set)
    assert await database.read(rolls) == []
    if is_cancelled:
        writing.cancel()
        await asyncio.wait([writing])
    may_end.set()
    await database.aclose()
    assert await database.read(rolls) == saved


def test_an_address_may_name_any_driver():
    assert read_url("sqlite+aiosqlite:///game.db") == read_url("sqlite:///game.db")
