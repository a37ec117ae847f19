"""A person with no character is asked once, and then their command runs."""

import pytest

from bot.cogs.rolls.actions import rolls
from bot.core.questions import Blank, ask_text
from tests.tables import restart


@pytest.fixture
async def cy(table):
    return table.add_player("Cy")


@pytest.mark.parametrize(
    ("command", "boxes", "typed", "result"),
    [
        ("/work lockpick", ["Lockpicking", "DX", "IQ"], ["", "11", "13"], "vs 8"),
        ("/roll check:Lockpicking", ["Lockpicking", "IQ"], ["", "13"], "vs 8"),
        ("/learn skill:lockp hours:100", ["Lockpicking", "IQ"], ["", "13"], "Lockpicking"),
        (
            "/learn skill:Dowsing hours:100",
            ["Dowsing", "Its type", "DX", "IQ"],
            ["", "DX/A", "11"],
            "Dowsing",
        ),
    ],
)
async def test_one_form_is_enough_for_a_default(cy, command, boxes, typed, result):
    assert list((await cy.type(command)).boxes) == ["Character's name", *boxes]
    assert result in (await cy.fill("Wren", *typed)).public


async def test_someone_trained_need_not_give_the_attribute_of_the_default(cy):
    await cy.type("/roll check:Lockpicking")
    assert "vs 12" in (await cy.fill("Wren", "12")).public


async def test_both_boxes_left_empty_need_no_second_form_and_store_no_score(cy):
    assert "Empty counts as 10" in str((await cy.type("/work lockpick")).form)
    assert "vs 5" in (await cy.fill("Wren", "", "11", "")).public
    assert list((await cy.type("/roll IQ")).boxes) == ["IQ"]
    await cy.fill("13")
    assert "vs 8" in (await cy.type("/roll Lockpicking")).public


async def test_study_never_starts_from_an_attribute_that_was_left_empty(cy):
    await cy.type("/roll Lockpicking")
    await cy.fill("Wren", "", "")
    assert list((await cy.type("/learn skill:Lockpicking hours:100")).boxes) == ["IQ"]


async def test_a_chain_of_forms_outlasts_restarts_and_five_boxes(table, cy):
    await table.gm.type("/downtime open 1 month")
    await cy.type("/roll DX")
    await cy.fill("Wren", "11")
    await cy.tap("Make my plan")
    skills = ["Streetwise", "Lockpicking", "Carousing", "History", "Masonry", "Research"]
    await cy.fill("\n".join(f"{skill} 1h" for skill in skills))
    await restart(table)
    assert list((await cy.tap("Continue")).boxes) == skills[:5]
    await cy.fill("12", "", "", "", "")
    await restart(table)
    assert list((await cy.tap("Continue")).boxes)[:3] == ["Research", "IQ", "HT"]
    await restart(table)
    assert "Plan for Wren" in (await cy.fill("", "12", "10")).text
    assert "vs 12" in (await cy.type("/roll Streetwise")).public


async def test_two_forms_opened_at_once_make_one_character(cy):
    first = await cy.type("/roll DX")
    await cy.type("/roll IQ")
    await cy.fill("Wren", "13")
    cy.answers.append(first)
    assert "Wren · DX" in (await cy.fill("wren", "11")).public
    assert "vs 13" in (await cy.type("/roll IQ")).public


async def test_stats_are_remembered_although_the_action_is_refused(cy):
    await cy.type("/work task:lockpick modifier:soon")
    assert "is not one modifier" in (await cy.fill("Wren", "14", "12")).text
    assert "vs 14" in (await cy.type("/work lockpick")).public


async def test_a_supporter_is_asked_for_their_own_skill_too(table, cy):
    await table.gm.type("/group new skill:Search method:split")
    form = await cy.type("/group join role:supporter skill:Research")
    assert list(form.boxes) == ["Character's name", "Search", "Research", "Per", "IQ"]
    assert "Wren" in (await cy.fill("Wren", "11", "12")).text


async def test_more_than_five_blanks_take_two_forms(table, monkeypatch):
    blanks = {name: Blank(name, "A number.", "1") for name in "abcdefg"}
    roll = rolls.roll

    def roll_their_sum(play, *_, **__):
        return roll(play, str(sum(map(int, ask_text(play, "Sum", blanks).values()))))

    monkeypatch.setattr(rolls, "roll", roll_their_sum)
    await table.ann.type("/roll 10")
    await table.ann.fill(*"11111")
    assert list((await table.ann.tap("Continue")).boxes) == ["f", "g"]
    assert "vs 12" in (await table.ann.fill("3", "4")).public
