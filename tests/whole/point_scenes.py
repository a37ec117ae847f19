"""Scenes of character points, and of a character who changes name and player."""

from tests.sheets.gcs_files import saved, zoe


async def an_award(game):
    """The twins differ in what an NPC is given and buys."""
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm.type("/character set name:{Fence|Smuggler} stats:DX {11|14}, IQ 10 npc:true")
    await gm.type("/award points:{2|7} who:{Fence|Smuggler} reason:{The plot|The heist}")
    await gm.type("/spend skill:{Knife|Cloak} points:2 character:{Fence|Smuggler}")
    await gm.type("/character rename name:{Fence|Smuggler} to:{Mole|Turncoat}")
    await gm.type("/award points:6 who:Murdock, Hilda reason:The abbey")
    await gm.press("points.lacking")
    await ann.suggestions("/spend", "skill")
    await ann.type("/spend skill:Knot-Tying points:1")
    await gm.press("spend.decide", "yes")
    await ann.type("/spend skill:Juggling DX/A points:1")
    await gm.press("spend.decide", "no")
    await bob.type("/spend skill:Sewing points:1")  # which is left waiting for the GM
    await ann.type("/character export")
    await gm.type("/character delete {Mole|Turncoat}")


async def a_gift(game):
    ann, bob = game.ann, game.bob
    file = ("Zoe.gcs", saved(zoe()))
    await ann.type("/character import", file=file)
    await ann.type("/character set name:Zoë stats:Poetry-19")
    await ann.type("/character export", file=file)
    await ann.type("/character rename to:Zed")
    await ann.type("/character give", to=bob.member)
    await bob.type("/character delete Zed")
    await ann.type("/character use Murdock")
