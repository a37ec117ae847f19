"""Whatever a person has begun, there is a way on from it."""

import discord
import pytest

from bot.demo.people import Answer, text_of
from tests.research.libraries import BAG_END, searched
from tests.tables import everything_seen


async def test_a_proposal_whose_name_is_taken_is_allowed_under_another(table):
    await table.ann.type("/project propose name:Raft")
    await table.gm.type("/task new name:raft attribute:ST points:50")
    await table.gm.tap("Size and allow")
    await table.gm.fill("1 week")
    await table.gm.tap("Continue")
    assert "Second raft · live" in (await table.gm.fill("Second raft")).text


async def test_an_answer_written_after_its_release_reaches_only_those_who_found_it(table):
    await table.gm.type(BAG_END)
    await searched(table, "wolves")
    await table.gm.type("/source plant source:Bag End topic:wargs answer:They talk")
    assert "They talk" in (await table.ann.type("/discoveries")).text
    assert "They talk" in text_of(table.ann.dms()[-1])
    await table.gm.type("/source plant source:Bag End topic:wargs answer:They sing")
    assert "They sing" not in (await table.ann.type("/discoveries")).text
    assert "They" not in await everything_seen(table.bob)


@pytest.mark.parametrize(("length", "asks"), [(90, True), (95, False)])
async def test_a_skill_name_too_long_for_a_form_is_refused(table, length, asks):
    await table.ann.type(f"/roll check:{'x' * length}")
    answer = await table.ann.tap("Add")
    assert answer.form if asks else "Shorten it to 90" in answer.text


@pytest.mark.parametrize(
    "command",
    [
        "/task new name:door attribute:ST points:9",
        "/task set task:gate",
        "/project new name:Ditch skill:none points:900 interval:hour",
        "/campaign bind name:{campaign}",
        "/campaign unbind",
    ],
)
async def test_a_private_thread_will_do_as_a_channel(table, command):
    await table.gm.type("/task new name:gate attribute:ST points:9")
    channel = table.bot.get_channel(table.channel.id)
    made = await channel.create_thread(name="aside", type=discord.ChannelType.private_thread)
    await made.add_user(discord.Object(table.gm.id))
    await table.env.settle()
    (thread,) = table.channel.threads
    table.channels.append(thread)
    if "unbind" in command:
        await table.gm.type(f"/campaign bind name:{channel.guild.name}", thread)
    channel.guild._remove_thread(made)  # Discord does not send the bot those that it is not in
    name, options = table.gm._parse(command.format(campaign=channel.guild.name))
    answer = Answer(await table.gm.member.slash(table.channel, name, **options, channel=thread))
    assert not answer.refused
