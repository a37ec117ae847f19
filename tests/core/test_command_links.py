import pytest

from bot.core.delivery.command_links import linked
from bot.core.messages.parts import Message
from bot.core.messages.questions import refusing
from bot.core.messages.text import plain
from tests.tables import restart

IDS = {"gm": 1, "work": 2, "task new": 3}


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("See `/gm`.", "See </gm:1>."),
        ("`/task new` or `/work`", "</task new:3> or </work:2>"),
        ("`/work lockpick`", "</work:2> `lockpick`"),
        ("`/task new name:door points:9`", "</task new:3> `name:door points:9`"),
        ("`/task`, `/gmail`, `/gm2` and `/etc`", "`/task`, `/gmail`, `/gm2` and `/etc`"),
        (plain("`/gm` /gm") + " `/gm`", "\\`/gm\\` /gm </gm:1>"),
        (plain("a\\") + "`/gm`", "a\\\\</gm:1>"),
    ],
)
def test_only_the_bots_own_commands_are_links(written, sent):
    message = linked(Message(written, written, [(written, written)], written), IDS)
    assert (message.text, message.fields) == (sent, [(written, sent)])
    assert message.title == message.footer == written


def test_a_refusal_links_its_advice_and_not_what_it_quotes():
    refusal = refusing("No task is called “a /gm” or b/gm. See /gm for more, or /task new.")
    assert linked(refusal, IDS).text.endswith(
        "“a /gm” or b/gm. See </gm:1> for more, or </task new:3>."
    )


@pytest.mark.parametrize(
    "message",
    [
        Message("`/gm`".ljust(2000, ".")),
        Message("`/gm`".ljust(4096, "."), "Title"),
        Message(fields=[("Name", "`/gm`".ljust(1024, "."))]),
    ],
)
def test_a_full_message_keeps_its_words_and_goes_without_links(message):
    assert linked(message, IDS) == message


async def test_links_outlast_a_restart_that_registers_nothing(table, monkeypatch):
    (command,) = [c for c in await table.bot.tree.fetch_commands() if c.name == "help"]
    monkeypatch.setattr(type(table.bot.tree), "sync", None)
    await restart(table)
    refusal = await table.ann.type("/gm")
    assert f"see </help:{command.id}>." in refusal.messages[0].content
    assert "see /help." in refusal.text


async def test_a_dm_has_no_links_since_commands_do_not_work_there(table):
    await table.ann.type("/know trolls")
    card = table.gm.dms()[-1]
    await table.gm.tap("Set the roll", on=card)
    await table.gm.type("/undo")
    await table.gm.tap("Undo")
    refusal = await table.gm.fill("History")
    assert "See /gm" in refusal.messages[0].content
