"""Sixty settlers and four projects, made by commands."""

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


async def settle(table):
    """Sixty NPCs in four crews, and Balin, who leads and teaches."""
    for name, members in CREWS.items():
        await table.gm.type(f"/crew new name:{name} members:{members}")
    await table.gm.type(
        "/character set name:Balin npc:true stats:IQ 12, Leadership-18, Teaching-13, Masonry-16"
    )
    await table.gm.type("/character set name:Sawyers 1 stats:Leadership-15")
    await table.gm.type("/character set name:Hilda stats:Leadership-17")
