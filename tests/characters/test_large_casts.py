"""Using one name costs the same however many NPCs there are. Rows are counted, not time."""

import pytest

from storage import records
from storage.batch import Batch


@pytest.fixture
def cost(monkeypatch):
    """The rows that queries have given, and the sheets that were parsed."""
    counts = {"rows": 0, "sheets": 0}
    query, decode = Batch.query, records.decode

    def counting_query(batch, statement):
        rows = query(batch, statement)
        counts["rows"] += len(rows)
        return rows

    def counting_decode(kind, body):
        counts["sheets"] += kind.stored_as == "characters"
        return decode(kind, body)

    monkeypatch.setattr(Batch, "query", counting_query)
    monkeypatch.setattr(records, "decode", counting_decode)
    return counts


async def test_a_command_reads_only_the_characters_that_it_needs(table, cost):
    gm = table.gm
    await gm.type("/crew new name:Masons members:300 x Masonry-12 ST 11 IQ 10")
    await gm.type("/character set name:Marta stats:IQ 13, Teaching-14, Merchant-15 npc:true")
    await gm.type("/downtime open 1 month")
    steps = [
        lambda: gm.suggestions("/roll", "character", ""),
        lambda: gm.suggestions("/roll", "character", "sons 2"),
        lambda: gm.suggestions("/roll", "check", "ma", character="Masons 7"),
        lambda: gm.suggestions("/learn", "teacher", "ma"),
        lambda: gm.suggestions("/group add", "who", "ma"),
        lambda: gm.suggestions("/task new", "skill", "ma"),
        lambda: gm.type("/roll check:Masonry character:Masons 7"),
        lambda: gm.type("/character set name:Masons 7 stats:ST 12"),
        lambda: gm.type("/character set name:Quill stats:ST 12 npc:true"),
        lambda: gm.type("/crew new name:Guild members:Marta; 2 x Merchant-12"),
        lambda: gm.type("/learn skill:Merchant hours:100 teacher:Marta character:Hilda"),
        lambda: gm.type("/task new name:wall skill:Masonry attribute:ST points:900"),
        lambda: gm.type("/character delete Masons 9"),
        lambda: gm.type("/gm"),
    ]
    for number, step in enumerate(steps):
        cost.update(rows=0, sheets=0)
        answer = await step()
        assert answer, number
        assert not getattr(answer, "refused", False), answer
        assert cost["sheets"] <= 8, number
        assert cost["rows"] <= 60, number


async def test_lists_of_names_parse_no_npc(table, cost):
    await table.gm.type("/crew new name:Masons members:300 x Masonry-12")
    for command in ("/character list", "/group new skill:Masonry", "/roll check:ST character:Zed"):
        cost.update(sheets=0)
        await table.gm.type(command)
        assert cost["sheets"] <= 4, command


async def test_names_are_offered_by_start_then_by_part_whatever_their_accents(table):
    for name in ("Bérénice", "Old Ber", "100% Bear", "Hilda"):
        await table.gm.type(f"/character set name:{name} stats:ST 10 npc:true")

    async def offered(typed):
        return await table.gm.suggestions("/roll", "character", typed)

    assert await offered("BER") == ["Bérénice", "Old Ber"]
    assert await offered("%") == ["100% Bear"]
    assert await offered("hilda (n") == ["Hilda (NPC)"]
    assert await offered("\0") == []
    assert await table.ann.suggestions("/roll", "character", "") == ["Murdock"]


async def test_undo_restores_a_name(table):
    await table.gm.type("/character delete Hilda")
    assert await table.gm.suggestions("/roll", "character", "hil") == []
    await table.gm.undo()
    assert await table.gm.suggestions("/roll", "character", "hil") == ["Hilda"]
