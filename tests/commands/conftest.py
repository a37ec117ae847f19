import pytest

from tests.tables import everything_seen, play_at


@pytest.fixture
async def empty_table(ready_database):
    """A server that has just invited the bot."""
    async with play_at(ready_database()) as table:
        yield table


@pytest.fixture
async def table(empty_table):
    """A campaign in which Ann plays Murdock and Bob plays Hilda."""
    await empty_table.seat()
    return empty_table


@pytest.fixture
def twins(ready_database):
    """Plays `game(table, secret)` for each secret, and gives all that the players could see.

    The game may return more of what they saw, such as autocomplete.
    """

    async def play(game, *secrets, seed=0):
        views = []
        for secret in secrets:
            async with play_at(ready_database(), seed) as table:
                await table.seat()
                more = await game(table, secret)
                seen = [await everything_seen(player) for player in (table.ann, table.bob)]
                views.append("\n".join([*seen, repr(more)]))
        return views

    return play
