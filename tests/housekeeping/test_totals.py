"""Limits multiply, so there are totals too. Past one, a campaign can be read, exported and cut."""

import gzip
import json
from string import ascii_lowercase

import pytest

from rules.errors import Refusal
from storage import archive_counts, cast_size, records
from storage.unpacking import Destination, parts_of
from tests.tables import export

MANY = ", ".join(f"Art{a}{b}-12" for a in ascii_lowercase[:12] for b in ascii_lowercase)


async def test_a_cast_past_its_total_of_stats_cannot_grow_but_plays_on(table, monkeypatch):
    await table.gm.type("/crew new name:Masons members:5 x Masonry-12, Climbing-11")
    monkeypatch.setattr(cast_size, "MAX_CAST_STATS", 10)
    refused = await table.ann.type("/character set name:Murdock stats:Juggling-12")
    assert "can have 10 attributes, skills and traits in all" in refused.text
    assert "Juggling" not in (await table.ann.type("/character show")).text
    await table.ann.type("/character set name:Murdock stats:Lockpicking-100")
    assert "vs 100" in (await table.ann.type("/roll check:Lockpicking")).public
    assert "Masons" in str(await export(table))


async def test_a_full_server_can_read_export_and_trim_and_then_plays_again(table, monkeypatch):
    disk = table.bot.store.disk
    await table.ann.type(f"/character set name:Murdock stats:{MANY}")
    monkeypatch.setattr(disk, "_most", 12_000)
    await table.bob.type("/roll check:DX")
    await disk.finish()
    assert "raise server_mib" in (await table.bob.type("/roll check:DX")).text
    assert "Hilda" in (await table.gm.type("/log")).text
    assert "Artlz" in str(await export(table))
    await table.ann.type("/character delete name:Murdock")
    await disk.finish()
    assert "vs" in (await table.bob.type("/roll check:DX")).public


async def test_a_roll_or_a_keystroke_parses_only_the_sheet_in_use(table, monkeypatch):
    for name in ("Ada", "Bea", "Cy"):
        await table.ann.type(f"/character set name:{name} stats:Lockpicking-12, {MANY}")
    await table.ann.type("/character use name:Bea")
    parsed, decode = [], records.decode

    def noting(kind, body):
        parsed.append(record := decode(kind, body))
        return record

    monkeypatch.setattr(records, "decode", noting)
    assert "Bea" in (await table.ann.type("/roll check:Artlz")).public
    assert await table.ann.suggestions("/roll", "check", "Art")
    assert len(await table.ann.suggestions("/roll", "character", "")) == 4
    assert "Bea" in (await table.ann.type("/work lockpick")).public
    assert {each.name for each in parsed if each.stored_as == "characters"} == {"Bea"}


@pytest.mark.parametrize(
    ("limit", "named"),
    [
        ("MAX_NPCS", "over 0 NPCs"),
        ("MAX_CHARACTERS_A_PLAYER", "characters of one player"),
        ("MAX_CAST_STATS", "attributes, skills and traits in all"),
        ("MOST_SOURCES", "over 0 sources"),
        ("MOST_TASKS_IN_A_CHANNEL", "unfinished tasks for one channel"),
        ("MAX_PROJECTS", "over 0 unfinished projects"),
    ],
)
async def test_an_archive_is_held_to_the_limits_of_commands(table, monkeypatch, limit, named):
    await table.gm.type("/crew new name:Masons members:2 x Masonry-12")
    await table.gm.type("/project new name:Wall attribute:ST points:500 crew:Masons")
    await table.gm.type("/source new name:Annals block:Base time: 2h; Knows: History-12")
    data = json.dumps(await export(table)).encode()
    monkeypatch.setattr(archive_counts, limit, 0)
    with pytest.raises(Refusal, match=named):
        list(parts_of(data, Destination(1, {})))


@pytest.mark.parametrize("letters", ["a", '\\"'])
def test_one_endless_value_in_an_archive_is_refused_before_it_is_all_read(letters):
    start = json.dumps({"version": 2, "campaign": [{"name": "…"}]}).partition("\\u2026")[0]
    data = gzip.compress(f"{start}😀{letters * 3_000_000}".encode())
    with pytest.raises(Refusal, match="1,000,000 characters in one value"):
        list(parts_of(data, Destination(1, {})))
