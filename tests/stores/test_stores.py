import csv
import io

from tests.stores.holdings import holdings


async def rows_of(answer):
    (file,) = answer.files
    return list(csv.reader(io.StringIO((await file.read()).decode("utf-8-sig"))))[1:]


async def test_each_store_is_seen_by_those_whose_it_is(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    assert "Empty" in (await ann.type("/stores")).text
    stocked = await gm.type("/stores change:+3000 meals, +200 ore, +$5000 reason:The caravan")
    assert "+3,000 meals, +200 ore, +$5,000 · The caravan" in stocked.public
    assert not (await gm.type("/stores change:+9 rubies store:secret")).public
    assert not (await gm.type("/stores change:+$40, +1 =HYPERLINK(A1) store:Murdock")).public

    seen = (await ann.type("/stores")).text
    assert "$5,000 · 3,000 meals · 200 ore" in seen
    assert "$40" in seen
    assert "rubies" not in seen
    assert await rows_of(await ann.tap("Ledger (CSV)")) == [
        ["Common store", "day 1", "1", "1", "meals", "3000", "The caravan"],
        ["Common store", "day 1", "1", "1", "ore", "200", "The caravan"],
        ["Common store", "day 1", "1", "1", "$", "5000", "The caravan"],
        ["Murdock's purse", "day 1", "1", "1", "$", "40", "the GM"],
        ["Murdock's purse", "day 1", "1", "1", "'=HYPERLINK(A1)", "1", "the GM"],
    ]
    assert "$40" not in (await bob.type("/stores")).text + (await bob.type("/log")).text
    assert (await bob.type("/stores store:secret")).refused
    assert (await bob.type("/stores store:Murdock")).refused
    assert "9 rubies" in (await gm.type("/stores")).text


async def test_a_good_never_gets_two_names_nor_goes_below_zero(table):
    gm = table.gm
    await gm.type("/stores change:300 meals")
    assert "no good called “meal”" in (await gm.type("/stores change:-1 meal")).text
    await gm.tap("meals")
    assert "Is “1,5” 1.5 or 15?" in (await gm.type("/stores change:1,5 MEALS")).text
    await gm.tap("1.5")
    await gm.type("/stores change:2 metals")
    await gm.tap("A new good: metals")
    refused = await gm.type("/stores change:+5 ore, -400 meals")
    assert "only 300.5 meals in the common store, so 400 meals cannot be taken" in refused.text
    assert await holdings(table) == {"common": {"meals": 300.5, "metals": 2}}


async def test_a_player_gives_at_once_and_asks_the_gm(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    await gm.type("/stores change:30 meals")
    await gm.type("/stores change:$40 store:Murdock")
    await ann.type("/stores")
    await ann.tap("Give")
    assert not (await ann.fill("$15", "Hilda", "a debt")).public
    assert "+$15 · from Murdock: a debt" in (await bob.type("/stores")).text
    await bob.type("/stores change:+$5")
    assert "+$5 · from Hilda" in (await bob.tap("Give it from my purse")).public

    await ann.type("/stores")
    await ann.tap("Ask for something")
    await ann.fill("20 meals", "the road")
    assert (await holdings(table))["common"]["meals"] == 30
    await gm.tap("Allow")
    after = {"common": {"meals": 10, "$": 5}, "Murdock": {"$": 25, "meals": 20}, "Hilda": {"$": 10}}
    assert await holdings(table) == after
    await ann.type("/stores change:11 meals")
    assert "only 10 meals" in (await ann.tap("Ask for it from the common store")).text
    assert "+10 meals, +$5" in (await gm.type("/recap")).text

    await gm.type("/character delete Murdock")
    assert "Murdock" not in await holdings(table)
    assert "no store or character" in (await gm.type("/stores change:$1 store:Murdock")).text
    await gm.type("/undo")
    assert await holdings(table) == after


async def test_what_came_and_went_in_a_span_is_dated_by_all_its_days(table):
    gm = table.gm
    await gm.type("/campaign calendar date:1 December 1204")
    await gm.type("/stores change:500 meals")
    await gm.type("/upkeep who:party uses:1 meals")
    await gm.type("/campaign time 2 months")
    await gm.tap("Approve")
    seen = await table.ann.type("/stores")
    assert "1 December 1204 to 31 January · −124 meals" in seen.text
    *_, eaten = await rows_of(await table.ann.tap("Ledger"))
    assert eaten[1:6] == ["1 December 1204 to 31 January 1205", "1", "62", "meals", "-124"]
