"""/character export, through the real worker."""

import json

import pytest

from tests.sheets.gcs_files import row_named, saved, zoe
from tests.tables import state


@pytest.fixture
async def earned(table):
    """Ann plays Zoë, who has been awarded 5 points and has spent 4 on Lockpicking."""
    await table.ann.type("/character import", file=("Zoe.gcs", saved(zoe())))
    await table.gm.type("/award points:5 reason:The abbey")
    await table.gm.type("/spend skill:Lockpicking points:4 character:Zoë")
    return table


async def export(person, file, more=""):
    data = file if isinstance(file, bytes) else saved(file)
    return await person.type(f"/character export{more}", file=("Zoe.gcs", data))


async def numbers(answer):
    file = json.loads(await answer.files[0].read())
    return file["total_points"], row_named(file, "Lockpicking")["points"]


async def test_a_file_comes_back_with_what_was_earned_and_counts_it_once(earned):
    before = await state(earned)
    answer = await export(earned.ann, zoe())
    assert "8 → 12 points, level 16" in answer.text
    assert (answer.public, answer.files[0].filename) == ("", "Zoe.gcs")
    assert await numbers(answer) == (155, 12)
    assert await state(earned) == before

    result = await answer.files[0].read()
    again = await export(earned.ann, result)
    assert await again.files[0].read() == result
    await earned.gm.type("/spend skill:Lockpicking points:1 character:Zoë")
    later = await export(earned.ann, result)
    assert await numbers(later) == (155, 13)

    told = len(earned.gm.dms())
    await earned.ann.type("/character import", file=("Zoe.gcs", await later.files[0].read()))
    assert "Lockpicking/TL3 16 · 13 pts\n" in (await earned.ann.type("/character show")).text
    assert len(earned.gm.dms()) == told
    assert "Zoë · up to date" in (await earned.gm.tap("What sheets lack")).text


@pytest.mark.parametrize(("choice", "points"), [("Make it", 12), ("Count both", 14), ("Leave", 10)])
async def test_a_skill_that_has_changed_meanwhile_brings_a_question(earned, choice, points):
    file = zoe()
    row_named(file, "Lockpicking")["points"] = 10
    assert "the file has 10, and here it has 12" in (await export(earned.ann, file)).text
    assert await numbers(await earned.ann.tap(choice)) == (155, points)


@pytest.mark.parametrize(("choice", "total"), [("Yes", 155), ("No", 160)])
async def test_a_total_that_was_raised_by_hand_brings_a_question(earned, choice, total):
    assert "by hand?" in (await export(earned.ann, zoe() | {"total_points": 155})).text
    assert await numbers(await earned.ann.tap(choice)) == (total, 12)


@pytest.mark.parametrize(("choice", "wanted"), [("Bring them", (155, 12)), ("Leave", (150, 8))])
async def test_an_older_copy_brings_a_question(earned, choice, wanted):
    result = await (await export(earned.ann, zoe())).files[0].read()
    await earned.ann.type("/character import", file=("Zoe.gcs", result))
    assert "Lockpicking/TL3 (8, not 12)" in (await export(earned.ann, zoe())).text
    assert await numbers(await earned.ann.tap(choice)) == wanted


async def test_another_characters_file_brings_a_question(earned):
    other = zoe() | {"id": "A" * 17, "profile": {"name": "Dai"}}
    assert "It is the sheet of Dai" in (await export(earned.ann, other)).text
    assert (await earned.ann.tap("Wrong file")).refused
    assert "Is that file Hilda's?" in (await export(earned.bob, zoe())).text
    assert (await export(earned.bob, zoe(), " name:Zoë")).refused

    await earned.ann.type("/character rename to:Zed")
    assert await numbers(await export(earned.ann, zoe())) == (155, 12)


async def test_any_other_file_or_none_gives_a_stat_block_and_the_changes(earned):
    answers = [await export(earned.ann, data) for data in (b"%PDF-1.4", zoe() | {"version": 2})]
    assert all("only GCS files of version 4 or 5" in answer.text for answer in answers)
    assert "damaged" in (await export(earned.ann, saved(zoe())[:300])).text

    answer = await earned.ann.type("/character export")
    assert "Lockpicking/TL3: 8 → 12 points, level 16\nTotal: +5 points" in answer.text
    await earned.ann.type("/character import", file=("Zoe.txt", await answer.files[0].read()))
    shown = (await earned.ann.type("/character show")).text
    assert "Lockpicking/TL3 16 · 12 pts\n" in shown
    assert "1 unspent point" in shown


async def test_an_import_names_logged_study_and_points_spent_on_the_sheet(earned):
    file = zoe()
    sessions = [{"type": "teacher", "hours": 100}, {"type": "self", "hours": 20}]
    row_named(file, "Poetry").update(study=sessions, points=2, calc={"level": 13})
    answer = await earned.ann.type("/character import", file=("Zoe.gcs", saved(file)))
    assert "Poetry: 120 h" in answer.text
    assert "That took 1 of your unspent points" in answer.text
