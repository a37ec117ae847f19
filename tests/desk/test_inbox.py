"""What waits when DMs are closed, and what no longer does."""

import discord
import pytest

from storage import outbox

VAULT = "/task new name:vault skill:Lockpicking points:400"


@pytest.fixture
async def setback(table):
    """A setback whose notice could not be delivered."""
    await table.gm.type(VAULT)
    table.gm.close_dms()
    table.dice.script(work=[18])
    await table.ann.type("/work vault")


@pytest.mark.usefixtures("setback")
async def test_a_setback_waits_only_until_it_is_settled_and_again_if_that_is_undone(table):
    assert "failed critically" in (await table.gm.type("/inbox")).text
    await table.gm.tap("Distraction")
    assert "failed critically" not in (await table.gm.type("/inbox")).text
    assert "could not be delivered" not in (await table.gm.type("/gm")).text
    await table.gm.undo()
    assert "failed critically" in (await table.gm.type("/inbox")).text


async def test_a_gm_is_not_pointed_to_a_request_that_another_gm_has_answered(table):
    await table.gm.type("/campaign learning approval:true")
    await table.gm.type("/campaign gm", user=table.bob.member)
    table.bob.close_dms()
    await table.ann.type("/learn skill:Research hours:100")
    await table.gm.tap("Allow", table.gm.dms()[-1])
    assert "could not" not in (await table.bob.type("/campaign settings")).text


async def test_a_request_to_study_that_was_answered_from_the_desk_no_longer_waits(table):
    await table.gm.type("/campaign learning approval:true")
    table.gm.close_dms()
    await table.ann.type("/learn skill:Lockpicking hours:100")
    assert "1 message could not be delivered" in (await table.gm.type("/gm")).text
    await table.gm.tap("Murdock")
    await table.gm.tap("Allow")
    assert "No messages" in (await table.gm.type("/inbox")).text


async def test_a_card_that_could_not_be_sent_leads_to_the_desk_and_not_to_an_empty_inbox(table):
    table.gm.close_dms()
    await table.gm.type(VAULT)
    told = await table.gm.type("/campaign settings")
    assert "could not DM you a card" in told.text
    assert "/inbox" not in told.text
    assert "vault" in (await table.gm.tap("Open my desk")).text


async def test_binding_another_channel_names_the_permissions_that_the_bot_lacks_there(table):
    closed = discord.PermissionOverwrite(send_messages=False)
    cellar = table.guild.create_text_channel(
        "cellar", overwrites={table.guild.default_role: closed}
    )
    await table.env.settle()
    bound = await table.gm.type("/campaign bind name:The Ashford Job", channel=cellar)
    assert f"I lack Send Messages in <#{cellar.id}>" in bound.text
    assert "I lack" not in (await table.gm.type("/campaign bind name:The Ashford Job")).text


async def test_a_question_that_was_asked_again_waits_only_until_it_is_answered(table):
    await table.ann.type("/know trolls")
    await table.gm.tap("They don't know")
    table.gm.close_dms()
    await table.ann.type("/know topic:trolls skill:Streetwise")
    assert "asks again about trolls, with Streetwise" in (await table.gm.type("/inbox")).text
    await table.gm.type("/gm")
    await table.gm.tap("trolls")
    await table.gm.tap("They don't know")
    assert "No messages" in (await table.gm.type("/inbox")).text


async def test_news_of_a_stuck_project_waits_only_while_it_is_stuck(table):
    await table.gm.type("/project new name:Ditch skill:none points:900 crew:Hilda")
    await table.gm.type("/project new name:Moat points:900 crew:Murdock after:Ditch")
    table.gm.close_dms()
    await table.gm.type("/task end task:Ditch")
    await table.gm.type("/inbox")
    assert "Moat waits for Ditch" in (await table.gm.tap("Next (1 more)")).text
    await table.gm.tap("Start without it")
    assert "Moat waits" not in (await table.gm.type("/inbox")).text
    await table.gm.type("/character delete Murdock")
    assert "nobody left" in (await table.gm.type("/inbox")).text
    await table.gm.type("/task end task:Moat")
    assert "nobody left" not in (await table.gm.type("/inbox")).text


@pytest.mark.usefixtures("setback")
async def test_only_the_notice_shown_and_those_that_ask_for_a_decision_are_read(table, monkeypatch):
    def load_events(text):
        parsed.add(text)
        return load(text)

    for _ in range(8):
        await table.ann.type("/roll check:DX secret:true")
    parsed, load = set(), outbox.load_events
    monkeypatch.setattr(outbox, "load_events", load_events)
    assert "9 messages could not be delivered" in (await table.gm.type("/gm")).text
    assert "failed critically" in (await table.gm.type("/inbox")).text
    assert len(parsed) == 1
    assert "DX" in (await table.gm.tap("Next (8 more)")).text
    assert "DX" in (await table.gm.tap("Next (7 more)")).text
    assert len(parsed) == 3
