"""Lookups that wait together share a transaction, and each gets its own answer."""

import asyncio

from storage.lookups import MOST_AT_ONCE, SharedLookup


async def test_those_that_wait_are_looked_up_together(store):
    rounds = []

    def doubles(numbers, connection):
        rounds.append(len(numbers))
        return [2 * number for number in numbers]

    lookup, numbers = SharedLookup(store.database, doubles), range(MOST_AT_ONCE + 1)
    assert await asyncio.gather(*map(lookup.of, numbers)) == [2 * number for number in numbers]
    assert rounds == [MOST_AT_ONCE, 1]


async def test_a_failure_reaches_all_who_wait_and_nobody_later(store):
    lookup = SharedLookup(store.database, lambda numbers, _: [1 / number for number in numbers])
    outcomes = await asyncio.gather(lookup.of(0), lookup.of(1), return_exceptions=True)
    assert [type(each) for each in outcomes] == [ZeroDivisionError] * 2
    assert await lookup.of(2) == 0.5
