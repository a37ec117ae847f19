"""A large campaign goes out, comes back and is deleted a little at a time."""

import json
import time

import pytest

from rules.errors import Refusal
from storage import archive, detached_campaigns, sections, unpacking
from storage.batch import Batch
from storage.effort import weight_of
from tests.housekeeping.test_archives import bring_in
from tests.tables import export, state, stored_rows


def read_whole(text):
    found = sections.sections(text.encode(), None)
    return {name: list(each) if name.endswith("s") else each for name, each in found}


@pytest.mark.parametrize("chunk", [1, 2, 7, 1000])
def test_sections_read_the_same_wherever_the_text_is_cut(monkeypatch, chunk):
    monkeypatch.setattr(sections, "_READ_AT_ONCE", chunk)
    whole = {"version": 123456, "items": [{"a": 'é]"🎲', "b": [1.5, None]}, 77, []], "blanks": []}
    text = json.dumps(whole, indent=1, ensure_ascii=False)
    assert read_whole(text) == whole
    with pytest.raises(Refusal, match="at line 11"):
        read_whole(text.replace("77,", "77 8,"))


async def test_an_archive_is_read_in_parts_of_a_bounded_size(table, monkeypatch):
    await table.gm.type("/crew new name:Masons members:200 x Masonry-12")
    monkeypatch.setattr(unpacking, "PART_SIZE", 5_000)
    data, here = json.dumps(await export(table)).encode(), unpacking.Destination(1, {})
    parts = list(unpacking.parts_of(data, here))
    addresses = [address for part in parts for address in part.rows]
    assert max(sum(len(row.body) for row in part.rows.values()) for part in parts) < 10_000
    assert len(addresses) == len(set(addresses)) > 200


async def test_no_commit_of_an_import_holds_the_whole_campaign(table, monkeypatch):
    await table.gm.type("/crew new name:Masons members:500 x Masonry-12, Bow-11, Knife-10")
    before, saved = await state(table), json.dumps(await export(table)).encode()
    await table.gm.type("/campaign delete")
    await table.gm.tap("Delete for good")
    assert await stored_rows(table) == []
    sizes, accept = [], Batch.accept

    def measuring(batch, unit):
        sizes.append(sum(weight_of(row.body) for row in unit.records.changes.values()))
        accept(batch, unit)

    monkeypatch.setattr(Batch, "accept", measuring)
    await bring_in(table.gm, saved)
    assert max(sizes) < 1.1 * unpacking.PART_SIZE < sum(sizes)
    assert await state(table) == before


async def test_a_refused_import_leaves_no_row(table):
    saved = await export(table)
    await bring_in(table.gm, saved)
    before = await stored_rows(table)
    assert "its own campaign" in (await bring_in(table.gm, saved)).text
    assert await stored_rows(table) == before


async def test_an_import_that_was_cut_off_is_cleared_after_an_hour(table):
    store, before = table.bot.store, await stored_rows(table)
    data = json.dumps(await export(table)).encode()
    parts = list(unpacking.parts_of(data, unpacking.Destination(1, {})))[:-1]
    await detached_campaigns.bring_in(store, 7, map(detached_campaigns.sealed, parts))
    await detached_campaigns.clear_abandoned(store, time.time())
    assert len(await stored_rows(table)) > len(before)
    await detached_campaigns.clear_abandoned(
        store, time.time() + detached_campaigns.ABANDONED_AFTER + 1
    )
    assert await stored_rows(table) == before


async def test_a_campaign_that_is_too_large_is_refused_before_it_is_loaded(table, monkeypatch):
    await table.gm.type("/crew new name:Masons members:200 x Masonry-12")
    monkeypatch.setattr(archive, "MAX_TEXT", 20_000)
    rows, export_from = [], archive.export

    def counting(unit, names):
        query = unit.query
        unit.query = lambda statement: rows.extend(found := query(statement)) or found
        return export_from(unit, names)

    monkeypatch.setattr(archive, "export", counting)
    assert "too large" in (await table.gm.type("/campaign export")).text
    assert len(rows) == 1
