"""/discoveries lists a player's own searches until the GM has answered them."""

from tests.research.libraries import BAG_END, release


async def test_discoveries_list_a_search_until_the_gm_answers_it(table):
    await table.gm.type(BAG_END)
    await table.ann.type("/research trolls")
    waiting = (await table.ann.type("/discoveries")).text
    assert "Waiting for the GM" in waiting
    assert "trolls" in waiting
    assert "Sunlight" not in waiting
    assert "trolls" not in (await table.bob.type("/discoveries")).text
    await release(table)
    assert "Waiting for the GM" not in (await table.ann.type("/discoveries")).text


async def test_discoveries_leave_out_a_search_that_the_gm_began(table):
    await table.gm.type(BAG_END)
    await table.gm.type("/research topic:the traitor character:Murdock")
    assert "traitor" not in (await table.ann.type("/discoveries")).text
