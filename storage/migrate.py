"""Creating the database and bringing it up to date."""

from pathlib import Path

import sqlalchemy as sa

from rules.errors import Refusal
from storage.engine import Database

HEAD = "0003"  # revisions are numbered in order
_SCHEMA_LOCK = 0x5ADE


async def migrate(database: Database) -> None:
    is_due = await database.read(revision) != HEAD
    if database.file:
        await database.command("PRAGMA journal_mode=WAL")
    if is_due:
        await database.write(upgrade)


def revision(connection: sa.Connection) -> str | None:
    """How far the database has been migrated. One that we could not understand is refused."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if found and not (found.isdecimal() and found <= HEAD):
        raise Refusal(
            "That database was written by a newer Spadework and has been left untouched; "
            "upgrade Spadework, or use a backup from before the upgrade."
        )
    return found


def upgrade(connection: sa.Connection, target: str | None = None) -> None:
    from alembic import command, config  # large, and needed only when a migration is due

    if connection.dialect.name == "postgresql":  # two processes may start at once
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_SCHEMA_LOCK)))
    settings = config.Config(attributes={"connection": connection})
    location = str(Path(__file__).with_name("migrations"))
    settings.set_main_option("script_location", location.replace("%", "%%"))
    command.upgrade(settings, target or HEAD)
