"""Questions that must reach the GM, and rulings that are asked for only once."""

import pytest

from bot.demo.people import text_of

SECRET = "The heir is false"


@pytest.fixture
async def nobles(table):
    await table.ann.type("/character set name:Murdock stats:Savoir-Faire (Police)-16")
    await table.gm.type(f"/topic new name:The Ashfords skills:Savoir-Faire facts:0: {SECRET}")
    return table


def last_dm(person):
    return text_of(person.dms()[-1])


@pytest.mark.parametrize(
    ("ruling", "is_told", "serves_for_another"),
    [("Any", True, True), ("Only", True, False), ("Not", False, None)],
)
async def test_the_gm_says_once_whether_a_specialisation_serves(
    nobles, ruling, is_told, serves_for_another
):
    nobles.dice.script(know=[12, 12, 12])
    assert SECRET not in (await nobles.ann.type("/know The Ashfords")).text
    assert "whether their specialisation serves" in last_dm(nobles.gm)
    asked = await nobles.gm.tap("Decide and roll")
    assert "Murdock has Savoir-Faire (Police). Does it serve for The Ashfords?" in asked.text
    await nobles.gm.tap(ruling)
    assert (SECRET in last_dm(nobles.ann)) is is_told

    await nobles.gm.type("/topic edit The Ashfords")
    await nobles.gm.fill()
    await nobles.bob.type("/character set name:Hilda stats:Savoir-Faire (Police)-16")
    again = await nobles.gm.type("/topic roll topic:The Ashfords character:Hilda")
    assert ("Hilda · knows" in again.text) is is_told
    assert "Does it serve" not in again.text

    await nobles.gm.type("/character set name:Lady stats:Savoir-Faire (High Society)-16 npc:true")
    other = (await nobles.gm.type("/topic roll topic:The Ashfords character:Lady")).text
    assert ("Does it serve" in other) is (serves_for_another is None)
    assert ("Lady · knows" in other) is bool(serves_for_another)


async def test_a_roll_for_the_party_asks_before_anyone_is_told(nobles):
    assert "Does it serve" in (await nobles.gm.tap("Roll for the party")).text
    assert not nobles.posts()
    assert "Murdock · " in (await nobles.gm.tap("Not Savoir-Faire (Police)")).text
    shown = await nobles.gm.type("/topic show The Ashfords")
    assert "Not Savoir-Faire (Police)." in shown.text


async def test_waiting_for_that_ruling_reads_like_any_other_question(nobles):
    prepared, unwritten = [
        (await nobles.ann.type(f"/know The {n}s")).text for n in ("Ashford", "X")
    ]
    assert prepared.replace("Ashford", "X") == unwritten


@pytest.mark.parametrize("is_rewritten", [False, True])
async def test_a_question_reaches_the_gm_again_after_its_topic_is_deleted(table, is_rewritten):
    new = "/topic new name:trolls skills:Streetwise facts:0: Big"
    table.dice.script(know=[3, 18])
    await table.gm.type(new)
    assert "Big" in (await table.ann.type("/know trolls")).text
    await table.gm.type("/topic delete trolls")
    if is_rewritten:
        await table.gm.type(new)
    await table.ann.type("/know trolls")
    assert "Murdock asks what they know" in (await table.gm.type("/gm")).text
    await table.gm.tap("They don't know" if not is_rewritten else "Tell them")
    await table.ann.type("/know trolls")
    assert "Murdock asks" not in (await table.gm.type("/gm")).text


async def test_an_article_makes_no_new_question_and_no_second_roll(table):
    table.dice.script(know=[3, 18])
    await table.gm.type("/topic new name:The curse skills:Streetwise facts:0: It is old")
    assert (await table.ann.type("/know curse")).text == "Murdock recalls: curse\n• It is old"
    assert "It is old" in (await table.ann.type("/know the curse")).text
    assert "It is old" in (await table.gm.type("/know topic:a curse character:Murdock")).text
    assert "It is old" not in (await table.ann.type("/know cur")).text
