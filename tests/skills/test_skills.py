import json

from tests.tables import state

SET = "/character set name:Murdock stats:"


async def test_what_a_typed_skill_rolls(table):
    await table.ann.type(f"{SET}Guns/TL8 (Pistol)-14")
    for typed, shown, level in [
        ("Stealth", "Stealth (default DX−5)", 8),
        ("Lockpicking (DX)", "Lockpicking (DX)", 15),
        ("lockpicking dx", "Lockpicking (DX)", 15),
        ("Research (Library)", "Research", 12),
        ("guns pistol", "Guns/TL8 (Pistol)", 14),
        ("guns rifle", "Guns (Rifle) (default Guns/TL8 (Pistol)−2)", 12),
        ("str", "Streetwise", 13),
    ]:
        rolled = (await table.ann.type(f"/roll check:{typed}")).public
        assert f"Murdock · {shown} ·" in rolled
        assert f"vs {level} " in rolled


async def test_why_names_the_default_and_their_own_skills_are_offered_first(table):
    await table.ann.type("/roll Stealth")
    assert "default DX−5" in (await table.ann.tap("Why?")).text
    offered = await table.ann.suggestions("/roll", "check", "st")
    assert offered[0] == "Streetwise"
    assert "Stealth" in offered


async def test_tasks_and_groups_use_another_attribute(table):
    await table.gm.type("/task new name:door skill:Lockpicking (DX) points:500")
    assert "vs 15" in (await table.ann.type("/work door")).public
    await table.gm.type("/group new skill:Lockpicking (DX)")
    await table.gm.type("/group add Murdock")
    assert "vs 15" in (await table.gm.type("/group roll")).public


async def test_another_specialisation_is_asked_about_once_in_a_task(table):
    await table.ann.type(f"{SET}History (Greece)-15")
    await table.gm.type("/task new name:scroll skill:History (Rome) points:500")
    table.dice.script(work=[9, 9])
    assert "not on the sheet" in (await table.ann.type("/work scroll")).text
    assert "vs 6" in (await table.ann.tap("History (Rome), untrained")).public
    assert "vs 6" in (await table.ann.type("/work scroll")).public


async def test_a_skill_with_no_general_default_asks_for_the_specialisation(table):
    assert "needs a specialisation" in (await table.ann.type("/roll Navigation")).text
    assert "vs 7" in (await table.ann.tap("Navigation (Land)")).public


async def test_area_knowledge_asks_once_whether_they_lived_there(table):
    before = await state(table)
    await table.ann.type("/roll check:Area Knowledge (Bree)")
    assert "vs 8" in (await table.ann.tap("Lived there")).public
    await table.gm.undo()
    assert await state(table) == before
    await table.ann.type("/roll check:Area Knowledge (Bree)")
    await table.ann.tap("Lived there")
    assert "vs 8" in (await table.ann.type("/roll check:Area Knowledge (bree)")).public
    await table.ann.type("/roll check:Area Knowledge (Rohan)")
    assert "has no Area Knowledge (Rohan)" in (await table.ann.tap("Never lived there")).text


async def test_manual_dexterity_is_offered_once(table):
    await table.ann.type(f"{SET}Advantages: High Manual Dexterity 2")
    table.dice.script(work=[9, 9, 9])
    assert "fine work" in (await table.ann.type("/work lockpick")).text
    await table.ann.tap("Fine work: add it")
    for bonus in ("", " bonus:High Manual Dexterity +2"):
        assert "vs 14" in (await table.ann.type(f"/work task:lockpick{bonus}")).public
        assert (await table.ann.tap("Why?")).text.count("High Manual Dexterity +2") == 1
    assert "vs 17" in (await table.ann.type("/roll check:Lockpicking (DX)")).public


async def test_study_needs_no_type_and_a_talent_may_shorten_it(table):
    await table.ann.type(f"{SET}Artificer 2")
    await table.gm.type("/campaign learning talents:True")
    table.dice.script(learning=[10])
    learned = (await table.ann.type("/learn Carpentry hours:160")).public
    assert "10 vs 10" in learned
    assert "level 10 → 14" in learned
    assert "20% less time" in (await table.ann.tap("Why?")).text


async def test_a_gcs_sheets_own_bonuses_add_to_a_default(table):
    bonus = {"type": "skill_bonus", "amount": 1, "per_level": True}
    bonus["name"] = {"compare": "is", "qualifier": "Stealth"}
    sheet = {
        "version": 5,
        "profile": {"name": "Murdock"},
        "attributes": [{"attr_id": "dx", "calc": {"value": 13}}],
        "traits": [{"name": "Talent (Craftiness)", "levels": 2, "features": [bonus]}],
    }
    await table.ann.type("/character import", file=("m.gcs", json.dumps(sheet).encode()))
    rolled = (await table.ann.type("/roll Stealth")).public
    assert "default DX−5, Talent (Craftiness) +2" in rolled
    assert "vs 10" in rolled


async def test_a_skill_with_its_level_is_not_offered_as_a_new_skill(table):
    refused = await table.ann.type("/roll Brawling 13")
    assert "Type Brawling alone" in refused.text
    assert "use /roll 13" in refused.text
