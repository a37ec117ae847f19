"""What a player is told on taking the lead."""

import pytest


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
