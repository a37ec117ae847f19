"""A sheet that is out of date, in its name or its points, brings a question."""

from pathlib import Path

import pytest

ZOE = ("zoe.gcs", (Path(__file__).parents[1] / "sheets/samples/zoe.gcs").read_bytes())


@pytest.mark.parametrize(
    ("file", "first"), [(ZOE, {"name": "Kit"}), (("ulf.txt", b"Ulf\nST 12\nSkills: Traps-12"), {})]
)
async def test_a_sheet_with_the_old_name_makes_no_twin(table, file, first):
    await table.ann.type("/character import", file=file, **first)
    await table.ann.type("/character rename to:Greta")
    assert "Greta, or someone new" in (await table.ann.type("/character import", file=file)).text
    assert "Updated Greta" in (await table.ann.tap("Greta")).text


async def test_an_older_copy_is_not_imported_unasked(table):
    ann = table.ann
    await ann.type("/character import", file=ZOE)
    await table.gm.type("/award points:10")
    assert "Updated" in (await ann.type("/character import", file=ZOE)).text
    (newer,) = (await ann.type("/character export", file=ZOE)).files
    assert "Updated" in (await ann.type("/character import", file=("z", await newer.read()))).text
    assert "older copy" in (await ann.type("/character import", file=ZOE)).text
    assert (await ann.tap("Wrong file")).refused
    await ann.type("/character import", file=ZOE)
    assert "Updated" in (await ann.tap("Import it anyway")).text
