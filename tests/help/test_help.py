"""Learning the bot: every help example and the tour really work."""

import textwrap

import pytest

from bot.cogs.help.player_views.help import pages
from tests.everything import EXAMPLE
from tests.limits import check_command
from tests.tables import export


@pytest.mark.parametrize("page", [page for page in pages() if page != "credits"])
async def test_the_examples_on_a_help_page_work(table, page):
    title, text = pages()[page]
    assert (await table.ann.type(f"/help {page}")).text.startswith(title)
    table.dice.script(work=[9] * 10)
    examples = EXAMPLE.findall(text)
    assert examples
    for as_gm, command in examples:
        answer = await (table.gm if as_gm else table.ann).type(command)
        assert not answer.refused, f"{command}: {answer.text}"


async def test_help_opens_on_the_readers_own_page_and_gives_credit(table):
    for_gm = (await table.gm.type("/help")).text
    assert for_gm.startswith("For GMs")
    assert "/ask" in for_gm
    page = await table.ann.type("/help")
    assert page.text.startswith("For players")
    assert "trademark of Steve Jackson Games" in page.text
    assert (await table.ann.tap("Tasks")).text.startswith("Tasks")


async def test_help_opens_on_one_phone_screen(table):
    """An embed on a phone 390 points wide has about 38 letters to a line."""
    for person in (table.ann, table.gm):
        page = await person.type("/help")
        assert sum(len(textwrap.wrap(row, 38)) or 1 for row in page.text.splitlines()) <= 18
        assert "desk: The Ashford Job" in (await person.tap("Open my desk", page)).text
    assert "Pyramid" in (await table.ann.type("/help credits")).text


async def test_with_no_campaign_help_tells_a_manager_how_to_start_one(empty_table):
    assert "/campaign start" in (await empty_table.gm.type("/help")).text
    assert (await empty_table.ann.type("/help")).text.startswith("For players")


async def test_the_tour_needs_no_campaign_and_ends_in_five_taps(empty_table):
    gm = empty_table.gm
    empty_table.dice.script(progress=[1, 2, 2])  # the slowest that it can go
    step = await gm.type("/tour")
    for _ in range(5):
        step = await gm.tap(step.buttons[0])
    assert "The lock opens" in step.text
    assert not empty_table.posts()


async def test_the_tour_leaves_nothing_behind(table):
    before = await export(table)
    step = await table.gm.tap("Take the one-minute tour")
    seen = step.text
    while step.buttons:
        step = await table.gm.tap(step.buttons[0])
        seen += step.text
    assert "critical failure" in seen
    assert await export(table) == before


async def test_the_commands_fit_discords_limits(table):
    commands = [command.to_dict(table.bot.tree) for command in table.bot.tree.get_commands()]
    assert len(commands) <= 100
    assert max(map(check_command, commands)) <= 8000
