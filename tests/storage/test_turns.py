"""Servers take turns at the writer and at the threads."""

import asyncio
import contextlib
import threading
from functools import partial

import pytest

from rules.caching import cached_property
from rules.characters import Character
from storage.threads import RightOfWay
from storage.writer import EFFORT_IN_A_BATCH, TURNS_IN_A_BATCH
from tests.storage.acting import do, large, saving, start, until


@pytest.fixture(autouse=True)
async def _servers(store, monkeypatch):
    monkeypatch.setattr("storage.threads.HUGE_SECONDS", 600)
    await start(store, 1, 2, 3)


async def test_a_flood_keeps_its_own_order_and_lets_another_server_through(store):
    order = []

    def noting(server, number):
        return do(store.write, lambda _: order.append((server, number)), server=server)

    flood = asyncio.gather(*(noting(1, number) for number in range(100)))
    await until(lambda: order)
    ahead = len(order)
    await noting(2, 0)
    assert len(order) <= ahead + 3 * TURNS_IN_A_BATCH
    await flood
    assert [number for server, number in order if server == 1] == list(range(100))


async def test_heavy_small_actions_let_another_server_in_between_them(store):
    order = []

    def heavy(play):
        play.unit.effort.add(EFFORT_IN_A_BATCH)
        order.append(1)

    roll = do(store.write, lambda _: order.append(2), server=2)
    await asyncio.gather(*(do(store.write, heavy) for _ in range(8)), roll)
    assert order.index(2) <= 2


async def test_a_thread_gives_way_until_a_small_action_is_done(monkeypatch):
    monkeypatch.setattr("storage.threads.LONGEST_GIVEN_WAY", 30)
    way, roll = RightOfWay(), asyncio.Event()
    rolling = asyncio.create_task(way.given_to(roll.wait()))
    await asyncio.sleep(0)
    give_way = way.for_a_thread()
    give_way()  # the event loop counts a thread's reads, and must not stop for that

    def go_on():
        give_way()
        return roll.is_set()

    going_on = asyncio.create_task(asyncio.to_thread(go_on))
    await asyncio.sleep(0.02)
    roll.set()
    await rolling
    assert await going_on


async def test_a_server_has_one_long_action_at_a_time_and_another_server_gets_past(store):
    began, may_end = [], threading.Event()

    def slow(_play):
        began.append("slow")
        may_end.wait(30)

    years = asyncio.gather(*(do(store.write, large(slow)) for _ in range(3)))
    await until(lambda: began)
    await do(store.read, large(lambda _: began.append("roster")), server=2)
    assert began == ["slow", "roster"]
    may_end.set()
    await years


@pytest.mark.parametrize(("limit", "value"), [("MUCH_HELD", -1), ("HUGE_SECONDS", 0)])
async def test_a_second_huge_action_waits_and_leaves_the_thread_to_others(
    store, monkeypatch, limit, value
):
    steps, may_end = [], threading.Event()

    def huge(play):
        steps.append(f"{play.caller.guild_id} began")
        play.records.all(Character)
        for _ in range(3000):
            may_end.wait(0.01)
            play.expect_steps(1)
        steps.append(f"{play.caller.guild_id} ended")

    with monkeypatch.context() as patch:
        patch.setattr(f"storage.threads.{limit}", value)
        first = asyncio.create_task(do(store.write, large(huge)))
        await until(store.no_huge_action().locked)
        second = asyncio.create_task(do(store.write, large(huge), server=2))
        await until(lambda: store._threads.huge._waiters)
    await do(store.write, large(saving(Character(key="a", name="A"))), server=3)
    may_end.set()
    await asyncio.gather(first, second)
    assert steps[-3:] == ["1 ended", "2 began", "2 ended"]


async def test_a_large_result_is_used_before_its_server_reads_another(store):
    began = []

    def board(name, until_used=None, server=1):
        read = partial(store.read, until_used=until_used)
        return do(read, large(lambda _: began.append(name)), server=server)

    async with contextlib.AsyncExitStack() as until_drawn:
        await board("first", until_drawn)
        second = asyncio.create_task(board("second"))
        await until(lambda: store._lines._lines[1].length == 2)
        await board("for the first one's picture")
        await board("another server's", server=2)
    await second
    assert began == ["first", "for the first one's picture", "another server's", "second"]


async def test_a_cached_property_that_a_long_action_is_working_out_holds_up_nobody(store):
    began, may_end = threading.Event(), threading.Event()

    class Span:
        def __init__(self, work):
            self.work = work

        @cached_property
        def snapshot(self):
            return self.work()

    def slowly():
        began.set()
        return may_end.wait(10)

    years = asyncio.create_task(do(store.read, large(lambda _: Span(slowly).snapshot)))
    await until(began.is_set)
    await do(store.read, lambda _: Span(may_end.set).snapshot, server=2)
    assert (await years).result
