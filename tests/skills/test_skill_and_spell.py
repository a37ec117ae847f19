"""A skill and a spell of one name are two things."""

import json

import pytest

from rules.characters import Character
from rules.stored.versions import decode
from tests.tables import state

SHEET = (
    "Tove\nST 11; DX 12; IQ 13; HT 10.\n"
    "Skills: Climbing (A) DX-1 [1]-11.\nSpells: Climbing (H) IQ+3 [16]-16."
)


@pytest.fixture
async def tove(table):
    await table.ann.type("/character import")
    await table.ann.fill(SHEET)
    return table.ann


async def stored(table):
    return next(each for each in (await state(table))["characters"] if each["name"] == "Tove")


async def levels(table):
    return {skill["kind"]: skill["level"] for skill in (await stored(table))["skills"]}


async def test_a_roll_asks_which_and_either_can_be_typed(table, tove):
    assert await tove.suggestions("/roll", "check", "clim") == [
        "Climbing (skill)",
        "Climbing (spell)",
    ]
    assert not (await tove.type("/roll check:Climbing")).public
    assert "vs 16" in (await tove.tap("Climbing (spell)")).public
    assert "vs 11" in (await tove.type("/roll check:climbing (skill)")).public
    assert "vs 18" in (await tove.type("/roll check:Climbing (spell)+2")).public


async def test_a_task_asks_which_once(table, tove):
    await table.gm.type("/task new name:cliff skill:Climbing attribute:DX points:900")
    await tove.type("/work cliff")
    assert "vs 11" in (await tove.tap("Climbing (skill)")).public
    assert "vs 11" in (await tove.type("/work cliff")).public


async def test_study_changes_only_the_one_that_is_picked(table, tove):
    table.dice.script(learning=[3] * 40)
    await tove.type("/learn skill:Climbing hours:2000")
    await tove.tap("Climbing (spell)")
    after = await levels(table)
    assert after["skill"] == 11
    assert after["spell"] > 16


async def test_a_spell_can_be_learned_beside_the_skill(table):
    table.dice.script(learning=[3] * 40)
    await table.ann.type("/learn skill:Lockpicking IQ/H spell hours:1000")
    offered = await table.ann.suggestions("/roll", "check", "lockp")
    assert offered == ["Lockpicking (skill)", "Lockpicking (spell)"]
    assert "vs 14" in (await table.ann.type("/roll check:Lockpicking (skill)")).public


async def test_each_rusts_by_itself(table, tove):
    await table.gm.type("/campaign learning rust:on")
    await table.gm.type("/campaign time advance:7 months")
    await table.gm.tap("Let the time pass")
    assert "vs 14" in (await tove.type("/roll check:Climbing (spell)")).public
    assert "vs 16" in (await tove.type("/roll check:Climbing (spell)")).public
    assert "vs 9" in (await tove.type("/roll check:Climbing (skill)")).public


async def test_each_decays_by_itself(table, tove):
    await table.gm.type("/campaign learning decay:true")
    await table.gm.type("/character delete Murdock")
    await table.gm.type("/character delete Hilda")
    table.dice.script(decay=[4, 18])
    await table.gm.type("/campaign time advance:7 months")
    await table.gm.tap("Let the time pass")
    assert await levels(table) == {"skill": 11, "spell": 15}


async def test_a_typed_change_must_say_which(table, tove):
    refusal = await tove.type("/character set name:Tove stats:Climbing-12")
    assert refusal.refused
    assert "Climbing (skill) or Climbing (spell)" in refusal.text
    changed = await tove.type("/character set name:Tove stats:Climbing (spell)-17")
    assert "Climbing (spell) 16 → 17" in changed.text
    assert await levels(table) == {"skill": 11, "spell": 17}


async def test_an_import_keeps_them_apart(table, tove):
    await tove.type("/character import")
    answer = await tove.fill(SHEET.replace("DX-1 [1]-11", "DX [2]-12"))
    assert "Climbing (skill) 11 → 12" in answer.text
    assert await levels(table) == {"skill": 12, "spell": 16}


async def test_the_one_that_is_left_has_its_plain_name_and_its_own_marks(table, tove):
    await table.gm.type("/campaign time advance:1 day")
    await tove.type("/roll check:Climbing (spell)")
    await tove.type("/character remove skill:Climbing (skill)")
    assert (await stored(table))["training"]["last_used"] == {"climbing": 24 * 3600}
    assert "vs 16" in (await tove.type("/roll check:Climbing")).public


def test_namesakes_stored_by_the_first_release_are_told_apart():
    skills = [{"name": "Shield", "level": 10}, {"name": "Shield", "level": 16, "kind": "spell"}]
    training = {"last_used": {"shield": 5}, "ledger": {"shield": 40}}
    body = json.dumps({"key": "k", "name": "Tove", "skills": skills, "training": training})

    tove = decode(Character, body)

    assert [skill.title for skill in tove.skills] == ["Shield (skill)", "Shield (spell)"]
    assert tove.training.last_used == {"shield (skill)": 5, "shield (spell)": 5}
    assert tove.training.ledger == {"shield (skill)": 40}
