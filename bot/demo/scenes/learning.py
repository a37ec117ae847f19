"""A winter of study. Six months pass for the party and forty recruits."""

from bot.demo.table import Table

STEPS = (
    ("Ann", "Study now: `/learn skill:Lockpicking hours:250 mode:teacher`"),
    ("GM", "See the winter ahead with `/downtime preview` and then tap **Approve**."),
    ("Bob", "See how the winter has changed Hilda: `/character show`"),
)


async def play(table: Table) -> None:
    await table.gm.type("/campaign learning rust:on decay:true")
    await table.gm.type("/character set name:Marta stats:Teaching-13, Lockpicking-17 npc:true")
    await table.gm.type("/crew new name:Recruits members:40 x DX 11")
    await table.gm.type("/downtime open span:6 months")
    await table.gm.type("/downtime plan who:Recruits")
    await table.gm.fill("Spear DX/A, 6 h, teacher", "Yes")
    await table.bob.tap("Make my plan")
    await table.bob.fill("Masonry, 8 h, job\nLockpicking, 2 h, with Marta")
