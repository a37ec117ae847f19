"""A change to many records takes many commits, and is still seen whole or not at all."""

import asyncio

import pytest
from sqlalchemy.exc import OperationalError

from rules.characters import NPC_SHELF, Character
from rules.model import Said
from storage import deliveries, parcels
from storage.schema import records
from storage.store import Store
from tests.storage.acting import do, large, saving, start, until

CAST = [Character(key=str(n), name=f"Mason {n}") for n in range(10)]
LATER = 2e10


@pytest.fixture
async def url(new_database, monkeypatch):
    monkeypatch.setattr(parcels, "PARCEL_SIZE", 1)  # so that each record has a parcel
    return new_database()


@pytest.fixture
async def store(url):
    store = Store(url)
    await store.open()
    await start(store, 1, 2)
    await do(store.write, saving(*CAST))
    yield store
    await store.close()


@large
def rename_all_and_delete_one(play):
    play.records.save(*(each.but(name=f"Sawyer {each.key}") for each in CAST[1:]))
    play.records.delete(CAST[0])
    play.tell(5, Said(text="They are sawyers."))


def trades(play):
    return [each.name.split()[0] for each in play.records.shelf(Character, NPC_SHELF)]


async def stored_trades(store):
    rows = await store.inspect(lambda sql: sql.execute(records.select()).all())
    return [row.name.split()[0] for row in rows if row.kind == Character.stored_as]


async def leave_half_in_place(store, monkeypatch):
    put, turns = parcels.put_one_in_place, iter(range(5))

    def failing(connection, campaign_id):
        if next(turns, None) is None:
            raise OperationalError("", None, OSError("disk I/O error"))
        return put(connection, campaign_id)

    with monkeypatch.context() as patch:
        patch.setattr(parcels, "put_one_in_place", failing)
        assert (await do(store.write, rename_all_and_delete_one)).is_saved
    assert set(await stored_trades(store)) == {"Mason", "Sawyer"}


async def test_another_server_commits_between_the_parcels(store, monkeypatch):
    put, order = parcels.put_one_in_place, []

    def noted(connection, campaign_id):
        order.append("parcel")
        return put(connection, campaign_id)

    monkeypatch.setattr(parcels, "put_one_in_place", noted)
    renaming = asyncio.create_task(do(store.write, rename_all_and_delete_one))
    await until(lambda: order)
    await do(store.write, lambda play: order.append("roll"), server=2)
    await renaming
    assert order[0] == order[-1] == "parcel"
    assert await stored_trades(store) == ["Sawyer"] * 9


@pytest.mark.parametrize("size", [lambda action: action, large], ids=["small", "large"])
@pytest.mark.parametrize("way", ["read", "write"])
async def test_no_action_sees_half_of_a_change(store, monkeypatch, way, size):
    await leave_half_in_place(store, monkeypatch)
    assert (await do(getattr(store, way), size(trades))).result == ["Sawyer"] * 9


async def test_mail_waits_until_the_next_start_has_finished_the_change(store, url, monkeypatch):
    def lease(connection):
        return deliveries.lease(connection, LATER, 10, ())

    await leave_half_in_place(store, monkeypatch)
    assert not await store.chore(lease)
    restarted = Store(url)
    await restarted.open()
    await restarted.close()
    assert await stored_trades(store) == ["Sawyer"] * 9
    assert len(await store.chore(lease)) == 1
