import asyncio
import contextlib
import os
import shutil
import sqlite3
import time
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot import cli
from storage import backups, bot_state, migrate, retention, schema
from storage.engine import Database
from tests import postgres

DAY = backups.DAY
LATER_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{head}"


def upgrade():
    op.add_column("facts", sa.Column("extra", sa.Text))
    {then}
"""


async def test_the_migrations_make_the_tables_that_the_code_expects(store):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), schema.metadata)

    assert await store.inspect(differences) == []
    versions = Path(migrate.__file__).with_name("migrations") / "versions"
    assert max(file.name[:4] for file in versions.glob("*.py")) == migrate.HEAD


async def test_sqlite_is_set_to_lose_no_commit(store):
    if store.database.file is None:
        pytest.skip("this run is on PostgreSQL")

    def pragmas(connection):
        names = ("journal_mode", "synchronous")
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    assert await store.chore(pragmas) == ["wal", 2]


@pytest.fixture
def host(tmp_path, new_database, monkeypatch):
    """A host's folder and database. Gives a way to read or set the one fact that it holds."""
    url = new_database()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", url)
    monkeypatch.setattr(os, "umask", lambda mask: mask)
    assert cli.main(["migrate"]) == 0

    async def fact(value):
        async with contextlib.aclosing(Database(url)) as database:
            if value:
                await database.write(partial(bot_state.remember, name="fact", value=value))
            return await database.read(partial(bot_state.recall, name="fact"))

    return lambda value=None: asyncio.run(fact(value))


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_is_backed_up_first_and_is_all_or_nothing(host, tmp_path, monkeypatch, fails):
    host("kept")
    head = migrate.HEAD
    shutil.copytree(Path(migrate.__file__).with_name("migrations"), tmp_path / "migrations")
    then = "op.execute('SELECT * FROM nowhere')" if fails else "pass"
    (tmp_path / "migrations/versions/9000.py").write_text(
        LATER_MIGRATION.format(head=head, then=then)
    )
    monkeypatch.setattr(migrate, "__file__", str(tmp_path / "migrate.py"))
    monkeypatch.setattr(migrate, "HEAD", "9000")
    assert cli.main(["migrate"]) == fails
    (before,) = backups.made_in(tmp_path / "backups", backups.BEFORE_MIGRATION)
    assert cli.main(["backup", "after.db"]) == 0
    for file, expected in (
        (before, ("fact", "kept")),
        ("after.db", ("fact", "kept") + (None,) * (not fails)),
    ):
        with contextlib.closing(sqlite3.connect(file)) as copy:
            assert copy.execute("SELECT * FROM facts").fetchall() == [expected]


def test_restoring_keeps_what_it_replaces(host, tmp_path):
    host("old")
    assert cli.main(["backup", "it's a 100% copy?.db"]) == 0
    host("new")
    assert cli.main(["restore", "it's a 100% copy?.db"]) == 0
    assert host() == "old"
    (replaced,) = backups.made_in(tmp_path / "backups", backups.BEFORE_RESTORE)
    assert cli.main(["restore", str(replaced)]) == 0
    assert host() == "new"


@postgres.needed
async def test_a_plain_postgresql_address_is_in_use_only_while_a_bot_has_it_open():
    async with contextlib.aclosing(Database(postgres.SERVER)) as restorer:
        assert not await backups.is_in_use(restorer)
        async with contextlib.aclosing(Database(postgres.SERVER)) as bot:
            name = await bot.read(lambda c: c.exec_driver_sql("SHOW application_name").scalar())
            assert name == "spadework"
            assert await backups.is_in_use(restorer)


def test_a_damaged_database_is_set_aside_by_a_restore(host, tmp_path):
    if not (file := tmp_path / "0.db").exists():
        pytest.skip("this run is on PostgreSQL")
    host("kept")
    cli.main(["backup", "copy.db"])
    file.write_bytes(file.read_bytes()[:4096] + b"rot" * 9000)
    assert cli.main(["restore", "copy.db"]) == 0
    assert host() == "kept"
    assert len(list(tmp_path.glob("0.db.damaged-*"))) == 1


def test_a_bad_file_name_gets_one_sentence_and_changes_nothing(host, tmp_path, capsys):
    host("kept")
    cli.main(["backup", "copy.db"])
    (tmp_path / "cut.db").write_bytes((tmp_path / "copy.db").read_bytes()[:20_000])
    (tmp_path / "notes.txt").write_text("Not a database at all. " * 50)
    (tmp_path / "empty.db").touch()
    for arguments, cause in [
        (["backup", "notes.txt"], "already exists"),
        (["backup", "nowhere/copy.db"], "No such file"),
        (["restore", "missing.db"], "no file"),
        (["restore", "cut.db"], "damaged"),
        (["restore", "notes.txt"], "not a Spadework backup"),
        (["restore", "empty.db"], "not a Spadework backup"),
    ]:
        assert cli.main(arguments) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert cause in line
    assert host() == "kept"


def copies_left(folder, names, dailies, today):
    for name in names:
        (folder / name).touch()
    now = datetime.fromisoformat(f"{today}T04:00Z").timestamp()
    retention.rotate(folder, dailies, folder / "bot.db", now)
    return sorted(file.name for file in folder.iterdir())


def test_rotation_keeps_the_newest_dailies_and_never_touches_the_hosts_own_files(tmp_path):
    dailies = [f"daily-202601{day:02}-040000.db" for day in range(1, 11)]
    own = ["bot.db", "bot.db.damaged-by-me", "daily-mine.db"]
    left = copies_left(tmp_path, [*dailies, *own, f"{dailies[0]}.partial"], 2, "2026-01-10")
    assert left == sorted(dailies[-2:] + own)
    assert [backups.is_due(tmp_path, time.time() + days * DAY) for days in (0, 1)] == [False, True]


@pytest.mark.parametrize("dailies", [0, 7])
def test_no_copy_outlives_30_days_however_seldom_the_bot_runs(tmp_path, dailies):
    def made_on(day):
        at = datetime(2026, 1, day, 4, tzinfo=UTC)
        occasions = (backups.DAILY, backups.BEFORE_MIGRATION, backups.BEFORE_RESTORE)
        damaged = retention.damaged_name("bot.db", at.timestamp())
        return [f"{each}-{at:%Y%m%d-%H%M%S}.db" for each in occasions] + [damaged, f"{damaged}-wal"]

    left = copies_left(tmp_path, made_on(1) + made_on(2), dailies, "2026-01-31")
    assert left == sorted(made_on(2))


def test_a_host_who_asks_for_60_dailies_has_them_for_60_days(tmp_path):
    dailies = ["daily-20260101-040000.db", "daily-20260102-040000.db"]
    assert copies_left(tmp_path, dailies, 60, "2026-03-02") == dailies[1:]
