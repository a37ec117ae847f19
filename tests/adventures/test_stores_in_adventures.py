"""## Stores, ## Upkeep:, a scene's stores: item and a task's goods, both ways."""

import pytest

from bot.cogs.adventures.actions.files import read, write
from tests.stores.holdings import holdings
from tests.tables import state

VAULT = """# The Salt Vault

## Haggling with Mother Ilse
She wants the debt paid first.

- stores: +1 map, -$400
- stores: +1 forged deed, store: secret

## Calendar
- date: 3 Harvest 412
- months: Thaw 30, Sowing 30, Midsummer 1, Harvest 30, Frost 30
- weekdays: Anvil, Bellows, Coal, Rest
- rest: Rest

## Stores
- 300 meals
- 50 ore, $1,000
- $25, store: Ilse

## Upkeep: Smiths
- uses: 3 meals
- short: hungry -2

## Upkeep: Wages
- who: smiths
- uses: $10
- every: month

## Project: Smelter
- points: 20
- interval: hour
- crew: Smiths
- uses: 2 ore
- yields: 1 iron
- repeat: forever

## Task: Count the takings
- points: 5
- yields: $3
- store: ilse

## Crew: Smiths
- 5 x ST 10

## NPC: Ilse
ST 9, IQ 12
"""


async def load(table, text):
    return await table.gm.type("/adventure import", file=("vault.md", text.encode()))


async def opened(table):
    await load(table, VAULT)
    assert "Nothing was posted" in (await table.gm.tap("Open lore")).text
    await table.gm.type("/adventure open name:The Salt Vault part:Smelter")


def test_they_are_written_as_they_were_read():
    file = read(VAULT.encode())
    assert [piece.kind for piece in file.pieces][2:5] == ["stores", "upkeep", "upkeep"]
    assert read(write(file).data) == file


@pytest.mark.parametrize(
    "notes",
    [
        "## Stores\nThe town has a smith and a chandler.",
        "## Stores\n- The smith\n- 2 chandlers",
        "## Stores\n- 1,5 ore",
        "## Stores: the market\n- 3 stalls",
        "## Upkeep: the castle\nIt costs a fortune.",
    ],
)
def test_notes_under_a_like_heading_stay_a_scene(notes):
    assert [piece.kind for piece in read(notes.encode()).pieces] == ["scene"]


@pytest.mark.parametrize("bad", ["a longship", "1,5 ore", "5 ore, reason: luck"])
def test_one_bad_line_among_amounts_is_named_and_the_rest_load(bad):
    file = read(f"## Stores\n- 900 food\n- {bad}\n- $40".encode())
    (stores,), (remark,) = file.pieces, file.remarks
    assert ([each.goods for each in stores.lines], stores.notes) == (["900 food", "$40"], bad)
    assert remark.startswith("Stores: line 3 adds nothing")
    assert read(write(file).data).pieces == file.pieces


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Upkeep: Smiths", "Upkeep: Smits", "Did you mean Smiths?"),
        ("Upkeep: Smiths", "Upkep: Smiths", "looks misspelt"),
        ("uses: 3 meals", "uses: meals", "I cannot read"),
        ("every: month", "every: 2 hours", "whole days"),
        ("store: ilse", "store: Ida", "no NPC called “Ida”"),
    ],
)
def test_a_mistake_names_its_line(old, new, cause):
    (mistake,) = read(VAULT.replace(old, new).encode())
    assert cause in mistake.cause
    assert mistake.line == VAULT[: VAULT.index(old)].count("\n") + 1


async def test_the_file_plays_and_an_edit_changes_only_the_difference(table):
    gm = table.gm
    await opened(table)
    await gm.type("/adventure show part:Haggling")
    assert "map" in (await gm.tap("Stores +1 map")).public
    await gm.tap("Back to the scene")
    assert not (await gm.tap("Stores +1 forged")).public
    await gm.type("/campaign time advance:16 days")
    await gm.tap("Approve")
    assert await holdings(table) == {
        "common": {"meals": 60, "$": 600, "map": 1, "iron": 25},
        "secret": {"forged deed": 1},
        "Ilse": {"$": 25},
    }
    edited = VAULT.replace("300 meals", "400 meals").replace("3 meals", "2 Meals")
    edited = edited.replace("uses: 2 ore", "uses: 1 IRON\n- store: secret")
    assert "changes the common store by +100 meals" in (await load(table, edited)).text
    await gm.tap("Make these changes")
    records = await state(table)
    assert (await holdings(table))["common"]["meals"] == 160
    assert [each["uses"] for each in records["upkeeps"]] == [[["meals", 200]], [["$", 1000]]]
    (smelter,) = records["tasks"]
    assert (smelter["uses"], smelter["store"]) == ([["iron", 100]], "secret")


async def test_what_commands_made_is_exported(table):
    for command in (
        "/crew new name:Smiths members:5 x ST 10",
        "/stores change:1,200 meals, 2.5 ore",
        "/stores change:$7 store:Smiths 2",
        "/stores change:$9 store:Murdock",
        "/upkeep who:Smiths uses:3 meals short:hungry -2",
        "/upkeep who:Smiths uses:$10 every:month store:secret",
        "/upkeep who:party uses:1 meals",
        "/upkeep who:Murdock uses:$1",
        "/project new name:Smelter skill:none points:20 crew:Smiths uses:2 ore repeat:60",
        "/task set task:Smelter store:secret",
    ):
        assert not (await table.gm.type(command)).refused
    data = await (await table.gm.type("/adventure export")).files[0].read()
    for part in (
        "## Stores\n\n- 1,200 meals\n- 2.5 ore\n- $7, store: Smiths 2\n\n",
        "## Upkeep: Smiths\n\n- uses: 3 meals\n- short: hungry -2\n",
        "## Upkeep: Smiths 2\n\n- who: Smiths\n- uses: $10\n- every: 1 month\n- store: secret\n",
        "## Upkeep: party\n",
        "- uses: 2 ore\n- repeat: 60\n- store: secret\n",
    ):
        assert part in data.decode()
    assert b"Murdock" not in data
    assert write(read(data)).data == data
