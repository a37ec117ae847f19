"""Asking around town. Four things are sought, and the players never see their own dice."""

from bot.demo.table import Table

STEPS = (
    ("Ann", "Tap **Work again**. Only the GM learns how it went."),
    ("Bob", "Hilda buys the drinks: `/work street`"),
    ("GM", "See what is still to be found: `/task show street`"),
)


async def play(table: Table) -> None:
    await table.gm.type("/task new name:street preset:gather-information")
    await table.gm.type("/task goals street")
    await table.gm.fill(
        "a fence: Old Marta buys anything, behind the tannery.\n"
        "the guards' hours: The watch changes at two.\n"
        "the password: This week it is “heron”.\n"
        "a way in: The coal chute is never locked."
    )
    await table.ann.type("/work street")
