"""A GM's own skills, and what a player is asked about theirs."""

import json

SPELLS = [{"id": f"p{n}", "name": f"Hex {n}", "difficulty": "iq/h"} for n in range(30)]


async def house_skills(game):
    gm, ann = game.gm, game.ann
    await gm.suggestions("/skill set", "name")
    await gm.type("/skill set name:Water Witching type:Per/H defaults:Per-4")
    await gm.type("/skill load", file=("Hexes.spl", json.dumps({"rows": SPELLS}).encode()))
    await ann.type("/roll check:Water Witching")
    await ann.suggestions("/skill list", "name")
    await ann.type("/skill list")
    await ann.press("skill.page")
    await gm.suggestions("/skill remove", "name")
    await gm.type("/skill remove name:Hexes (library)")
    await ann.type("/roll check:Area Knowledge (Far Harad)")
    await ann.press("answer.choice", "Lived there")
