"""A long wall. Twelve masons and their leader work a whole shift in one tap."""

from bot.demo.table import Table

STEPS = (
    ("Bob", "Tap **Run shift** for a day’s work."),
    ("GM", "Ask when it will be done: `/task odds wall`"),
)


async def play(table: Table) -> None:
    await table.gm.type("/crew new name:Masons members:12 x Masonry-12 ST 11")
    await table.gm.type(
        "/task new name:wall skill:Masonry attribute:ST duration:5 days interval:hour crew:Masons "
        "setbacks:mild ending:The last stone is set."
    )
    await table.gm.type("/task milestones wall")
    await table.gm.fill("25%: The footings are in.\n60%: It stands chest high.")
    await table.bob.type("/lead wall")
