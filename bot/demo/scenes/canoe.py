"""A leaking canoe. The water comes in as fast as two can bail, and it may yet sink."""

from bot.demo.table import Table

STEPS = (
    ("Ann", "Tap **Work again**, and watch the water in the GM’s DMs."),
    ("Bob", "Bail too: `/work canoe`"),
    ("GM", "See their chances: `/task odds canoe`"),
)


async def play(table: Table) -> None:
    await table.gm.type(
        "/task new name:canoe points:15 interval:minute regeneration:1d+1 lost_at:-12 "
        "ending:The canoe rides high again."
    )
    await table.ann.type("/work canoe")
    await table.bob.type("/work canoe")
