"""A plan means what its writer meant, or the writer is asked."""

import json

import pytest

from tests.sheets.test_costs import row
from tests.tables import state


@pytest.fixture
async def winter(table):
    await table.gm.type("/downtime open 100 days")
    table.dice.script(learning=[3] * 40)
    return table


async def plan(person, text):
    await person.type("/downtime plan")
    return await person.fill(text)


async def preview(table):
    return (await table.gm.type("/downtime preview")).text


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("Stealth all downtime", "“Stealth all downtime”: It gives no hours"),
        ("I plan to study Lockpicking", "“I plan to study Lockpicking”: It gives no hours"),
        ("Research 2 h\nStealth all downtime", "Line 2, “Stealth all downtime”"),
        ("Stealth all downtime\nResearch 2 h", "Is it a title?"),
        ("Stealth all downtime\nRest", "Is it a title?"),
        ("Lockpicking, 8 h, with lockpicks", "Is “lockpicks” a teacher?"),
        ("Lockpicking 8 h, teacher Marta sometimes", "Is “Marta sometimes” a teacher?"),
        ("Lockpicking, upkeep, with Hilda", "Upkeep needs no teacher"),
        ("ST, 4 h", "ST is an attribute"),
        ("st +1, 4 h", "ST is an attribute"),
        ("ST HT/A, 4 h", "ST is an attribute"),
        ("Perception 2 h with Hilda", "Per is an attribute"),
    ],
)
async def test_nothing_doubtful_is_saved_unasked(winter, typed, told):
    before = await state(winter)
    assert told in (await plan(winter.ann, typed)).text
    assert await state(winter) == before


@pytest.mark.parametrize("skill", ["ST", "ST HT/A", "st 12", "Will IQ/H"])
async def test_an_attribute_is_no_skill_in_any_command(table, skill):
    assert "is an attribute" in (await table.ann.type("/learn hours:200", skill=skill)).text
    assert "is an attribute" in (await table.gm.type("/career", skill=skill)).text


async def test_headings_are_named_as_left_out(winter):
    await plan(winter.ann, "My plan\n# Winter\nResearch 2 h\n---\nEvenings:\nLockpicking 1 h")
    kept = (await winter.ann.tap("Yes, leave it out")).text
    assert "Lockpicking · 1 h a day" in kept
    assert "Left out, having no hours: “My plan”, “# Winter” and “Evenings:”" in kept


async def test_a_line_that_is_no_title_comes_back_to_be_mended(winter):
    typed = "Stealth all downtime\nResearch 2 h"
    await plan(winter.ann, typed)
    await winter.ann.tap("No, I will give it hours")
    box, _ = (await winter.ann.tap("Fix it")).boxes.values()
    assert box["value"] == typed


async def test_a_rest_can_be_said(winter):
    assert "A rest" in (await plan(winter.ann, "Rest.")).text


async def test_tools_do_not_double_the_hours(winter):
    await plan(winter.ann, "Lockpicking, 8 h, with lockpicks")
    assert "8 h a day alone" in (await winter.ann.tap("No, study alone")).text
    await plan(winter.bob, "Masonry, 8 h, with Chisels")
    seen = await preview(winter)
    assert "Hilda will study Masonry alone. Chisels has no sheet" in seen
    assert seen.count("800 h alone") == 2


async def test_a_teacher_with_no_sheet_is_said_or_confirmed_once(winter):
    await plan(winter.ann, "Lockpicking, 8 h, with my uncle")
    await winter.ann.tap("Yes, a teacher")
    assert "Plan for" in (await plan(winter.ann, "Lockpicking, 4 h, with my uncle")).text
    await plan(winter.bob, "Masonry, 8 h, taught by Wystan")
    seen = await preview(winter)
    assert "400 h with my uncle" in seen
    assert "800 h with Wystan" in seen


