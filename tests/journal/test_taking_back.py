"""What was undone is never sent, or is taken back, whenever the undo comes."""

import pytest

from bot.demo.people import text_of
from storage.schema import outbox
from tests.delays import MOMENTS, delivery_stopped
from tests.research.libraries import BAG_END

NEVER_LEFT = ("in the outbox", "after a failed try")
MARK = "Undone by the GM"


def seen_by(person):
    return "\n".join(map(text_of, person.sees()))


async def undo(table):
    await table.gm.undo()


async def notices_left(table):
    left = outbox.select().where(outbox.c.event.is_not(None))
    return await table.bot.store.inspect(lambda connection: connection.execute(left).all())


@pytest.fixture
async def found(table):
    """Murdock has found something, and the GM has yet to release it."""
    await table.gm.type(BAG_END)
    table.dice.script(research=[5])
    await table.ann.type("/research trolls")
    return table


@pytest.mark.parametrize("moment", MOMENTS)
async def test_an_answer_that_is_released_and_undone_cannot_be_read(found, moment):
    async with delivery_stopped(found, moment):
        await found.gm.tap("Release")
        await undo(found)
    assert "Sunlight" not in seen_by(found.ann)
    assert seen_by(found.ann).count(MARK) == (moment not in NEVER_LEFT)
    assert await notices_left(found) == []

    async with delivery_stopped(found, moment):
        await found.gm.tap("Release")
    assert seen_by(found.ann).count("Sunlight") == 1


@pytest.mark.parametrize("moment", MOMENTS)
async def test_a_replys_post_a_dm_and_a_card_are_taken_back_too(table, moment):
    await table.ann.type("/work lockpick")
    async with delivery_stopped(table, moment):
        for command in (
            "/task end task:lockpick how:finish",
            "/roll check:Streetwise character:Murdock secret:true",
            "/group new skill:Masonry name:Ambush",
        ):
            await table.gm.type(command)
            await undo(table)
        await table.ann.type("/roll check:Streetwise secret:true")
        await undo(table)
    assert "Ambush" not in seen_by(table.bob)
    assert "The lock opens" not in seen_by(table.bob)
    assert "Streetwise" not in "".join(map(text_of, table.gm.dms()))
    assert await notices_left(table) == []


async def test_a_letter_that_is_undone_while_it_stands_in_line_is_never_sent(table):
    async with delivery_stopped(table, "during a rate limit"):
        with pytest.MonkeyPatch.context() as patch:  # so that one round takes both
            patch.setattr(table.bot.courier, "wake", lambda: None)
            await table.ann.type("/roll check:Lockpicking secret:true")
        await table.ann.type("/roll check:Streetwise secret:true")
        await undo(table)
    dms = "".join(map(text_of, table.gm.dms()))
    assert ("Lockpicking" in dms, "Streetwise" in dms, MARK in dms) == (True, False, False)


async def test_what_is_undone_during_an_outage_cannot_be_fetched_from_the_inbox(table):
    async with delivery_stopped(table, "after a failed try"):
        await table.ann.type("/roll check:Streetwise secret:true")
        await table.bot.store.chore(lambda c: c.execute(outbox.update().values(tries=9)))
        assert "Streetwise" in (await table.gm.type("/inbox")).text
        await undo(table)
        assert "No messages" in (await table.gm.type("/inbox")).text


async def test_the_gm_hears_of_a_post_that_could_not_be_taken_back(found):
    await found.gm.tap("Release")
    path = f"/channels/{found.channel.id}/messages/{found.channel.last_message.id}"
    found.env.inject_error("PATCH", path, status=403, code=50001)
    await undo(found)
    assert "could not deliver" in (await found.gm.type("/roll 10")).text
    await found.gm.tap("Try again")
    assert "Sunlight" not in seen_by(found.ann)


async def test_a_post_in_an_archived_thread_is_deleted_since_it_cannot_be_edited(found):
    await found.gm.tap("Release")
    path = f"/channels/{found.channel.id}/messages/{found.channel.last_message.id}"
    found.env.inject_error("PATCH", path, status=400, code=50083)
    await undo(found)
    assert "Sunlight" not in seen_by(found.ann)


async def test_a_bare_undo_asks_before_it_takes_someone_elses_action(table):
    await table.gm.type("/task new name:vault attribute:ST points:900")
    await table.ann.type("/roll DX")
    asked = await table.gm.type("/undo")
    assert "Murdock" in asked.text
    assert "Someone else did that" in asked.text
    assert "Undone" not in table.posts()[-1]
    await table.gm.tap("Undo it")
    assert "Undone" in table.posts()[-1]
    assert "↩ Undone" in (await table.gm.type("/undo")).text
