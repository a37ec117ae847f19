"""An empty server. The bot has just been invited: there is no campaign, and no character."""

from bot.demo.table import Table

SEATED = False
STEPS = (
    ("GM", "Begin with `/campaign start`"),
    ("Ann", "Type `/work lockpick` and say who you are when the bot asks."),
    ("Bob", "See what a player can do: `/help`"),
)


async def play(table: Table) -> None:
    """Nothing has happened yet."""
