"""Whoever is awaited hears of it, once, and nobody else does."""

import discord
import pytest

from tests.by_post import later, new_channel, new_thread, pinged, pings, seconds_now

VAULT = "/task new name:vault skill:Lockpicking points:9000 pace:GM"


async def test_a_call_mentions_those_it_names_once_where_it_is_posted(table):
    cellar = new_channel(table, "cellar")
    await table.gm.type("/ask check:DX who:Hilda", cellar)
    await table.gm.type("/ask DX", cellar)
    await table.ann.tap("Roll")
    assert pings(table) == [(cellar.id, [table.bob.id]), (cellar.id, [table.ann.id, table.bob.id])]


async def test_a_fast_game_has_no_mentions_and_no_more_posts(table):
    await table.gm.type("/ask DX")
    assert (pinged(table), len(table.posts())) == ([], 1)
    await later(table)
    await table.ann.tap("Roll")
    await table.gm.type("/ask IQ")
    assert pinged(table) == [[table.bob.id]]


async def test_each_round_mentions_those_who_roll_for_themselves(table):
    await table.gm.type(VAULT)
    await table.ann.type("/work vault")
    await table.bob.type("/task standing vault")
    await later(table)
    await table.gm.tap("Next round")
    assert pinged(table) == [[table.ann.id]]


async def test_a_downtime_mentions_the_party(table):
    await later(table)
    await table.gm.type("/downtime open span:1 month")
    assert pinged(table) == [[table.ann.id, table.bob.id]]


@pytest.mark.parametrize("verdict", ["Allow", "Not now"])
async def test_an_answer_mentions_who_asked(table, verdict):
    await table.gm.type("/award points:4")
    await table.ann.type("/spend skill:Stealth points:1")
    await later(table)
    await table.gm.tap(verdict)
    assert pings(table) == [(table.channel.id, [table.ann.id])]


async def test_secret_rolls_and_hidden_tasks_mention_nobody(table):
    await table.gm.type(f"{VAULT} hidden:true due:1h")
    await table.gm.type("/task assign task:vault who:Murdock")
    await later(table)
    await table.gm.type("/ask check:DX secret:true")
    await later(table, 7200)
    assert (pinged(table), table.posts()) == ([], [])


async def test_a_private_act_spares_a_buzz_and_does_not_show_by_a_missing_mention(table):
    await later(table)
    await table.gm.type("/award points:4")
    await table.ann.type("/spend skill:Stealth points:1")
    await table.gm.type("/ask DX")
    assert table.posts()[-1].startswith(f"<@{table.ann.id}> <@{table.bob.id}>")
    assert pinged(table) == [[table.bob.id]]


async def test_a_mention_never_brings_anyone_into_a_private_thread(table):
    aside = await new_thread(table, discord.ChannelType.private_thread, table.gm, table.ann)
    await table.gm.type("/ask DX", aside)
    assert pings(table) == [(aside.id, [table.ann.id])]
    assert f"<@{table.bob.id}>" not in aside.last_message.content


async def test_a_name_cannot_ping(table):
    await table.ann.type("/character rename name:Murdock to:@everyone")
    await later(table)
    await table.gm.type(f"{VAULT.replace('vault', f'<@{table.bob.id}>')} due:1h")
    await table.gm.type("/ask check:DX who:@everyone")
    assert pinged(table) == [[table.ann.id]]
    assert not any(f"<@{table.bob.id}>" in post.content for post in table.channel.history())


async def test_a_gms_dms_are_silent_unless_they_ask_for_a_decision(table):
    await table.gm.type("/task new name:door skill:Lockpicking points:9000")
    await table.ann.type("/roll check:DX secret:true")
    table.dice.script(work=[18])
    await table.ann.type("/work door")
    assert [dm.flags.silent for dm in table.gm.dms()[1:]] == [True, True, False]


async def test_the_desk_says_whom_each_thing_waits_for_and_nudges_them(table):
    await table.gm.type("/ask DX")
    asked = seconds_now(table)
    await table.ann.tap("Roll")
    await later(table, 3600)
    desk = await table.gm.type("/gm")
    assert f"waits for Hilda · asked <t:{asked}:R>" in desk.text
    assert "Mentioned: Hilda" in (await table.gm.tap("Nudge", desk)).text
    assert (await table.gm.tap("Nudge", desk)).refused
    assert pinged(table) == [[table.bob.id]]
    assert "Hilda" in (await table.bob.tap("Roll", table.channel.last_message)).text


async def test_a_nudge_says_whom_it_did_not_reach_and_why(table):
    cy, dee = table.add_player("Cy"), table.add_player("Dee")
    await cy.type("/character set name:Cole stats:DX 10")
    await dee.type("/character set name:Dora stats:DX 10")
    await table.gm.type("/ask DX")
    await table.gm.type("/downtime open span:1 month")
    await later(table)
    await table.ann.type("/roll IQ")
    await table.bob.type("/me")
    await table.bob.tap("Turn mentions off")
    await table.bot.get_guild(table.guild.id).kick(discord.Object(cy.id))
    await table.gm.type("/gm")
    said = (await table.gm.tap("Nudge everyone")).text
    assert "few minutes: Murdock" in said
    assert "mentions off: Hilda" in said
    assert "Whoever played Cole has left the server" in said
    assert pinged(table) == [[dee.id], [dee.id]]


async def test_a_nudge_says_who_is_outside_a_private_thread(table):
    aside = await new_thread(table, discord.ChannelType.private_thread, table.gm, table.ann)
    await table.gm.type("/ask DX", aside)
    await later(table)
    said = (await table.gm.tap("Nudge", await table.gm.type("/gm"))).text
    assert "Mentioned: Murdock." in said
    assert f"Not in the private thread <#{aside.id}>: Hilda." in said
    assert "few minutes" not in said
    await table.ann.tap("Roll")
    said = (await table.gm.tap("Nudge", await table.gm.type("/gm"))).text
    assert said.startswith("⚠️ Not in the private thread")
