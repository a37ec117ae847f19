"""A game by post. The bot tells players that it is their turn, and goes on if they stay away."""

from bot.demo.table import Table
from rules.spans import MINUTE

STEPS = (
    ("Ann", "Tap **Roll** to answer the GM’s call."),
    ("Bob", "See what waits for Hilda, here and in #aside: `/me`"),
    ("GM", "Tap **Wait a day**: the bot reminds Bob, then rolls for him."),
    ("Ann", "No time has passed in the game: `/date`"),
)


async def play(table: Table) -> None:
    await table.gm.type("/campaign calendar date:1 March 2989")
    await table.gm.type("/task new name:tunnel points:40 interval:hour due:2 days", table.aside)
    await table.bob.type("/work tunnel", table.aside)
    await table.let_pass(10 * MINUTE)  # nobody is mentioned who has only just acted
    await table.gm.tap("Next round")
    await table.gm.type("/ask check:Per due:24h")
