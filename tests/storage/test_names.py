"""The names kept beside records, which the second migration fills in for older ones."""

import contextlib
import gzip
import sqlite3
from pathlib import Path

import sqlalchemy as sa

from rules.characters import Character
from rules.model import Record
from rules.skills import Skill
from rules.stored.versions import decode
from scripts import shapes
from storage import migrate
from storage.engine import Database
from storage.names import Listing, is_listed, listing_of
from storage.schema import campaigns, records

RELEASED = Path(__file__).parents[1] / "fixtures" / "0.1.0" / "spadework.db.gz"


async def test_the_migration_lists_old_records_as_saving_them_would(new_database):
    shapes.kinds()  # loads every kind
    with contextlib.closing(sqlite3.connect(":memory:")) as old:
        data = bytearray(gzip.decompress(RELEASED.read_bytes()))
        data[18:20] = b"\1\1"  # a database in memory cannot be in WAL mode
        old.deserialize(bytes(data))
        rows = old.execute("SELECT kind, key, shelf, body FROM records").fetchall()
    skills = (
        Skill(name="Guns", tech_level="8", specialization="Pistol"),
        Skill(name="Kicking", kind="technique", base="Karate"),
    )
    zoe = Character(key="z", name="Zoë", attributes={"ST": 9, "Sanity": 12}, skills=skills)
    rows.append(("characters", zoe.key, zoe.shelf, zoe.model_dump_json()))  # whole, as then

    def migrated(connection):
        migrate.upgrade(connection, "0001")
        connection.execute(campaigns.insert(), {"id": 1, "guild_id": 1})
        stored = [dict(zip(("kind", "key", "shelf", "body"), row, strict=True)) for row in rows]
        connection.execute(records.insert().values(campaign_id=1), stored)
        migrate.upgrade(connection)
        return connection.execute(sa.select(records)).all()

    async with contextlib.aclosing(Database(new_database())) as database:
        found = await database.write(migrated)

    assert len(found) == len(rows)
    for row in found:
        kind = Record.types[row.kind]
        expected = listing_of(decode(kind, row.body)) if is_listed(kind) else Listing()
        assert (row.name, row.folded_name, row.keywords, row.stats, row.alarm_at) == expected
