"""A search of the mill. The party and four watchmen make one check together."""

from bot.demo.table import Table

STEPS = (
    ("Ann", "Tap **Work** to join the search."),
    ("Bob", "Tap **Lead** to take charge of it."),
    ("GM", "Weigh it up with `/group odds` and then `/group roll`"),
)


async def play(table: Table) -> None:
    await table.ann.type("/character set name:Murdock stats:Search-13")
    await table.bob.type("/character set name:Hilda stats:Search-11")
    await table.gm.type("/crew new name:Watchmen members:4 x Search-10")
    await table.gm.type(
        "/group new skill:Search method:split modifier:hard name:Search the mill time:20 min"
    )
    await table.gm.tap("Watchmen")
