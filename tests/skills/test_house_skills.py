import json

import pytest

from storage.house_skills import StoredSkills
from tests.tables import export, restart, state

DOWSING = "/skill set name:Dowsing type:Per/H defaults:Per-6, streetwise -3"
ROWS = [
    {"id": "Sa", "name": "Folder", "children": [
        {"id": "sb", "name": "Rune Lore", "difficulty": "iq/h", "notes": "PROSE",
         "specialization": "@Tongue@",
         "defaults": [{"type": "skill", "name": "Research", "modifier": -2}, {"type": "parry"}]},
    ]},
    {"id": "sc", "name": "Stealth", "difficulty": "dx/a",
     "defaults": [{"type": "dx", "modifier": -5}]},
    {"type": "skill", "name": "Climbing", "difficulty": "ST/E",
     "defaults": [{"type": "ST", "modifier": -1}]},
    {"id": "qd", "name": "Bump Key", "difficulty": "h", "limit": 0,
     "default": {"type": "skill", "name": "Lockpicking", "modifier": -3}},
    {"id": "pe", "name": "Earthbind", "difficulty": "iq/vh"},
    {"id": "pf", "name": "Flight", "difficulty": "iq/vh"},
    {"id": "rg", "name": "Ward", "difficulty": "h"},
]  # fmt: skip


async def load(who, data=None):
    data = json.dumps({"version": 5, "rows": ROWS}).encode() if data is None else data
    return await who.type("/skill load", file=("House_Rules.skl", data))


async def test_a_house_skill_serves_rolls_tasks_groups_study_and_careers(table):
    assert "Per/H · default Per−6 or Streetwise−3" in (await table.gm.type(DOWSING)).text
    await restart(table)
    assert "Dowsing" in await table.ann.suggestions("/roll", "check", "dow")
    assert "Dowsing (default Streetwise−3)" in (await table.ann.type("/roll dows")).public
    await table.gm.type("/task new name:well skill:Dowsing points:500")
    assert "vs 10" in (await table.ann.type("/work well")).public
    await table.gm.type("/group new Dowsing")
    await table.gm.type("/group add Murdock")
    assert "vs 10" in (await table.gm.type("/group roll")).public
    table.dice.script(learning=[3])
    assert "It is Per/H" in (await table.ann.type("/learn Dowsing hours:100")).public
    assert "Per 10" in (await table.gm.type("/career skill:Dowsing years:1")).text


async def test_a_project_uses_a_house_default(table):
    await table.gm.type("/skill set name:Dowsing type:IQ/E defaults:IQ+0")
    await table.gm.type("/crew new name:Seers members:2 x IQ 16 DX 10")
    await table.gm.type("/project new name:well skill:Dowsing points:20 interval:day crew:Seers")
    await table.gm.type("/campaign time 10 days")
    await table.gm.tap("Approve")
    assert '"status": "done"' in json.dumps(await export(table))


async def test_a_basic_skill_can_be_changed_and_put_back(table):
    before = await state(table)
    await table.gm.type("/skill set name:stealth defaults:DX-2")
    assert "vs 11" in (await table.ann.type("/roll Stealth")).public
    await table.gm.type("/skill remove Stealth")
    assert "vs 8" in (await table.ann.type("/roll Stealth")).public
    assert await state(table) == before


async def test_a_new_type_keeps_the_defaults_of_specialisations(table):
    await table.gm.type("/skill set name:Guns type:DX/A")
    shown = (await table.ann.type("/skill list name:Guns (Rifle)")).text
    assert "Guns (Rifle) · DX/A" in shown
    assert "Guns (Pistol)−2" in shown


async def test_a_newcomers_one_form_asks_for_a_house_default(table):
    await table.gm.type(DOWSING)
    form = await table.add_player("Cy").type("/roll Dowsing")
    assert list(form.boxes) == ["Character's name", "Dowsing", "Per"]


async def test_a_roll_reads_no_list_of_the_campaigns_skills(table, monkeypatch):
    await load(table.gm)
    monkeypatch.delattr(StoredSkills, "names")
    for check, level in (("Lockpicking", 14), ("Stealth", 8), ("Rune Lore", 10)):
        assert f"vs {level} " in (await table.ann.type(f"/roll check:{check}")).public


async def test_a_library_gives_names_and_numbers_only(table):
    before = await state(table)
    report = (await load(table.gm)).text
    assert "Loaded 5 skills from House Rules" in report
    assert "changes the Basic Set's Climbing." in report
    assert "Ward" in report
    assert "PROSE" not in json.dumps(await export(table))
    await table.gm.undo()
    assert await state(table) == before
    await load(table.gm)
    assert "Earthbind · IQ/VH spell" in (await table.ann.type("/skill list")).text
    for check, level in (("Rune Lore (Elvish)", 10), ("Climbing", 9), ("Bump Key", 11)):
        assert f"vs {level} " in (await table.ann.type(f"/roll check:{check}")).public
    await table.gm.type("/skill remove name:House Rules (library)")
    assert await state(table) == before


async def test_a_spell_of_a_skills_name_is_asked_about_and_needs_no_type(table):
    await load(table.gm)
    table.dice.script(learning=[3])
    await table.ann.type("/learn Flight hours:100")
    assert "It is IQ/VH" in (await table.ann.tap("Flight (spell)")).public


async def test_a_library_keeps_what_the_gm_typed(table):
    await table.gm.type("/skill set name:Earthbind type:IQ/H spell")
    await load(table.gm)
    assert "IQ/H spell" in (await table.ann.type("/skill list name:earth")).text


async def test_bad_input_names_its_cause_and_changes_nothing(table):
    before = await state(table)
    for options, cause in [
        ("name:Dowsing", "give its type"),
        ("name:Dowsing type:tricky", "not a type"),
        ("name:Dowsing type:IQ/H defaults:Survivl-3", "Did you mean Survival"),
        ("name:Dowsing type:IQ/H defaults:IQ+5", "not a default"),
        ("name:Light type:IQ/H spell defaults:IQ-5", "no default"),
        ("name:DX type:IQ/H", "is an attribute"),
    ]:
        assert cause in (await table.gm.type(f"/skill set {options}")).text
    for data, cause in [
        (b" ", "empty"),
        (b"<skill_list/>", "XML"),
        (b'{"rows": [{"id": "s', "cut short"),
        (b'{"profile": {}}', "a character"),
        (b'{"rows": [{"id": "t1", "name": "Luck"}]}', "no skill or spell"),
    ]:
        assert cause in (await load(table.gm, data)).text
    assert "Only the campaign's own" in (await table.gm.type("/skill remove Stealth")).text
    assert await state(table) == before


@pytest.mark.parametrize("command", [DOWSING, "/skill remove Dowsing", None])
async def test_only_a_gm_changes_them(table, command):
    assert "Only a GM" in (await (table.ann.type(command) if command else load(table.ann))).text


async def test_a_gm_who_adds_a_spell_is_told_that_its_name_is_no_secret(table):
    added = await table.gm.type("/skill set name:Soul Rot type:IQ/H spell")
    assert "players can see its name" in added.text
