"""One action may tell different things to different channels and players."""

import json

import pytest

from bot.core.play import Play
from rules.model import Noted, Said
from storage.campaigns import server_place
from storage.unit import Caller
from tests.housekeeping.test_privacy import forget, traces
from tests.tables import export

NEWS = ("hall-news", "yard-news", "ann-news", "bob-news", "gm-news")


@pytest.fixture
async def told(table):
    """The GM has done one thing, of which two channels and two players each heard their part."""
    table.hall = table.channel
    table.yard = table.guild.create_text_channel("yard")
    table.channels.append(table.yard)

    def action(play):
        play.announce(Said(text="hall-news"), channel_id=table.hall.id)
        play.announce(Said(text="yard-news of Murdock"), channel_id=table.yard.id)
        play.log(Said(text="ann-news"), only_for=table.ann.id)
        play.log(Said(text="bob-news"), only_for=table.bob.id)
        play.log(Noted(text="gm-news"))

    places = (server_place(table.guild.id),)
    caller = Caller(table.env.backend.snowflake(), table.gm.id, table.guild.id, 5, places)
    await table.bot.store.write(caller, lambda unit: Play(unit, table.dice).run(action))
    table.entry_id = caller.interaction_id
    with table.env._bot_scope():  # simcord waits only for tasks that the bot began
        table.bot.courier.wake()
    await table.env.settle()
    return table


def news_in(text):
    return {news.removesuffix("-news") for news in NEWS if news in text}


async def log_of(person, channel):
    return news_in((await person.type("/log", channel)).text)


async def assert_each_reads_their_own(table):
    assert await log_of(table.ann, table.hall) == {"hall", "ann"}
    assert await log_of(table.ann, table.yard) == {"yard", "ann"}
    assert await log_of(table.bob, table.hall) == {"hall", "bob"}
    assert await log_of(table.gm, table.hall) == {"hall", "yard", "ann", "bob", "gm"}


async def test_the_log_gives_each_their_own_part(told):
    await assert_each_reads_their_own(told)
    assert news_in((await told.gm.tap("What players see")).text) == {"hall"}
    full = await (await told.gm.tap("Full log")).files[0].read()
    assert len(news_in(full.decode())) == len(NEWS)


async def test_why_gives_each_their_own_part(told):
    for person, own in ((told.bob, {"hall", "bob"}), (told.gm, news_in(str(NEWS)))):
        await person.type("/log")
        assert news_in((await person.tap("hall-news")).text) == own


async def test_one_undo_takes_it_all_back_and_marks_the_post_in_each_channel(told):
    def posts():
        return [message.content for message in told.bob.sees() if not message.flags.ephemeral]

    assert news_in(str(posts())) == {"hall", "yard"}
    await told.gm.type(f"/undo {told.entry_id}")
    assert sum("Undone by the GM" in post for post in posts()) == 2
    assert not news_in(str(posts()))
    assert not await log_of(told.ann, told.yard)


async def test_erasure_takes_only_what_was_theirs(told):
    await forget(told.ann)
    assert await traces(told, told.ann, "Murdock", "ann-news") == []
    assert await log_of(told.bob, told.yard) == {"yard", "bob"}
    assert await log_of(told.gm, told.hall) == {"hall", "yard", "bob", "gm"}


async def test_an_archive_keeps_the_audiences_and_follows_the_channels(told):
    saved = json.dumps(await export(told)).replace(str(told.yard.id), "9" * 18)
    await told.gm.type("/campaign delete")
    await told.gm.tap("Delete for good")
    await told.gm.type("/campaign import", file=("campaign.json", saved.encode()))
    await assert_each_reads_their_own(told)
