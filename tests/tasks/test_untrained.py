"""Slow work at a default says that it is the lack of the skill, and what to do."""

import pytest

from tests.research.libraries import BAG_END, card, release, searched

HINT = "Untrained work is slow"


async def test_an_untrained_worker_is_told_once(table):
    table.dice.script(work=[10, 10, 10])
    assert HINT in (await table.bob.type("/work lockpick")).public
    assert HINT not in (await table.bob.tap("Work again")).text
    await table.gm.type("/task end lockpick")
    assert HINT not in (await table.ann.type("/work lockpick")).text


@pytest.mark.parametrize(
    "secret", ["visibility:quiet", "visibility:blind", "modifier:curse -1 (hidden)"]
)
async def test_nothing_is_said_of_a_level_that_the_task_hides(table, secret):
    await table.gm.type(f"/task new name:door skill:Lockpicking points:900 {secret}")
    assert HINT not in (await table.bob.type("/work door")).text


async def test_a_long_search_by_someone_untrained_says_so_to_both_sides(table):
    await table.gm.type(BAG_END)
    table.dice.script(research=[9])
    await table.bob.type("/research trolls")
    assert "Hilda is untrained in Research" in card(table)
    assert "Without the Research skill" in await release(table)
    assert "Research skill" not in await searched(table, "trolls", research=[15])
    assert "untrained" not in card(table)


async def test_the_hint_on_a_search_does_not_tell_whether_the_topic_is_there(twins):
    async def game(table, ruling):
        await table.gm.type(BAG_END)
        table.dice.script(research=[16])
        await table.bob.type("/research topic:elves hours:12")
        await table.gm.tap("Decide")
        await table.gm.fill("History", "", ruling)
        assert "Without the Research skill" in await release(table)

    here, absent = await twins(game, "It is here", "It is not here")
    assert here == absent


async def test_a_newcomer_is_told_which_number_an_untrained_worker_needs(table):
    newcomer = table.add_player("Cy")
    asked = await newcomer.type("/work lockpick")
    assert "If untrained, leave it empty and give IQ." in str(asked.form)
