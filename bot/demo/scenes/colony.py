"""A colony before winter. Sixty settlers and four projects share one calendar."""

from bot.demo.table import Table

STEPS = (
    ("GM", "Tap **Approve**, and a week passes for everyone."),
    ("GM", "See what will be done when: `/project board`"),
    ("GM", "Play on with `/downtime open span:3 weeks` and then `/downtime preview`"),
)

CREWS = {
    "Masons": "20 x Masonry-12 ST 11",
    "Miners": "15 x Prospecting-12, Masonry-13 ST 12",
    "Sawyers": "15 x Carpentry-12 ST 11",
    "Hands": "10 x ST 10",
}
PROJECTS = (
    "name:East Gate skill:Masonry attribute:ST duration:3 weeks crew:Masons leader:Balin",
    "name:Cistern skill:Masonry attribute:ST duration:1 week crew:Masons leader:Balin "
    "after:East Gate",
    "name:Mine skill:Masonry attribute:ST duration:5 weeks crew:Miners leader:Hilda",
    "name:Granary skill:Carpentry attribute:ST duration:4 weeks crew:Sawyers leader:Sawyers 1",
)


async def settle(table: Table) -> None:
    """Sixty NPCs in four crews, and Balin, who leads and teaches."""
    for name, members in CREWS.items():
        await table.gm.type(f"/crew new name:{name} members:{members}")
    await table.gm.type(
        "/character set name:Balin npc:true stats:IQ 12, Leadership-18, Teaching-13, Masonry-16"
    )
    await table.gm.type("/character set name:Sawyers 1 stats:Leadership-15")
    await table.gm.type("/character set name:Hilda stats:Leadership-17")


async def play(table: Table) -> None:
    gm, ann = table.gm, table.ann
    await settle(table)
    for project in PROJECTS:
        await gm.type(f"/project new {project}")
    await gm.type("/roster who:Masons count:4 from:East Gate to:Mine")
    await gm.type("/downtime open span:1 week")
    await ann.tap("Make my plan")
    await ann.fill("East Gate, 6 h\nMasonry, 2 h, with Balin", "Yes")
    await gm.type("/roster")
    await gm.type("/downtime preview")
