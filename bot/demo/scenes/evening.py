"""An evening at the manor. The GM calls for rolls, openly and in secret, and Murdock has Luck."""

from bot.demo.table import Table

STEPS = (
    ("Ann", "Tap **Roll** to climb the wall. If Murdock fails, he can use his Luck."),
    ("Bob", "Tap **Roll** too, then charm the porter: `/roll check:Carousing versus:12`"),
    ("GM", "Does anyone spot the dog? `/ask check:Per secret:true`"),
)


async def play(table: Table) -> None:
    await table.ann.type("/character set name:Murdock stats:Climbing-12, Luck")
    await table.bob.type("/character set name:Hilda stats:Climbing-13")
    await table.gm.type("/ask check:Climbing modifier:wet stone -4")
