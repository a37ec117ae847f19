"""Luck replaces one roll of a task, and all that has happened since stands."""

import pytest

from bot.demo.people import text_of
from tests.tables import state

DOOR = "/task new name:door skill:Lockpicking attribute:DX points:100"


@pytest.fixture
async def table(table):
    await table.ann.type("/character set name:Murdock stats:Luck")
    await table.bob.type("/character set name:Hilda stats:Lockpicking-12")
    return table


async def door(table):
    (task,) = (await state(table))["tasks"]
    return task


async def test_a_teammates_later_rolls_and_a_round_that_has_ended_stand(table):
    await table.gm.type(DOOR)
    table.dice.script(work=[15, 9, 9], progress=[3, 3, 4], luck=[10, 16])
    failed = await table.ann.type("/work door")
    await table.bob.type("/work door")
    await table.bob.type("/work door")
    before = await door(table)
    lucky = await table.ann.tap("Luck", on=failed)
    assert "10 vs 14 · +6 progress" in lucky.public
    assert "best of 15, 10 and 16" in lucky.public
    after = await door(table)
    assert after["progress"] == before["progress"] + 6
    assert after["workers"] == [before["workers"][0] | {"gross": 6}, before["workers"][1]]
    assert all(after[same] == before[same] for same in ("rounds", "elapsed", "phase"))
    assert "already used Luck" in (await table.ann.tap("Luck", on=failed)).text
    await table.gm.undo()
    assert await door(table) == before
    assert "🍀" in (await table.ann.tap("Luck", on=failed)).public


async def test_luck_takes_back_a_setback_that_waits_and_can_finish_the_task(table):
    await table.gm.type(DOOR.replace("100", "8"))
    table.dice.script(work=[18], luck=[4, 12])
    assert "Waiting for the GM" in (await table.ann.type("/work task:door rounds:5")).public
    lucky = (await table.ann.tap("Luck")).public
    assert "the setback is taken back" in lucky
    assert "Waiting" not in lucky
    assert (await door(table))["status"] == "done"
    assert not any("critical failure" in text_of(dm) for dm in table.gm.dms()[-1:])
    assert (await table.gm.tap("Back to zero")).refused


async def test_luck_takes_back_what_a_mild_setback_added(table):
    await table.gm.type(f"{DOOR} setbacks:mild")
    table.dice.script(work=[18], setback=[1], luck=[15, 16])
    await table.ann.type("/work door")
    assert (await door(table))["points"] == 110
    await table.ann.tap("Luck")
    assert (await door(table))["points"] == 100
    await table.gm.type("/task end door")
    assert "1 setback" not in (await table.gm.type("/task reveal door")).public


async def test_a_roll_that_is_still_critical_keeps_its_one_setback(table):
    await table.gm.type(DOOR)
    table.dice.script(work=[18], luck=[18, 17])
    await table.ann.type("/work door")
    assert "Waiting for the GM" in (await table.ann.tap("Luck")).public
    assert len((await door(table))["mishaps"]) == 1


@pytest.mark.parametrize(
    ("who", "does", "cause"),
    [
        ("gm", "Tool breaks", "has ruled"),
        ("ann", "/roll DX", "rolled again"),
        ("ann", "/task leave door", "has left"),
        ("gm", "/task end door", "is over"),
        ("gm", "/task set task:door visibility:blind", "Only the GM sees"),
    ],
)
async def test_a_roll_that_stands_costs_no_luck(table, who, does, cause):
    await table.gm.type(DOOR)
    table.dice.script(work=[18])
    failed = await table.ann.type("/work door")
    person = getattr(table, who)
    await (person.type if does.startswith("/") else person.tap)(does)
    before = await state(table)
    assert cause in (await table.ann.tap("Luck", on=failed)).text
    assert await state(table) == before


async def test_a_blind_task_offers_no_luck(table):
    await table.gm.type(f"{DOOR} visibility:blind")
    table.dice.script(work=[16])
    assert "Luck" not in (await table.ann.type("/work door")).buttons


@pytest.mark.parametrize(
    ("visibility", "secrets"),
    [("quiet", [(-1, 16, 9, 6), (-4, 15, 4, 6)]), ("open", [(-2, 16, 9, 3), (-3, 16, 9, 3)])],
)
async def test_luck_shows_no_more_than_the_task_does(twins, visibility, secrets):
    async def game(table, secret):
        curse, first, second, progress = secret
        await table.ann.type("/character set name:Murdock stats:Luck")
        await table.gm.type(f"{DOOR} visibility:{visibility}")
        await table.gm.type(f"/task modifier task:door modifier:curse {curse} hidden:true")
        table.dice.script(work=[first], luck=[second, 17], progress=[progress])
        await table.ann.type("/work door")
        assert "🍀" in (await table.ann.tap("Luck")).public
        await table.ann.tap("Why?")
        await table.ann.type("/log")

    first, second = await twins(game, *secrets)
    assert first == second


async def test_the_new_dice_face_the_hidden_modifier_too(table):
    await table.gm.type(DOOR)
    await table.gm.type("/task modifier task:door modifier:curse -5 hidden:true")
    table.dice.script(work=[12], luck=[10, 11])
    await table.ann.type("/work door")
    assert "rolled 10 · no progress" in (await table.ann.tap("Luck")).public
