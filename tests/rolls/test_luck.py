"""Luck replaces one roll, takes back nobody else's, and then waits in real time."""

import pytest

from tests.tables import restart, state


@pytest.fixture
async def table(table):
    await table.ann.type("/character set name:Murdock stats:Luck")
    return table


async def fail(table):
    table.dice.script(roll=[16])
    return await table.ann.type("/roll DX")


async def test_luck_keeps_the_best_of_three_once_and_only_for_its_owner(table):
    table.dice.script(roll=[9, 16], luck=[12, 17])
    assert "Luck" not in (await table.ann.type("/roll DX")).buttons
    assert "Luck" not in (await table.bob.type("/roll DX")).buttons
    await fail(table)
    assert (await table.bob.tap("Luck")).refused
    lucky = await table.ann.tap("Luck")
    assert "12 vs 13 · success by 1 · 🍀 Luck: best of 16, 12 and 17" in lucky.public
    assert "already used Luck" in (await table.ann.tap("Luck")).text


@pytest.mark.parametrize(
    ("kind", "minutes"), [("Luck", 60), ("extraordinary luck", 30), ("Ridiculous Luck", 10)]
)
async def test_the_wait_is_in_real_time_and_survives_a_restart(table, kind, minutes):
    await table.ann.type("/character set name:Murdock stats:Ridiculous Luck")
    await table.ann.type(f"/character set name:Murdock stats:{kind}")
    await fail(table)
    await table.ann.tap("Luck")
    await restart(table)
    table.jump_ahead(minutes * 60 - 50)
    await fail(table)
    assert "again in 1 minute." in (await table.ann.tap("Luck")).text
    table.jump_ahead(50)
    assert "🍀" in (await table.ann.tap("Luck")).public


async def test_rolling_again_ends_the_offer_but_a_roll_that_they_never_saw_does_not(table):
    failed = await fail(table)
    await table.ann.type("/roll IQ")
    assert "rolled again" in (await table.ann.tap("Luck", on=failed)).text
    await table.gm.undo()
    await table.gm.type("/ask check:Per secret:true")
    await table.gm.type("/roll check:Per character:Murdock secret:true")
    await table.bob.type("/roll DX")
    assert "🍀" in (await table.ann.tap("Luck", on=failed)).public


async def test_undoing_the_roll_takes_its_luck_back_and_ends_the_wait(table):
    before = await state(table)
    await fail(table)
    await table.ann.tap("Luck")
    choices = await table.gm.member.autocomplete(table.channel, "undo", "entry", "16 vs 13")
    asked = await table.gm.type(f"/undo entry:{choices[0]['value']}")
    await table.gm.tap(asked.buttons[0])
    assert await state(table) == before


async def test_a_secret_roll_offers_no_luck(table):
    table.dice.script(roll=[18])
    assert "Luck" not in (await table.ann.type("/roll check:DX secret:true")).buttons


async def test_in_a_contest_the_other_sides_roll_stands(table):
    table.dice.script(roll=[12], versus=[8], luck=[8, 14])
    await table.gm.type("/roll check:DX character:Murdock versus:12")
    assert "8 vs 13 · Quick Contest · wins ·" in (await table.ann.tap("Luck")).public


async def test_a_gm_is_asked_before_using_a_players_luck_and_closing_a_call_ends_it(table):
    table.dice.script(roll=[16])
    await table.gm.type("/ask DX")
    await table.ann.tap("Roll")
    assert "Whose Luck" in (await table.gm.tap("Luck")).text
    await table.gm.tap("Close")
    assert "closed" in (await table.ann.tap("Luck")).text


async def test_two_in_a_group_each_use_luck_and_the_others_dice_stand(table):
    await table.bob.type("/character set name:Hilda stats:Luck")
    await table.gm.type("/group new DX")
    await table.gm.type("/group add party")
    table.dice.script(group=[16, 16], luck=[14, 15, 9, 12])
    first = await table.gm.type("/group roll")
    assert "DX: failure by 1" in (await table.ann.tap("Luck")).public
    assert (await table.ann.tap("Luck")).refused
    result = (await table.bob.tap("Luck", on=first)).public
    assert "DX: success by 1" in result
    assert "Murdock · 14 vs 13" in result


async def test_a_helpers_luck_changes_the_level_of_the_workers_roll(table):
    await table.gm.type("/group new skill:Masonry method:supported modifier:-1")
    await table.bob.tap("Work")
    await table.ann.type("/group join skill:DX")
    table.dice.script(support=[16], group=[13], luck=[11, 12])
    assert "13 vs 9" in (await table.gm.type("/group roll")).public
    assert "Hilda · 13 vs 14 · success" in (await table.ann.tap("Luck")).public


async def test_a_leader_whose_luck_passes_the_job_goes_on_to_lead(table):
    await table.ann.type("/character set name:Murdock stats:Leadership-12")
    await table.gm.type("/crew new name:Hands members:3 x DX 10")
    await table.gm.type("/group new skill:DX method:split")
    await table.gm.type("/group add Hands")
    await table.ann.tap("Lead")
    table.dice.script(leader_skill=[16], group=[12] * 3, luck=[9, 9], leadership=[10])
    assert "12 vs 10" in (await table.gm.type("/group roll")).public
    assert "12 vs 12" in (await table.ann.tap("Luck")).public


async def test_a_secret_group_check_offers_no_luck(table):
    await table.gm.type("/group new skill:DX secret:true")
    await table.ann.tap("Work")
    table.dice.script(group=[16])
    assert "Luck" not in (await table.gm.type("/group roll")).buttons
