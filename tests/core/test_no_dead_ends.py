"""Where the bot lacks something it asks, and what it suggests or remembers makes sense."""

import pytest

from readers.facts.ladder import propose_ladder
from rules.skill_book import BASIC_BOOK
from rules.text.names import near_matches


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Yodelling", []),
        ("Glassblowing", []),
        ("Stelth", ["Stealth"]),
        ("reserch", ["Research", "Search"]),
    ],
)
def test_only_a_skill_that_looks_like_the_typed_one_is_suggested(typed, offered):
    assert near_matches(typed, BASIC_BOOK.names()) == offered


async def test_the_start_of_a_skill_and_a_spell_asks_which(table):
    await table.ann.type("/character import")
    await table.ann.fill("Vesna\nST 10; DX 12; IQ 12; HT 10\nSkills: Shield-10\nSpells: Shield-16")
    assert not (await table.ann.type("/roll Shie")).refused
    assert "vs 16" in (await table.ann.tap("Shield (spell)")).public


async def test_a_newcomer_can_make_a_plan(table):
    await table.gm.type("/downtime open 1 month")
    newcomer = table.add_player("Cy")
    await newcomer.tap("Make my plan")
    await newcomer.fill("Cyril")
    assert (await newcomer.tap("Continue")).form["title"] == "30 days for Cyril"


async def test_a_technique_builds_on_a_technique_and_rises_with_the_skill_beneath(table):
    await table.gm.type("/character set name:Hilda stats:Judo-13")
    await table.gm.type("/campaign learning method:ledger")
    for technique in ("Arm Lock", "Finger Lock"):
        learned = await table.gm.type(f"/learn skill:{technique} hours:400 character:Hilda")
        assert not learned.refused
    assert "vs 11" in (await table.bob.type("/roll Finger Lock")).public
    await table.gm.type("/character set name:Hilda stats:Judo-15")
    assert "vs 13" in (await table.bob.type("/roll Finger Lock")).public
    await table.gm.type("/learn skill:Judo hours:1600 character:Hilda")
    assert "vs 14" in (await table.bob.type("/roll Finger Lock")).public


@pytest.mark.parametrize(
    ("check", "answer", "entry"),
    [
        ("Area Knowledge (Shire)", "Lived there", "Lived in Shire"),
        ("Lockpicking (DX)", "Not fine work", "Not fine work: Lockpicking"),
    ],
)
async def test_a_remembered_answer_can_be_taken_back(table, check, answer, entry):
    await table.ann.type("/character set name:Murdock stats:High Manual Dexterity 2")
    await table.ann.type(f"/roll {check}")
    await table.ann.tap(answer)
    assert (await table.ann.type(f"/roll {check}")).public
    assert entry in await table.ann.suggestions("/character remove", "skill", entry[:5])
    await table.ann.type("/character remove", skill=entry)
    assert not (await table.ann.type(f"/roll {check}")).public
    assert (await table.ann.tap(answer)).public


async def test_a_group_search_takes_no_extra_time_bonus(table):
    await table.gm.type("/source new name:Archive block:Base time: 4h; Knows: History-14")
    await table.gm.type("/group new skill:Research modifier:extra time x4")
    await table.ann.tap("Work")
    refused = await table.gm.type("/group research topic:trolls")
    assert refused.refused
    assert "counts time itself" in refused.text


def test_a_label_after_a_semicolon_is_proposed_as_a_harder_fact():
    ladder = propose_ladder("0: green\n-2: big; very rare: the Duke is one").ladder
    assert [(fact.margin, fact.text) for fact in ladder] == [
        (-2, "big"),
        (0, "green"),
        (2, "very rare: the Duke is one"),
    ]


async def test_study_asks_which_skill_a_few_letters_mean(table):
    await table.gm.type("/character set name:Hilda stats:Guns (Rifle)-12, Guns (Pistol)-11")
    assert not (await table.bob.type("/learn skill:Gun hours:100")).refused
    assert "Guns (Pistol) · 100 h" in (await table.bob.tap("Guns (Pistol)")).public


@pytest.mark.parametrize("typed", ["Lockpicking/DX", "DX-based Lockpicking"])
async def test_another_attribute_may_be_written_as_the_books_do(table, typed):
    rolled = (await table.ann.type(f"/roll {typed}")).public
    assert "Lockpicking (DX)" in rolled
    assert "vs 15" in rolled


async def test_an_opponents_attribute_takes_a_penalty(table):
    await table.gm.type("/character set name:Guard stats:Per 13 npc:true")
    assert "vs 11" in (await table.gm.type("/ask check:Stealth versus:Guard Per-2")).text


async def test_a_player_is_asked_before_running_a_crew_that_nobody_leads(table):
    await table.gm.type("/task new name:ditch points:500 crew:3 x ST 11")
    asked = await table.ann.type("/work ditch rounds:1000")
    assert "you do not lead it" in asked.text
    assert not asked.public


async def test_work_on_a_finished_task_does_not_start_a_preset_of_a_longer_name(table):
    await table.gm.type("/task new name:lock points:1")
    assert "lock is done" in (await table.ann.type("/work lock")).public
    assert "lock is over (done)" in (await table.bob.type("/work lock")).text
    assert (await table.bob.type("/work lockpick")).public
