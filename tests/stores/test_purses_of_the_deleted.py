"""A deleted character's goods do not vanish: they go to the secret store."""

import pytest

from tests.housekeeping.test_archives import bring_in, delete
from tests.housekeeping.test_privacy import forget, traces
from tests.stores.holdings import holdings
from tests.tables import everything_seen, export, state

PURSE = "/stores change:30 silver, 1 ruby store:Murdock"
GOODS = {"silver": 30, "ruby": 1}


async def test_the_gm_is_told_where_they_went_and_undo_gives_them_back(table):
    await table.gm.type(PURSE)
    deleted = await table.gm.type("/character delete Murdock")
    assert "gone to the GM's secret store: 30 silver, 1 ruby" in deleted.text
    assert await holdings(table) == {"secret": GOODS}
    assert "ruby" not in await everything_seen(table.bob)
    await table.gm.undo()
    assert await holdings(table) == {"Murdock": GOODS}


async def test_the_gm_hears_of_it_when_a_player_deletes_their_own(table):
    await table.gm.type(PURSE)
    await table.ann.type("/character delete Murdock")
    assert "+30 silver, +1 ruby · from Murdock" in table.gm.dms()[-1].content
    saved = await export(table)
    await delete(table)
    await bring_in(table.gm, saved)
    assert await holdings(table) == {"secret": GOODS}


async def test_erasing_that_player_later_takes_the_name_out_of_the_ledger(table):
    await table.gm.type(PURSE)
    await table.ann.type("/character delete Murdock")
    await forget(table.ann)
    assert not await traces(table, table.ann, "Murdock")
    assert await holdings(table) == {"secret": GOODS}


async def test_a_crew_leaves_what_its_members_had(table):
    await table.gm.type("/crew new name:Guards members:3 x ST 10")
    for guard in ("Guards 1", "Guards 3"):
        await table.gm.type(f"/stores change:$5 store:{guard}")
    assert "secret store: $10" in (await table.gm.type("/crew delete Guards")).text
    assert await holdings(table) == {"secret": {"$": 10}}


async def test_an_empty_purse_is_not_mentioned(table):
    assert "store" not in (await table.ann.type("/character delete Murdock")).text
    assert await holdings(table) == {}


async def test_a_player_who_deletes_their_own_learns_nothing_of_the_secret_store(table):
    await table.gm.type("/stores change:4321 silver, 1 crown store:secret")
    await table.gm.type(PURSE)
    await table.ann.type("/character delete Murdock")
    for command in ("/log", "/recap", "/stores", "/me"):
        await table.ann.type(command)
    seen = await everything_seen(table.ann)
    assert "30 silver" in seen
    assert not any(secret in seen for secret in ("4,321", "4,351", "crown"))


async def test_the_gm_is_told_what_an_erased_purse_held_and_undo_does_not_double_it(table):
    await table.gm.type("/stores change:30 silver")
    await table.ann.type("/stores change:30 silver")
    await table.ann.tap("Ask for it")
    await table.gm.tap("Allow", table.gm.dms()[-1])
    await forget(table.ann)
    assert "purse went with it, and held 30 silver" in table.gm.dms()[-1].content
    assert not await traces(table, table.ann, "Murdock")
    await table.gm.undo()
    assert await holdings(table) == {"common": {"silver": 30}}


@pytest.mark.parametrize(
    "use",
    [
        "/stores change:5 silver store:Ulf",
        "/upkeep who:Ulf uses:1 meals",
        "/upkeep who:party uses:1 meals store:Ulf",
        "/task set task:Pit store:Ulf",
    ],
)
async def test_undoing_the_making_of_a_character_takes_back_what_used_their_purse(table, use):
    gm = table.gm
    await gm.type("/task new name:Pit skill:none points:20 yields:1 clay")
    before = await state(table)
    await gm.type("/character set name:Ulf stats:ST 10 npc:true")
    assert not (await gm.type(use)).refused
    _, made, *_ = await gm.member.autocomplete(table.channel, "undo", "entry", "")
    await gm.type("/undo", entry=made["value"])
    await gm.tap("Undo")
    assert await state(table) == before
