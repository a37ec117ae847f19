"""/me: what waits for a player where they can see it, in the server or in the bot's DM."""

import discord
import pytest
from simcord import ChannelHandle
from simcord.backend.models import Overwrite

from bot.client import Spadework
from bot.demo.table import open_table
from bot.runtime.config import Settings
from tests.by_post import later, pinged

PACED = "/task new name:vault skill:Lockpicking points:900 interval:minute pace:GM crew:Murdock"


def side_room(table, name="cellar", **options):
    table.channels.append(table.guild.create_text_channel(name, **options))
    return table.channels[-1]


def shut_out(table, channel, person, **denied):
    deny = discord.Permissions(**denied).value
    table.env.backend.set_overwrite(channel.id, Overwrite(person.id, 1, 0, deny))
    return table.env.settle()


@pytest.mark.parametrize("in_dm", [False, True])
async def test_what_waits_in_other_channels_is_done_from_the_desk(table, in_dm):
    ann, cellar = table.ann, side_room(table)
    await table.gm.type("/ask check:Stealth who:Murdock due:48h", cellar)
    await table.gm.type(PACED, cellar)
    await table.gm.type("/downtime open span:1 month", cellar)
    desk = await (ann.type_in_dm("/me") if in_dm else ann.type("/me"))
    assert f"Roll Stealth · <#{cellar.id}>" in desk.text
    assert "due <t:" in desk.text
    assert not desk.public
    before = len(cellar.history())
    table.dice.script(work=[9])
    await ann.tap("Roll Stealth", desk)
    assert f"<#{cellar.id}>" in (await ann.tap("Work: vault", desk)).text
    assert len(cellar.history()) > before
    assert (await ann.tap("Work: vault", desk)).refused
    await ann.tap("Make my plan", desk)
    await ann.fill("Lockpicking 4")
    after = (await ann.type("/me")).text
    assert "Nothing waits for you" in after
    assert "Works on vault" in after
    assert "Lockpicking · 4 h a day" in after
    assert "Stealth" not in (await table.bob.type("/me")).text


async def test_the_desk_shows_condition_points_and_purse(table):
    await table.gm.type("/condition who:Murdock hurt:3")
    await table.gm.type("/award points:2")
    await table.gm.type("/stores change:+$40 store:Murdock")
    desk = (await table.ann.type("/me")).text
    assert "💰 $40" in desk
    assert "HP 7 of 10" in desk
    assert "2 unspent points" in desk
    assert "Lockpicking" in (await table.ann.tap("My sheet")).text


async def test_a_full_desk_fits_in_one_message(table):
    gm, ann = table.gm, table.ann
    names = [f"{letter}_*" * 20 for letter in "ABCD"]
    for name in names:
        await ann.type(f"/character set name:{name} stats:IQ 10")
    for _ in range(12):
        await gm.type(f"/ask check:Per who:{', '.join(names)} due:2h", side_room(table))
    await gm.type(f"/condition who:{', '.join(names)} hurt:2 away:2 weeks modifier:{'x' * 30} -1")
    desk = await ann.type_in_dm("/me")
    assert not desk.files
    assert "And 2 more characters" in desk.text
    assert desk.buttons.count("Roll Per") == 5


async def test_nothing_is_shown_of_a_channel_that_the_player_cannot_see(table):
    cellar = side_room(table)
    await table.gm.type("/ask check:Stealth who:Murdock", cellar)
    await table.gm.type(PACED, cellar)
    await shut_out(table, cellar, table.ann, view_channel=True)
    for desk in (await table.ann.type("/me"), await table.ann.type_in_dm("/me")):
        assert "Nothing waits for you" in desk.text
        assert "vault" not in desk.text


async def test_a_private_thread_shows_only_to_its_members(table):
    thread = await table.bot.get_channel(table.channel.id).create_thread(name="aside")
    await table.env.settle()
    await thread.add_user(discord.Object(table.gm.id))
    await thread.add_user(discord.Object(table.bob.id))
    aside = ChannelHandle(table.env, table.guild, table.env.backend.get_channel(thread.id))
    await table.gm.type("/ask check:Stealth", aside)
    assert "Stealth" in (await table.bob.type("/me")).text
    assert "Stealth" not in (await table.ann.type("/me")).text


async def test_a_newcomer_makes_or_imports_a_character(table):
    cy, dee = table.add_player("Cy"), table.add_player("Dee")
    await cy.type("/me")
    assert list((await cy.tap("Make a character")).boxes) == ["Name", "Stats"]
    await cy.fill("Pip", "DX 12, Stealth-13")
    await dee.type("/me")
    await dee.tap("Import a sheet")
    await dee.fill(("dai.txt", b"Dai\nST 8; DX 15; IQ 12; HT 12.\nSkills: Stealth-16."))
    assert "Pip" in (await cy.type("/me")).text
    assert "Dai" in (await dee.type("/me")).text


