"""The Ninth Bell. A whole adventure, loaded from one Markdown file."""

from bot.demo.table import Table

STEPS = (
    ("Ann", "Tap **Work again** to get the sluice house open."),
    ("GM", "See what is prepared, and bring more into play: `/adventure show`"),
    ("GM", "Download the file that it came from: `/adventure export name:The Ninth Bell`"),
)


async def play(table: Table) -> None:
    await table.gm.type("/adventure import")
    await table.gm.tap("Load the short adventure")
    await table.gm.tap("Open lore, sources and people")
    await table.gm.type("/adventure open name:The Ninth Bell part:Sluice house door")
    await table.ann.type("/work Sluice house door")
    await table.gm.type("/adventure show")