async def test_mixed_study_asks_the_same(table):
    await table.ann.type("/learn Lockpicking hours:100 also:300 with lockpicks")
    assert "vs 16" in (await table.ann.tap("No, study alone")).public  # one roll, for 400 h
    weekly = await table.bob.type("/learn Masonry hours:100 also:8 h a week on the job")
    assert "hours in all" in weekly.text


@pytest.mark.parametrize("teacher", ["Marta", "marta"])
async def test_a_plan_does_not_show_which_npcs_there_are(twins, teacher):
    async def game(table, npc):
        await table.gm.type(f"/character set name:{npc} stats:Teaching-13 npc:true")
        await table.gm.type("/downtime open 1 month")
        await plan(table.ann, f"Lockpicking, 8 h, with {teacher}")

    first, second = await twins(game, "Marta", "Vex")
    assert first == second


@pytest.mark.parametrize("stats", ["Teaching-13", "Teaching-13, Lockpicking-12", "Lockpicking-17"])
async def test_a_teacher_who_cannot_help_leaves_study_alone_and_the_player_is_told(winter, stats):
    await winter.gm.type(f"/character set name:Marta stats:{stats} npc:true")
    await plan(winter.ann, "Lockpicking, 8 h, with Marta")
    assert "Murdock will study Lockpicking alone" in await preview(winter)
    digest = (await winter.gm.tap("Approve")).public
    assert "Lockpicking: 8 → 10 points" in digest
    assert "those hours were study alone" in digest


async def test_a_teacher_in_the_party_who_lacks_the_skill_is_pointed_out_at_once(winter):
    await winter.bob.type("/character set name:Hilda stats:Teaching-13")
    kept = await plan(winter.ann, "Lockpicking, 8 h, with Hilda")
    assert "will study Lockpicking alone. Hilda has nothing to teach" in kept.text


async def test_a_teacher_who_fails_only_some_of_a_crew_is_counted(winter):
    await winter.gm.type("/character set name:Marta stats:Teaching-13, Masonry-13 npc:true")
    await winter.gm.type("/crew new name:Masons members:3 x Masonry-11; 2 x Masonry-14")
    await winter.gm.type("/downtime plan Masons")
    await winter.gm.fill("Masonry 8 h with Marta")
    assert "Marta has nothing to teach them. (2 of 5)" in await preview(winter)


async def test_the_preview_says_which_of_two_crews_someone_follows(winter):
    await winter.gm.type("/character set name:Bram stats:DX 11, IQ 11 npc:true")
    await winter.gm.type("/crew new name:Archers members:Bram; 3 x DX 11")
    await winter.gm.type("/crew new name:Masons members:Bram; 1 x IQ 11")
    for crew, line in (("Masons", "Masonry 8 h"), ("Archers", "Bow DX/A 8 h")):
        await winter.gm.type(f"/downtime plan {crew}")
        await winter.gm.fill(line)
    seen = await preview(winter)
    assert "Bram will follow the plan of Masons, not that of Archers" in seen
    assert "Masonry 7 ×2" in seen
    assert "Bow 6 ×3" in seen


async def test_one_day_is_spoken_of_as_one(table):
    assert "spend this day?" in (await table.gm.type("/downtime open 1 day")).public


async def test_a_career_takes_a_ritual_spell_from_the_sheet_as_its_technique(table):
    path = row("Ritual Magic", "iq/vh", 24, 16, specialization="Air")
    gust = row("Gust", "h", 2, 10, id="r1", base_skill="Ritual Magic", college=["Air"])
    scores = [{"attr_id": name, "calc": {"value": 12}} for name in ("dx", "iq")]
    sheet = {"version": 5, "total_points": 50, "profile": {"name": "Ida"}, "attributes": scores}
    file = ("ida.gcs", json.dumps(sheet | {"skills": [path], "spells": [gust]}).encode())
    await table.add_player("Cy").type("/character import", file=file)
    question = "/career skill:Ritual Magic (Air) who:Ida years:1 technique:"
    for name, level in (("Gust", 10), ("Gale", 16)):  # a new technique starts at its skill
        assert f"1    16     16    {level}\n" in (await table.gm.type(question + name)).text
