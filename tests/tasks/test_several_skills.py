"""A task that allows several skills, and a race with a rival that is sized to match."""

import pytest

from rules.errors import Refusal
from rules.tasks.odds import mean_progress
from rules.tasks.skill_choices import read_skills

RUMOURS = "/task new name:rumours skill:Carousing, Streetwise -2 interval:hour setbacks:ignore"


def test_each_skill_has_its_own_modifier_and_attribute():
    assert read_skills("Walk on Air; Guns (Rifle, Old) +1, Fast-Talk –2 on per") == [
        ("Walk on Air", 0, None),
        ("Guns (Rifle, Old)", 1, None),
        ("Fast-Talk", -2, "Per"),
    ]


@pytest.mark.parametrize("typed", ["a, b, c, d, e, f", "Stealth-12", "Stealth -2 (hidden)"])
def test_a_list_that_could_be_misread_is_refused(typed):
    with pytest.raises(Refusal):
        read_skills(typed)


async def test_each_rolls_their_best_until_they_pick_another(table):
    made = await table.gm.type(f"{RUMOURS} points:500")
    assert "Carousing or Streetwise −2" in made.public
    assert "vs 11" in (await table.ann.type("/work rumours")).public  # Streetwise-13
    hilda = (await table.bob.type("/work rumours")).public
    assert "vs 13" in hilda
    assert "using Carousing" in hilda
    assert "vs 7" in (await table.ann.type("/work task:rumours skill:carousing")).public
    assert "vs 7" in (await table.ann.type("/work rumours")).public
    await table.ann.type("/task show rumours")
    await table.ann.tap("Whichever is best")
    assert "vs 11" in (await table.ann.type("/work rumours")).public
    assert (await table.ann.type("/work task:rumours skill:Research")).refused


async def test_a_duration_is_sized_by_the_workers_own_skill_and_attribute(table):
    await table.ann.type("/character set name:Murdock stats:Per 16")
    made = await table.gm.type(f"{RUMOURS} duration:100 rounds character:Murdock")
    assert f"{round(100 * mean_progress(11, 16))} left" in made.text
    assert "Streetwise 11, Per 16" in made.text


async def test_a_project_teaches_the_skill_that_each_uses(table):
    await table.gm.type(
        "/project new name:spying skill:Carousing, Streetwise points:90000 crew:Murdock"
    )
    await table.gm.type("/campaign time advance:300 days")
    await table.gm.tap("Approve")
    sheet = (await table.ann.type("/character show")).text
    assert "gained in play" in next(row for row in sheet.splitlines() if "Streetwise" in row)
    assert "Carousing" not in sheet


async def test_a_newcomer_gives_all_the_skills_of_a_preset_and_rolls_the_best(table):
    newcomer = table.add_player("Cy")
    assert len((await newcomer.type("/work gather-information")).boxes) == 5
    await newcomer.fill("Odo", "9", "", "16", "12")
    assert "Odo uses Research" in (await newcomer.type("/task show")).text


async def test_the_skills_survive_an_adventure_file(table):
    await table.gm.type(f"{RUMOURS} points:50")
    (file,) = (await table.gm.type("/adventure export")).files
    assert b"skill: Carousing, Streetwise -2 on Per" in await file.read()


async def test_a_rival_is_sized_for_the_same_span_and_the_card_shows_who_leads(table):
    await table.gm.type("/character set name:Guard npc:true stats:IQ 10, HT 10, Carousing-16")
    await table.gm.type(f"{RUMOURS} duration:20 rounds character:Hilda")
    rival = await table.gm.type("/task new name:watch races:rumours crew:Guard")
    rounds = round(20 * mean_progress(13, 11)) / mean_progress(13, 11)
    assert f"{round(rounds * mean_progress(16, 10))} left" in rival.text
    assert "watch is level: 0% to 0%" in (await table.gm.type("/task show rumours")).text
    await table.gm.type("/task set task:watch progress:40")
    assert "watch leads" in (await table.gm.type("/task show rumours")).text
    assert "watch" not in (await table.bob.type("/task show rumours")).text


async def test_a_tasks_skill_takes_no_level_and_the_refusal_does_not_offer_one(table):
    refused = await table.gm.type("/task new name:box skill:Lockpicking-2 points:9")
    assert "Type Lockpicking alone for each worker's own level, or Lockpicking -2" in refused.text
    assert "is not a skill" in (await table.gm.type("/task new name:box skill:2 points:9")).text
