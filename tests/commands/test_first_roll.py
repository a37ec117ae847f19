"""A person with no character is asked once, and then their command runs."""

import pytest


@pytest.fixture
async def cy(table):
    return table.add_player("Cy")


@pytest.mark.parametrize(
    ("command", "boxes", "typed", "result"),
    [
        ("/work lockpick", ["Lockpicking", "DX", "IQ"], ["", "11", "13"], "vs 8"),
        ("/roll check:Lockpicking", ["Lockpicking", "IQ"], ["", "13"], "vs 8"),
    ],
)
async def test_one_form_is_enough_for_a_default(cy, command, boxes, typed, result):
    assert list((await cy.type(command)).boxes) == ["Character's name", *boxes]
    assert result in (await cy.fill("Wren", *typed)).public


async def test_someone_trained_need_not_give_the_attribute_of_the_default(cy):
    await cy.type("/roll check:Lockpicking")
    assert "vs 12" in (await cy.fill("Wren", "12")).public


async def test_an_attribute_left_empty_is_asked_again_once_it_is_needed(cy):
    await cy.type("/work lockpick")
    await cy.fill("Wren", "", "11", "")
    assert list((await cy.tap("Continue")).boxes) == ["IQ"]
    assert "vs 8" in (await cy.fill("13")).public
