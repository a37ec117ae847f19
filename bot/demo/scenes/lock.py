"""A lock during a fight.

Murdock picks it a second at a time, and only the GM knows how much is left.
"""

from bot.demo.table import Table

STEPS = (
    ("Ann", "Tap **Work again**, and watch the hidden total move in the GM’s DMs."),
    ("Bob", "Hilda holds the gate shut against a guard: `/roll check:ST versus:11`"),
    (
        "GM",
        "See your desk with `/gm` and make things harder: `/task modifier shaking -2`",
    ),
)


async def play(table: Table) -> None:
    await table.gm.type("/task new name:door preset:lockpick duration:8s setbacks:mild")
    await table.gm.type("/task milestones door")
    await table.gm.fill("40%: The first pin sets.\n75%: The second pin sets.")
    await table.gm.type("/task modifier modifier:dark -1 task:door")
    await table.ann.type("/work door")
