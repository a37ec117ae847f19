"""A colony before winter. Sixty dwarves grow, dig and forge, and the meals will not last."""

from bot.cogs.adventures.commands.adventures import shipped
from bot.demo.table import Table

STEPS = (
    ("GM", "Tap **Approve**, and a month passes for everyone."),
    ("GM", "See what will be done, and what will run out: `/project board`"),
    ("Ann", "See what the colony has: `/stores`"),
)

PROJECTS = ("Mushroom beds", "Eel traps", "Mine", "Smelter", "Forge", "Market", "Gate", "Halls")


async def play(table: Table) -> None:
    gm = table.gm
    await gm.type("/adventure import", file=("coldhearth.md", shipped("coldhearth")))
    await gm.tap("Open lore, sources and people")
    for project in PROJECTS:
        await gm.type(f"/adventure open name:Coldhearth part:{project}")
    await gm.type("/campaign time advance:1 month")
