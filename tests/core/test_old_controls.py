"""A control whose campaign has been displaced says so, and changes nothing."""

import pytest

from tests.tables import state

DISPLACED = "no longer played"


async def by_import(table):
    (file,) = (await table.gm.type("/campaign export")).files
    await table.gm.type("/campaign import", file=("campaign.json", await file.read()))


async def by_start(table):
    await table.gm.type("/campaign start name:Second")


async def by_bind(table):
    await table.gm.type("/campaign start name:Second", table.guild.create_text_channel("other"))
    await table.gm.type("/campaign bind name:Second")


@pytest.mark.parametrize("displace", [by_import, by_start, by_bind])
async def test_no_button_form_or_question_saves_into_a_displaced_campaign(table, displace):
    await table.gm.type("/downtime open 1 month")
    await table.bob.tap("Make my plan")
    asked = await table.ann.type("/roll Lokpicking")
    before = await state(table)
    await displace(table)
    assert DISPLACED in (await table.ann.tap("Make my plan")).text
    assert DISPLACED in (await table.ann.tap("Lockpicking", on=asked)).text
    sent = await table.bob.fill("Masonry 2h")
    assert DISPLACED in sent.text
    assert await sent.files[0].read() == b"Masonry 2h"
    await table.gm.type("/campaign unbind")
    assert await state(table) == before
    assert (await table.ann.tap("Make my plan")).form


async def test_a_dm_card_works_only_while_its_channel_plays_its_campaign(table):
    elsewhere = table.guild.create_text_channel("elsewhere")
    cards = []
    for channel in (table.channel, elsewhere):
        await table.ann.type("/learn skill:Lockpicking hours:100 story:true", channel)
        cards.append(table.gm.dms()[-1])
        table.ann, table.bob = table.bob, table.ann
    await by_import(table)
    assert DISPLACED in (await table.gm.tap("Allow", on=cards[0])).text
    assert not (await table.gm.tap("Allow", on=cards[1])).refused


async def test_a_button_in_another_channel_still_works(table):
    elsewhere = table.guild.create_text_channel("elsewhere")
    rolled = await table.ann.type("/roll Lockpicking", elsewhere)
    await by_import(table)
    assert "Lockpicking 14" in (await table.ann.tap("Why?", on=rolled)).text


async def test_a_dm_card_says_that_its_campaign_is_played_nowhere_or_is_deleted(table):
    await by_start(table)
    await table.ann.type("/character set name:Wren stats:IQ 12")
    await table.ann.type("/learn skill:Lockpicking hours:100 story:true")
    await table.gm.type("/campaign unbind")
    assert "in any channel" in (await table.gm.tap("Allow")).text
    await table.gm.type("/campaign bind name:Second")
    await table.gm.type("/campaign delete")
    await table.gm.tap("Delete")
    assert "has been deleted" in (await table.gm.tap("Allow")).text
