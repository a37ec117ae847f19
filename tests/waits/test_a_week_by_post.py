"""Three players, two channels and a thread. Cy never comes, and the bot restarts midweek."""

import discord

from rules.spans import DAY, HOUR
from tests.by_post import later, new_channel, new_thread, pings
from tests.tables import restart, state


async def from_desk(player, label):
    answer = await player.tap(label, await player.type("/me"))
    assert not answer.refused, answer
    return answer


async def test_a_week_by_post(table):
    gm, ann, bob, cy = table.gm, table.ann, table.bob, table.add_player("Cy")
    await cy.type("/character set name:Cole stats:DX 11, IQ 10, Lockpicking-12")
    town, crypt = table.channel, new_channel(table, "crypt")
    aside = await new_thread(table, discord.ChannelType.public_thread)
    await later(table)

    await gm.type("/ask check:DX due:48h", aside)
    await gm.type("/downtime open span:1 month due:5 days")
    await gm.type("/task new name:slab points:9000 crew:Murdock due:24h", crypt)
    await gm.type("/task assign who:Cole task:slab", crypt)
    everyone = sorted([ann.id, bob.id, cy.id])
    assert [(at, sorted(who)) for at, who in pings(table)] == [
        (aside.id, everyone),
        (town.id, everyone),
        (crypt.id, [ann.id]),
        (crypt.id, [cy.id]),
    ]

    for day in range(7):
        await later(table, 10 * HOUR)
        await from_desk(ann, "Work: slab")
        if day == 0:
            await from_desk(ann, "Roll DX")
            await from_desk(bob, "Roll DX")
            assert (await gm.type("/gm")).text.count("waits for Cole ·") == 2
            heard = len(pings(table))
        if day == 2:
            for player in (ann, bob):
                await from_desk(player, "Make my plan")
                await player.fill("Research, 4 h")
            assert "Nothing waits for you" in (await bob.type("/me")).text
        if day == 3:
            await restart(table)
        await later(table, 9 * HOUR)
        await later(table, DAY - 19 * HOUR)

    saved = await state(table)
    assert saved["tasks"][0]["rounds"] == 7
    assert all(each["rolled"] for each in saved["calls"][0]["called"])
    (ready,) = [dm.content for dm in gm.dms() if not dm.flags.silent][1:]
    assert "ready for you.\nIt still waits for Cole" in ready
    week = pings(table, heard)
    assert [each for each in week if each[0] != crypt.id] == [
        (aside.id, [cy.id]),
        (town.id, [cy.id]),
    ]
    assert [who for at, who in week if at == crypt.id] == [[cy.id], [ann.id, cy.id]] * 7
