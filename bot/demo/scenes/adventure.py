"""The Ninth Bell. A whole adventure, loaded from one Markdown file and played from its cards."""

from bot.demo.table import Table

STEPS = (
    ("Ann", "Tap **Work again** to go on picking the sluice house’s lock."),
    ("GM", "Go on to the next scene: tap **Next: Under the marsh**."),
    ("GM", "Download the file that it came from: `/adventure export name:The Ninth Bell`"),
)


async def play(table: Table) -> None:
    await table.gm.type("/adventure import")
    await table.gm.tap("Load the short adventure")
    await table.gm.tap("Open lore, sources and people")
    await table.gm.type("/adventure show part:On the dyke")
    await table.gm.tap("Read: The sluice house")
    await table.gm.tap("Open Sluice house door")
    await table.ann.type("/work Sluice house door")
    await table.gm.tap("Back to the scene")
