"""One campaign that holds every kind of record, for tests that must cover every subject."""

import re
from unittest import mock

from bot.cogs.help.player_views.help import pages
from bot.core.runtime.discovery import modules_in
from bot.demo.table import Table

EXAMPLE = re.compile(r"^(GM: )?`(/.*)`$", re.MULTILINE)
FIRST_ID = 1456074443980800025  # of the server, its people and its channel, in tests/fixtures


def ids_as_in_the_fixtures():
    """simcord numbers commands before people, so each new command would give the GM a new id."""
    set_table = Table.__init__

    def as_it_was(table, env, bot):
        backend = env.backend
        backend._reserved_ids -= {taken for taken in backend._reserved_ids if taken >= FIRST_ID}
        backend._sequences[FIRST_ID >> 22] = FIRST_ID % 2**22
        set_table(table, env, bot)

    return mock.patch.object(Table, "__init__", as_it_was)


async def play_everything(table):
    """Every help page's examples and every demo scene, each in a channel of its own."""
    gm, ann, bob, home = table.gm, table.ann, table.bob, table.channel
    for remove in (False, True):
        await gm.type("/campaign gm", user=bob.member, remove=remove)
    await ann.type("/learn skill:Research hours:20")
    await gm.type("/downtime open span:1 week")
    await ann.tap("Make my plan")
    await ann.fill("Research, 4 h")
    await gm.type("/downtime preview")
    await gm.tap("Approve")
    for scene in modules_in("bot.demo.scenes"):
        _move_to(table, scene.__name__.rpartition(".")[2])
        await scene.play(table)
    for name, (_, text) in pages().items():
        _move_to(table, f"help-{name}")
        await ann.type("/character use Murdock")
        for as_gm, command in EXAMPLE.findall(text):  # some are refused, as a name is taken
            await (gm if as_gm else ann).type(command)
    table.channel = home
    await ann.type("/character use Murdock")
    await gm.type("/source new name:Annex block:Base time: 1h; Research: +6; Knows: History-18")
    await gm.type("/source plant source:Annex topic:runes answer:They are a map.")
    await bob.type("/research topic:runes source:Annex")
    await gm.tap("Set aside")
    for person in (gm, ann):
        person.close_dms()  # so that mail stays in the outbox
    await gm.type("/research topic:runes source:Annex subject:History character:Murdock")
    await gm.type("/topic new name:bread skills:History facts:-20: It is baked")
    await ann.type("/know bread")
    await ann.tap("Share")
    await gm.type("/campaign learning approval:true")
    await ann.type("/learn skill:Streetwise hours:10")
    await ann.type("/roll check:DX secret:true")
    await gm.type("/group new skill:Per")
    await ann.tap("Work")
    await bob.tap("Lead")
    await gm.type("/task new name:gate points:10")
    await gm.type("/task end task:gate")
    await gm.type("/task new name:cairn points:1 ending:A ring lies under it.")
    await ann.type("/work cairn")
    await gm.type("/task new name:hatch preset:lockpick setbacks:ask")
    await gm.type("/task save task:hatch")
    await gm.type("/work task:hatch character:Murdock dice:18")
    await gm.type("/project new name:Memoirs character:Murdock makes:textbook points:70")
    await gm.fill("Lockpicking")
    await ann.type("/work Memoirs")
    await gm.type("/task end task:Memoirs how:finish")
    await ann.type("/character set name:Murdock stats:Luck")
    table.dice.script(roll=[16])
    await ann.type("/roll DX")
    await ann.tap("Luck")
    await bob.type("/me")
    await bob.tap("Turn mentions off")
    await gm.type("/stores change:+9 torches")
    await ann.type("/stores")
    await ann.tap("Ask for something")
    await ann.fill("2 torches")
    await gm.type("/award points:1 who:Hilda")
    await bob.type("/spend skill:Stealth points:1")
    await gm.type("/project new name:Ditch points:900")
    await gm.type("/character set name:Quoin stats:ST 10 npc:true")
    await gm.type("/work task:Ditch character:Quoin")
    passer_by = table.add_player("Eve")
    await passer_by.type("/character set name:Tam stats:IQ 9")
    await passer_by.type("/character delete Tam")
    await bob.type("/roll check:IQ")
    await gm.undo()


def _move_to(table, name):
    table.channel = table.guild.create_text_channel(name)
    table.channels.append(table.channel)
