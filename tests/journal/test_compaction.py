"""Entries past undo's reach take less room, and all that reads the journal still works."""

import sqlalchemy as sa

from bot.core.runtime.upkeep import compact_journals
from storage import compaction
from storage.schema import journal
from tests.tables import export, stored_rows


async def entries(table):
    wanted = journal.select().order_by(journal.c.position)
    return await table.bot.store.inspect(lambda connection: connection.execute(wanted).all())


async def grow_old(table):
    """Put all that has happened past a reach of one action."""
    for _ in range(2):
        await table.gm.type("/roll check:12")
    await compact_journals(table.bot.store, reach=1)


def size_of(row):
    return sum(len(value) if isinstance(value, str | bytes) else 8 for value in row if value)


async def test_the_log_why_the_reveal_and_the_archive_stay_whole(table, monkeypatch):
    monkeypatch.setattr(compaction, "ENTRIES_AT_ONCE", 2)
    await table.gm.type("/task new name:wall attribute:ST points:900")
    await table.ann.type("/work wall")
    await table.gm.type("/task end wall")
    for _ in range(2):
        await table.gm.type("/roll check:12")
    before, log = await export(table), (await table.ann.type("/log")).text
    await compact_journals(table.bot.store, reach=1)
    *old, _, _ = rows = await entries(table)
    assert all(row.compacted and not (row.events or row.earlier) for row in old)
    assert not any(row.compacted for row in rows[-2:])
    assert await export(table) == before
    assert (await table.ann.type("/log")).text == log
    worked = next(row for row in old if "task.worked" in compaction.events_of(row))
    assert size_of(worked) < 700
    assert "The total was" in (await table.gm.type("/task reveal wall")).public


async def test_why_reads_a_compacted_roll(table):
    await table.ann.type("/work lockpick")
    why = (await table.ann.tap("Why?")).text
    await table.gm.type("/campaign time advance:1 min")
    await table.gm.type("/campaign time advance:1 min")
    await compact_journals(table.bot.store, reach=1)
    assert (await entries(table))[-3].compacted
    assert (await table.ann.tap("Why?")).text == why


async def test_a_round_of_100_workers_takes_under_10_kb(table):
    await table.gm.type("/character set name:Murdock stats:Leadership-14")
    await table.gm.type(
        "/task new name:wall skill:Masonry attribute:ST points:90000 setbacks:ignore "
        "crew:100 x Masonry-12 ST 11"
    )
    await table.ann.type("/lead task:wall rounds:1")
    await grow_old(table)
    led = (await entries(table))[-3]
    assert len(compaction.events_of(led)) > 10_000
    assert size_of(led) < 5_000


async def test_undo_reaches_what_is_left_and_says_why_it_goes_no_further(table):
    await table.ann.type("/work lockpick")
    await grow_old(table)
    oldest = (await entries(table))[-3]
    assert "too far to undo" in (await table.gm.type(f"/undo entry:{oldest.id}")).text
    for _ in range(2):
        assert not (await table.gm.undo()).refused
    assert "nothing to undo" in (await table.gm.type("/undo")).text


async def test_compacting_again_rewrites_nothing(table):
    await grow_old(table)
    assert await table.bot.store.inspect(lambda connection: compaction.due(connection, 1)) == {}


async def test_erasure_finds_a_deleted_character_in_compacted_entries(table):
    await table.gm.type("/roll check:DX character:Murdock")
    await table.gm.type("/task new name:Murdock's wall attribute:ST points:900")
    await table.gm.type("/character delete Murdock")
    await grow_old(table)
    await table.ann.type("/privacy")
    await table.ann.tap("Delete my data")
    await table.ann.tap("In this server")
    assert "Someone" in str((await export(table))["log"])
    assert "Murdock" not in str((await export(table))["log"]).replace("Murdock's wall", "")
    assert str(table.ann.id) not in str(await stored_rows(table))
    plain = sa.select(sa.func.count()).where(journal.c.compacted.is_(None))
    assert await table.bot.store.inspect(lambda connection: connection.scalar(plain)) == 3
