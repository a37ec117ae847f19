"""Through any play, undo, export and import, each amount is the sum of its ledger."""

import random

from tests.housekeeping.test_archives import bring_in, delete
from tests.housekeeping.test_privacy import forget, traces
from tests.stores.holdings import holdings
from tests.tables import export, state
from tests.whole.game import new_game
from tests.whole.hidden import seat
from tests.whole.test_twin_games import first_difference

SET_UP = (
    "/stores change:40 ore, 30 meals, $100",
    "/stores change:$20 store:Murdock",
    "/project new name:Smelter skill:none points:5 crew:Murdock uses:1.5 ore yields:1 iron "
    "repeat:forever",
    "/project new name:Market skill:none points:9 crew:Hilda uses:1 iron yields:$3, 1 meals "
    "repeat:forever",
    "/upkeep who:party uses:2 meals short:hungry -1",
    "/upkeep who:Murdock uses:$1 store:Murdock",
)


async def set_up(table, *more):
    for command in (*SET_UP, *more):
        await table.gm.type(command)
        if command.startswith("/project"):
            await table.gm.tap("The common store")


async def any_move(table, chance):
    gm, ann = table.gm, table.ann
    amount = f"{chance.randint(1, 900) / 100} {chance.choice(['ore', 'meals', 'iron'])}"
    match chance.randrange(7):
        case 0:
            await gm.type(f"/stores change:{chance.choice('+-')}{amount}")
        case 1:
            await ann.type(f"/work Smelter rounds:{chance.randint(1, 4)}")
        case 2:
            await ann.type("/stores change:$2")
            await ann.tap("Give it")
        case 3:
            await ann.type(f"/stores change:{amount}")
            if not (await ann.tap("Ask for it")).refused:
                await gm.tap("Allow")
        case 4:
            if (await gm.type("/undo")).buttons:
                await gm.tap("Undo")
        case _:
            if "Approve" in (await gm.type(f"/campaign time {chance.randint(1, 4)} days")).buttons:
                await gm.tap("Approve")


async def test_goods_are_conserved_through_play_undo_export_and_import(table):
    await set_up(table)
    await table.gm.type("/campaign time 3 days")
    await table.gm.tap("Approve")
    chance = random.Random(3)
    for move in range(24):
        await any_move(table, chance)
        if move % 4 == 0:
            await holdings(table)
    before, saved = await holdings(table), await export(table)
    assert len(saved["ledger_pages"]) > 10
    await delete(table)
    await bring_in(table.gm, saved)
    assert await holdings(table) == before


async def test_the_ledger_grows_with_spans_and_not_with_batches(table):
    await table.gm.type(
        "/project new name:Pit skill:none points:2 crew:5 x ST 10 yields:1 clay repeat:forever"
    )
    await table.gm.type("/campaign time 1 year")
    await table.gm.tap("Approve")
    (page,) = (await state(table))["ledger_pages"]
    assert len(page["lines"]) == 1
    assert (await holdings(table))["common"]["clay"] > 14_000


async def test_erasing_a_player_takes_their_purse_and_leaves_the_common_store_whole(table):
    own = "/task set task:Market store:Murdock", "/upkeep who:Murdock uses:1 ore"
    await set_up(table, *own)
    await table.ann.type("/stores change:$2")
    await table.ann.tap("Give it")
    await table.ann.type("/stores change:2 ore")
    await table.ann.tap("Ask for it")
    await table.gm.type("/campaign time 30 days")
    await table.gm.tap("Approve")
    common = (await holdings(table))["common"]
    await forget(table.ann)
    assert await holdings(table) == {"common": common}
    kept = [each["who"]["character_name"] for each in (await state(table))["upkeeps"]]
    assert kept == [""]
    market = next(task for task in (await state(table))["tasks"] if task["name"] == "Market")
    assert market["status"] == "paused"
    assert any("Market** used the purse" in dm.content for dm in table.gm.dms())
    assert not await traces(table, table.ann, "Murdock")
    assert "Approve" in (await table.gm.type("/campaign time 3 days")).buttons
    assert "Time passes" in (await table.gm.undo()).text
    undone = await state(table)
    assert len(undone["upkeeps"]) == 1
    assert [task["status"] for task in undone["tasks"]] == ["live", "paused"]


async def test_twins_that_differ_in_anothers_purse_look_alike(new_database):
    seen = []
    for twin in (0, 1):
        async with new_game(new_database(), 0, twin=twin) as game:
            await seat(game)
            gm, game.players = game.gm, [game.bob]
            await gm.type("/stores change:{$900|$5, 3 rubies} store:Murdock")
            await gm.type(
                "/project new name:Job skill:none duration:1 day character:Murdock "
                "yields:${30|70} repeat:forever"
            )
            await gm.tap("Murdock's purse")
            await gm.type("/task assign task:Job who:Murdock")
            await gm.type("/upkeep who:Murdock uses:${1|500} store:Murdock")
            await game.ann.type("/work Job rounds:8")
            await gm.type("/campaign time 9 days")
            await gm.tap("Approve")
            for command in ("/stores", "/task show", "/log", "/me", "/project board"):
                await game.bob.type(command)
            await game.bob.suggestions("/stores", "store")
            seen.append(game.seen_by_players())
    assert not first_difference(*seen)
