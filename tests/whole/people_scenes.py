"""Things happen to people. Everyone is well or gone at the end, for the other scenes' sake."""

SITE = "skill:Masonry attribute:ST interval:day visibility:blind"


async def a_cave_in(game):
    """The twins differ in NPCs' injuries and modifiers, in a curse, and in an unknown NPC."""
    gm, ann = game.gm, game.ann
    await gm.type("/crew new name:Sappers members:3 x Masonry-12 ST {11|13} HT {9|12}")
    await gm.type("/character set name:{Leech|Quack} npc:true stats:Physician-{12|15}")
    with game.too_busy_to_forecast():
        await gm.type(f"/project new name:sap {SITE} points:{{900|700}} crew:Sappers")
    await gm.suggestions("/condition", "who")
    await gm.type("/condition who:Sappers 1, Hilda hurt:3")
    await gm.type("/condition who:Sappers 1 hurt:{2|7}")
    await gm.press("condition.care", "{Leech|Quack}")
    await gm.type("/condition who:Sappers 2 away:{2|5} weeks modifier:{fever -1|gout -3}")
    await gm.type("/condition who:Murdock modifier:{curse -2|hex -5} (hidden) lasts:{1|9} days")
    for command in ("/roster", "/character show", "/project board"):
        await ann.type(command)
    await gm.press("condition.lift")
    await gm.type("/condition who:{Leech|Quack} away:1 day")
    await gm.type("/condition who:Sappers")
    await gm.press("condition.work", "Back to work")
    await gm.type("/condition who:Sappers 3 dead:true")
    await gm.type("/character set name:Hermit npc:true stats:ST {8|12}")
    await gm.type("/condition who:Hermit hurt:{20|30} dead:true")
    await gm.press("condition.tell")
    await ann.type("/log")
    await gm.type("/condition who:Hilda heal:9")
    await gm.type("/task end sap")
    await gm.type("/crew delete Sappers")
    for name in ("Sappers 3", "Hermit", "{Leech|Quack}"):
        await gm.type(f"/character delete {name}")
