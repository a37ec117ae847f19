async def test_the_desk_groups_what_waits_is_live_and_is_prepared(table):
    assert "Nothing is live" in (await table.gm.type("/gm")).text
    await table.gm.type("/task new name:crypt preset:lockpick points:50 hidden:true")
    await table.gm.type("/crew new name:Masons members:3 x Masonry-12")
    await table.gm.type("/topic new name:elves skills:History facts:0: They are old")
    await table.gm.type("/source new name:Annals shape:reference")
    await table.gm.type("/ask check:Per")
    await table.ann.type("/know trolls")
    waiting, live, prepared = (await table.gm.type("/gm")).text.split("\n\n")
    assert "Waiting for you\ntrolls" in waiting
    assert "Live\nPer" in live
    assert "Prepared\ncrypt" in prepared
    assert "1 topic · /topic list\n1 source · /source list\n1 crew · /crew list" in prepared
