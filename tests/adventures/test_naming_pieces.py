"""A piece is found by its name as people say it."""

from tests.adventures.files import HEIST, upload


async def test_a_piece_of_an_adventure_is_found_without_its_article(table):
    await table.gm.type("/adventure import", file=upload(HEIST.replace("Vault", "The vault")))
    await table.gm.type("/adventure open name:The Ashford Heist part:vault")
    assert "The vault" in table.posts()[-1]
