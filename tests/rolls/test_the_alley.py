"""A lock is picked during a fight, in one channel, with one command or tap for each roll."""


async def test_the_alley_needs_no_other_bot(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    await bob.type("/character set name:Hilda stats:Will 16, Broadsword (15): sw+1 cut, Parry 10")
    await gm.type("/character set name:Thug npc:true stats:ST 11, Dodge 8, Club (12): 1d+2 cr")
    await gm.type("/task new name:door preset:lockpick points:7")
    table.dice.script(work=[9, 9], progress=[3, 3], fright=[10], dice=[4, 3])
    table.dice.script(roll=[10, 12, 9, 13, 14])

    assert "9 vs 14" in (await ann.type("/work door")).public
    assert "10 vs 15 · success" in (await bob.type("/roll Broadsword")).public
    assert "Thug · Dodge · failure" in (await gm.type("/roll check:Dodge character:Thug")).public
    assert "7 cut" in (await bob.tap("Damage")).public
    assert "Thug · Club · success" in (await gm.type("/roll check:Club character:Thug")).public
    assert "13 vs 8 · failure" in (await bob.type("/roll Dodge")).public
    assert "Thug · Club · 5 cr" in (await gm.tap("Damage")).public
    await gm.tap("Take off HP")
    assert "Hilda" in (await gm.fill("Hilda", "", "3")).public
    assert "14 vs 13 · failure by 1 · 😱 11" in (await bob.type("/roll check:Fright Check")).public
    assert "The lock opens" in (await ann.tap("Work")).public

    assert "HP 9 of 12" in (await gm.type("/condition Hilda")).text