async def test_a_player_is_not_asked_to_choose_among_one(table):
    await table.gm.type("/downtime open span:1 month")
    await table.ann.type("/me")
    assert "for Murdock" in (await table.ann.tap("Plan my downtime")).form["title"]
    await table.ann.type("/character set name:Pip stats:IQ 10")
    await table.ann.tap("Plan my downtime")
    await table.ann.fill("Murdock")
    assert "for Murdock" in (await table.ann.tap("Continue")).form["title"]


async def test_mentions_are_turned_off_and_on(table):
    await table.ann.type("/me")
    assert "Turn mentions on" in (await table.ann.tap("Turn mentions off")).buttons
    await later(table)
    await table.gm.type("/ask check:Per")
    assert pinged(table) == [[table.bob.id]]
    assert "Turn mentions off" in (await table.ann.tap("Turn mentions on")).buttons


async def test_what_is_started_in_a_dm_happens_in_the_channel(table):
    ann, cellar = table.ann, side_room(table)
    await ann.type("/roll IQ", cellar)
    assert f"happens in <#{cellar.id}>" in (await ann.type_in_dm("/me")).text
    await ann.tap("#table")
    await ann.tap("Make a roll")
    assert "Streetwise" in (await ann.fill("Streetwise")).text
    assert "Streetwise" in table.posts()[-1]
    assert "Streetwise" in (await table.bob.type("/log")).text


async def test_a_dm_keeps_its_channel_through_a_question(table):
    cy = table.add_player("Cy")
    await cy.type("/me")
    await cy.tap("Turn mentions off")
    await cy.type_in_dm("/me")
    await cy.tap("Work on a task")
    await cy.fill("lockpick")
    await cy.tap("Continue")
    await cy.fill("Pip", "14", "13")
    assert "Pip" in table.posts()[-1]
    assert "lockpick" in (await table.bob.type("/task list")).text


@pytest.mark.parametrize("right", ["view_channel", "send_messages", "use_application_commands"])
async def test_a_dm_cannot_act_where_its_player_no_longer_may(table, right):
    await table.ann.type_in_dm("/me")
    await table.ann.tap("Make a roll")
    await shut_out(table, table.channel, table.ann, **{right: True})
    before = table.posts()
    assert "no longer use commands" in (await table.ann.fill("IQ")).text
    assert table.posts() == before
    assert "type /me in the server" in (await table.ann.type_in_dm("/me")).text


async def test_a_dm_asks_which_campaign_and_gives_a_gms_desk_only_to_a_gm(table):
    cellar = side_room(table)
    await table.gm.type("/campaign start name:Stars", cellar)
    await table.gm.type_in_dm("/gm")
    assert "GM's desk: Stars" in (await table.gm.tap("Stars")).text
    await table.gm.tap("A group check")
    await table.gm.fill("", "Search")
    assert cellar.history()[-1].components
    assert "no campaign of yours" in (await table.ann.type_in_dm("/gm")).text
    assert "No messages" in (await table.ann.type_in_dm("/inbox")).text
    assert "no campaign of yours" in (await table.add_player("Cy").type_in_dm("/me")).text


async def test_a_dm_works_for_a_server_on_another_shard(table, monkeypatch):
    await table.gm.type("/ask check:Per")
    monkeypatch.setattr(table.bot, "get_guild", lambda _: None)
    desk = (await table.ann.type_in_dm("/me")).text
    assert "Roll Per" in desk
    assert f"happens in <#{table.channel.id}>" in desk


async def test_someone_who_has_left_the_server_is_told_so(table):
    table.env.backend.remove_member(table.guild.id, table.ann.id)
    assert "no longer in that campaign's server" in (await table.ann.type_in_dm("/me")).text


async def test_hiding_the_gms_commands_leaves_a_player_thirty_at_most(tmp_path):
    settings = Settings(database_url=f"sqlite:///{tmp_path}/hidden.db", hide_gm_commands=True)
    async with open_table(Spadework(settings)) as table:
        await table.seat()
        picker = {name.lstrip("/") for name in table.ann.member.available_commands(table.channel)}
        assert len(picker) <= 30
        assert {"me", "gm", "work", "roll", "character import"} <= picker
        assert not {"ask", "task list", "undo"} & picker
        assert len(table.gm.member.available_commands(table.channel)) > 100
        await table.gm.type("/campaign gm", user=table.bob.member)
        await table.bob.type("/gm")
        await table.bob.tap("An award")
        assert "3 points" in (await table.bob.fill("3")).public
        await table.ann.type("/me")
        await table.ann.tap("Task…")
        assert not (await table.ann.tap("List the tasks")).refused
