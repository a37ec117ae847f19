"""The outbox's leases, the writer's shared commits, and the countdown of a removed server."""

import asyncio
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy.exc import SQLAlchemyError

from rules.campaigns import Clock
from rules.model import Said
from storage import campaigns, deliveries, outbox, servers
from storage.deliveries import LEASE_SECONDS, MAX_TRIES, Receipt
from storage.outbox import State
from storage.records import Address
from storage.unit import Caller

CAMPAIGN, GUILD = 1, 77
CARD = Address("tasks", "wall")


@pytest.fixture(autouse=True)
async def _campaign(store):
    await store.write(Caller(CAMPAIGN, 5, GUILD), campaigns.create)


def act(store, action, interaction=2):
    return store.write(Caller(interaction, 5, campaign_id=CAMPAIGN), action)


def post(store, *recipients, content=None, interaction=2):
    def add(unit):
        for recipient in recipients:
            outbox.add(unit, content or Said(text="Psst."), user_id=recipient)

    return act(store, add, interaction)


def lease(store, now=0, requests=40, busy=()):
    return store.chore(partial(deliveries.lease, now=now, requests=requests, busy=busy))


def settle(store, *receipts, now=0):
    return store.chore(partial(deliveries.settle, receipts=receipts, now=now))


async def test_a_leased_letter_goes_to_nobody_else_until_the_lease_ends(store):
    await post(store, 5)
    assert [len(await lease(store, now)) for now in (0, 1, LEASE_SECONDS)] == [1, 0, 1]


async def test_a_heap_of_mail_for_one_gm_does_not_hold_up_anothers(store):
    await post(store, *[5] * 100, 6, 7)
    taken = await lease(store, busy=[7])
    assert Counter(letter.user_id for letter in taken) == {5: deliveries.LETTERS_A_TURN, 6: 1}


async def test_a_server_with_a_heap_of_mail_for_many_people_takes_turns_with_the_others(store):
    await post(store, *range(10, 210))
    await store.write(Caller(9, 6, GUILD + 1), campaigns.create)
    news = partial(outbox.add, content=Said(text="Psst."), user_id=6)
    await store.write(Caller(10, 6, campaign_id=9), news)
    assert [letter.campaign_id for letter in await lease(store, requests=4)] == [CAMPAIGN, 9]


async def test_a_first_dm_counts_as_two_requests(store):
    await post(store, *range(10, 60))
    assert len(await lease(store, requests=40)) == 20


async def test_a_second_try_counts_its_search_for_the_first(store):
    await post(store, *range(10, 60))
    await lease(store, requests=100)
    assert len(await lease(store, LEASE_SECONDS, 10 * 3)) == 10  # open, search and send


async def test_a_card_that_changes_while_it_is_sent_falls_due_again(store):
    await post(store, 5, content=CARD)
    (first,) = await lease(store)
    await post(store, 5, content=CARD)
    await settle(store, Receipt(first, State.SENT, 8, 9))
    (second,) = await lease(store)
    assert second.message_id == 9
    await settle(store, Receipt(second, State.SENT, 8, 9))
    assert await lease(store, now=1e6) == []


async def test_a_lease_that_is_renewed_does_not_run_out(store):
    await post(store, 5)
    (letter,) = await lease(store)
    await store.chore(partial(deliveries.renew, ids=[letter.id], now=50))
    assert [len(await lease(store, now + LEASE_SECONDS)) for now in (49, 50)] == [0, 1]


async def test_passing_trouble_is_tried_again_ever_more_slowly_and_can_be_fetched_meanwhile(store):
    await post(store, 5)
    now, listed = 0, []
    for pause in (2, 4, 8, 16, 32, 60, 60):
        (letter,) = await lease(store, now)
        await settle(store, Receipt(letter, State.DUE), now=now)
        now += pause
        assert await lease(store, now - 0.1) == []
        listed.append(len(await act(store, lambda unit: outbox.Tray(unit, [5]).letters())))
    assert listed == [0, 0, 1, 1, 1, 1, 1]


async def test_a_letter_that_has_failed_for_a_day_waits_to_be_fetched(store):
    assert MAX_TRIES * deliveries.LONGEST_PAUSE >= 24 * 3600
    await post(store, 5)
    (letter,) = await lease(store)
    await settle(store, Receipt(replace(letter, tries=MAX_TRIES), State.DUE))
    assert await lease(store, now=1e6) == []
    assert len(await act(store, lambda unit: outbox.Tray(unit, [5]).letters())) == 1


async def test_a_late_receipt_for_a_withdrawn_letter_never_settles_a_new_one(store):
    await post(store, 5)
    (withdrawn,) = await lease(store)
    await act(store, lambda unit: outbox.discard(unit, [5]))
    await post(store, 5, interaction=3)
    await settle(store, Receipt(withdrawn, State.SENT))
    assert [letter.entry_id for letter in await lease(store)] == [3]


async def test_one_bad_write_does_not_fail_those_that_share_its_commit(store):
    def tick(unit):
        clock = unit.records.get(Clock, "only") or Clock()
        unit.records.save(clock.but(seconds=clock.seconds + 1))
        return clock.seconds + 1

    jobs = [act(store, tick), post(store, 2**70), act(store, tick)]
    first, bad, last = await asyncio.gather(*jobs, return_exceptions=True)
    assert (first, last) == (1, 2)
    assert isinstance(bad, OverflowError | SQLAlchemyError)


async def test_a_removed_servers_countdown_starts_afresh_if_the_bot_comes_back(store):
    def stock(day, present=(), is_ours=True):
        return store.chore(lambda c: servers.take_stock(c, present, lambda _: is_ours, day, 30))

    assert [await stock(0), await stock(29), await stock(29, [GUILD]), await stock(40)] == [0] * 4
    assert await stock(69) == 0
    assert await stock(70, is_ours=False) == 0
    assert await stock(70) == 1
