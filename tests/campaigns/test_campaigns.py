"""Campaigns, their places and GMs, and undo."""

from bot.demo.people import text_of
from storage import servers
from tests.tables import export, state

VAULT = "/task new name:vault skill:Lockpicking attribute:DX points:400 setbacks:ignore"


async def test_a_category_can_play_another_campaign(table):
    category = table.guild.create_category("Space")
    bridge, brig = (table.guild.create_text_channel(name, category=category) for name in "ab")
    await table.gm.type("/campaign start name:Stars", bridge)
    assert (await table.ann.type("/work lockpick", bridge)).form
    assert (await table.ann.type("/roll DX", brig)).public
    await table.gm.member.slash(table.channel, "campaign bind", name="sta", channel=category)
    assert (await table.ann.type("/roll DX", brig)).form
    await table.gm.member.slash(table.channel, "campaign unbind", channel=category)
    assert (await table.ann.type("/roll DX", brig)).public


async def test_starting_twice_is_refused(table):
    assert "already has a campaign" in (await table.gm.type("/campaign start")).text


async def test_a_gm_need_not_manage_the_server(empty_table):
    table = empty_table
    await table.gm.type("/campaign start", gm=table.ann.member)
    assert not (await table.ann.type(VAULT)).refused
    assert (await table.gm.type("/task show")).text.count("400") == 0


async def test_a_co_gm_gets_cards_until_they_are_removed(table):
    await table.gm.type("/campaign gm", user=table.bob.member)
    await table.gm.type(VAULT)
    (card,) = table.bob.dms()
    await table.gm.type("/campaign gm remove:true", user=table.bob.member)
    await table.gm.type("/task set points:777")
    assert "777" not in text_of(table.bob.dms()[0])
    assert (await table.bob.tap("Finish", card)).refused
    assert (await table.gm.type("/campaign gm remove:true", user=table.gm.member)).refused


async def test_a_deleted_card_is_sent_again(table):
    await table.gm.type(VAULT)
    await table.gm.dms()[-1].delete()
    await table.ann.type("/work vault")
    assert "of 400" in text_of(table.gm.dms()[-1])


async def test_the_export_holds_tasks_and_characters(table):
    await table.gm.type(VAULT)
    archive = await export(table)
    assert archive["version"] == 3
    assert [(t["name"], t["points"], t["progress"]) for t in archive["tasks"]] == [
        ("vault", 400, 0)
    ]
    murdock = next(c for c in archive["characters"] if c["name"] == "Murdock")
    assert {"name": "Lockpicking", "level": 14, "points": None}.items() <= murdock["skills"][
        0
    ].items()


async def test_undo_goes_back_one_action_at_a_time(table):
    states = [await state(table)]
    for person, command in ((table.gm, VAULT), (table.ann, "/work vault"), (table.ann, "/roll DX")):
        await person.type(command)
        states.append(await state(table))
    for earlier in reversed(states[:-1]):
        assert "Undone" in (await table.gm.undo()).text
        assert await state(table) == earlier
    assert "undone or deleted" in text_of(table.gm.dms()[1])
    assert "Undone: Murdock" in (await table.ann.type("/log")).text


async def test_undo_never_silently_discards_a_later_action(table):
    before = await state(table)
    await table.gm.type(VAULT)
    await table.ann.type("/work vault")
    entries = await table.gm.member.autocomplete(table.channel, "undo", "entry", "made")
    asked = await table.gm.type(f"/undo {entries[0]['value']}")
    assert "also undoes 1 later action" in asked.text
    await table.ann.type("/work vault")
    assert "also undoes 2 later actions" in (await table.gm.tap("Undo all 2")).text
    await table.gm.tap("Undo all 3")
    assert await state(table) == before


async def test_undo_asks_before_it_reaches_into_another_channel(table):
    await table.gm.type(VAULT, table.guild.create_text_channel("cellar"))
    assert "not seen in this channel" in (await table.gm.type("/undo")).text
    assert "Nothing was changed" in (await table.gm.tap("Cancel")).text


async def test_a_players_log_keeps_to_their_channel_and_the_gms_has_it_all(table):
    await table.bob.type("/roll Masonry", table.guild.create_text_channel("cellar"))
    await table.gm.type(VAULT)
    for _ in range(12):
        await table.ann.type("/roll DX")
    first = await table.ann.type("/log")
    older = await table.ann.tap("More", first)
    assert "New task" in older.text
    assert "Masonry" not in (first.text + older.text)
    await table.gm.type("/log")
    (file,) = (await table.gm.tap("Full log as a file")).files
    assert b"Masonry" in await file.read()
    assert b"400 points" in await file.read()


async def test_users_text_stays_text(table):
    name = "**@everyone** [a](b) <@1> `x`"
    await table.gm.type(f"/task new name:{name} points:5")
    posted = table.channel.history()[-1].content
    assert posted.startswith("**\\*\\*@\u200beveryone\\*\\* \\[a](b) \\<@1> \\`x\\`**")


async def test_a_manager_who_makes_themselves_a_gm_cannot_hide_it(empty_table):
    table = empty_table
    manager, real_gm = table.gm, table.ann
    await manager.type("/campaign start", gm=real_gm.member)
    await real_gm.type("/campaign settings variation:0")
    real_gm.close_dms()
    told = f"<@{manager.id}> added <@{manager.id}> as a GM"
    assert told in (await manager.type("/campaign gm", user=manager.member)).public
    await manager.type("/undo")
    assert told in (await real_gm.type("/inbox")).text
    assert f"<@{manager.id}>" in (await real_gm.type("/campaign settings")).text


async def test_a_campaign_in_play_is_kept_though_the_bot_is_not_in_its_server(table):
    def stock(now):
        return table.bot.store.chore(lambda c: servers.take_stock(c, (), lambda _: True, now, 30))

    noticed = table.env.now().timestamp() - 1
    await stock(noticed)
    await table.ann.type("/roll DX")
    assert [await stock(noticed + 31), await stock(noticed + 62)] == [0, 1]
