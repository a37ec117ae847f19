"""What people who have not read the docs are told, and what they may type."""

import pytest

from tests.adventures.files import HEIST, upload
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


async def test_a_piece_of_an_adventure_is_found_without_its_article(table):
    await table.gm.type("/adventure import", file=upload(HEIST.replace("Vault", "The vault")))
    await table.gm.type("/adventure open name:The Ashford Heist part:vault")
    assert "The vault" in table.posts()[-1]


@pytest.mark.parametrize(
    ("skill", "visibility", "is_warned"),
    [(5, "open", True), (15, "open", False), (5, "blind", False)],
)
async def test_a_player_who_can_hardly_lead_so_many_is_told(table, skill, visibility, is_warned):
    await table.ann.type(f"/character set name:Murdock stats:Leadership-{skill}")
    await table.gm.type(
        f"/task new name:wall skill:Masonry points:9000 interval:hour visibility:{visibility} "
        "crew:20 x Masonry-12 ST 11"
    )
    await table.ann.type("/lead wall")
    posted = table.posts()[-1]
    assert "Murdock takes the lead" in posted
    assert ("a roll against" in posted) is is_warned
    assert ("Leading 20 others is a roll against −10" in posted) is is_warned
