"""The library at Bag End. Players search it, and the GM says when they hear what turned up."""

from bot.demo.table import Table

STEPS = (
    ("GM", "Murdock is searching. Tap **Release** in your DMs."),
    ("Ann", "Read what he has found: `/discoveries`"),
    ("Bob", "Start a search of your own: `/research topic:trolls hours:4`"),
)


async def play(table: Table) -> None:
    await table.bob.type("/character set name:Hilda stats:Research-13")
    await table.gm.type(
        "/source new name:Bag End block:Base time: 4h; Research: -2; Teaching: 12; "
        "Knows: History (Shire)-14, Area Knowledge (Shire)-12 [+2], Hidden Lore-8 [+1]; "
        'Topics: trolls (Hidden Lore) "Sunlight turns them to stone.", '
        'wargs aka wolves (Hidden Lore) [+2] "They fear fire."; '
        "Series: maps (Area Knowledge) [+3] = The old road, The troll cave [+1]"
    )
    await table.ann.type("/research topic:wargs hours:4")
