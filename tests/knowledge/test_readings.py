"""Facts and stat blocks that a reader has to guess at are confirmed before they are saved."""

import pytest

from tests.research.libraries import searched
from tests.tables import state


def proposed(answer):
    return "\n".join(box["value"] for box in answer.boxes.values())


async def test_lines_with_no_margins_are_not_all_told_by_one_success(table):
    before = await state(table)
    await table.gm.type("/topic new trolls")
    await table.gm.fill("trolls", "Streetwise", "Big\nSlow\nFear sun\nThe Duke is one")
    form = await table.gm.tap("Continue")
    assert proposed(form) == "0: Big\n+2: Slow\n+4: Fear sun\n+6: The Duke is one"
    assert await state(table) == before
    assert "Line 2" in (await table.gm.fill("0: Big\nSlow")).text
    await table.gm.tap("Fix it")
    saved = await table.gm.fill("-9: Big. Note: slow\n+9: The Duke is one")
    assert "−9 · Big. Note: slow\n+9 · The Duke is one" in saved.text
    await table.gm.tap("Edit")
    assert "+9 · The Duke is one" in (await table.gm.fill()).text


async def test_a_rarer_fact_on_the_same_line_is_proposed_as_a_harder_one(table):
    facts = "-2: They are big. Very rare: the Duke is one"
    form = await table.gm.type("/topic new name:trolls skills:History", facts=facts)
    assert proposed(form) == "−2: They are big.\n+2: Very rare: the Duke is one"
    await table.gm.fill()
    await table.ann.type("/character set name:Murdock stats:History-12")
    table.dice.script(know=[12])
    assert (await table.ann.type("/know trolls")).text.endswith("• They are big.")


async def test_facts_written_on_a_question_are_confirmed_before_the_roll(table):
    await table.ann.type("/character set name:Murdock stats:History-12")
    await table.ann.type("/know trolls")
    await table.gm.tap("Set the roll")
    await table.gm.fill("History", "", "", "Lore:\nBig\nThe Duke is one")
    await table.gm.tap("Continue")
    table.dice.script(know=[12])
    rolled = await table.gm.fill()
    assert "1 of 2 facts" in rolled.text
    assert "I took “Lore:” for a title" in rolled.text


@pytest.mark.parametrize(
    ("typed", "name", "answer"),
    [
        (
            "dragons: They sleep, and the mayor is one.",
            "dragons",
            "They sleep, and the mayor is one.",
        ),
        ("trolls - They turn to stone.", "trolls", "They turn to stone."),
        ("\nwargs\nThey hunt in packs, by night.", "wargs", "They hunt in packs, by night."),
        ("\nlanguage: It is lost.", "language", "It is lost."),
        ("\nknowledge: It is power.", "knowledge", "It is power."),
        ("maps: See the index: page 4.", "maps", "See the index: page 4."),
    ],
)
async def test_a_guess_at_an_answer_is_confirmed(table, typed, name, answer):
    before = await state(table)
    form = await table.gm.type("/source new name:Tome", block=f"Time: 1h; Topics: {typed}")
    assert proposed(form) == f"Topics:\n- {name}: {answer}"
    assert await state(table) == before
    shown = (await table.gm.fill()).text
    assert "1 topic\n" in shown
    assert f"{name} [+0] · subject left for later · answer written\n> {answer}" in shown


async def test_a_proposed_block_can_be_corrected(table):
    await table.gm.type("/source new name:Tome block:Time: 1h; Topics: elves")
    await table.gm.type("/source edit name:Tome block:Topics: Bree - the town")
    shown = (await table.gm.fill("Topics:\nBree - the town\norcs: Few, now\nHidden")).text
    for part in ("Hidden from players", "3 topics", "Bree - the town [+0]", "> Few, now"):
        assert part in shown


async def test_a_file_and_a_series_are_confirmed_too(table):
    block = "Old notes\nTime: 1h\nTopics:\nelves\neels - They run in autumn."
    await table.gm.type("/source import", file=("Tome.txt", block.encode("utf-16")))
    await table.gm.tap("Continue")
    shown = (await table.gm.fill()).text
    for part in ("2 topics", "> They run in autumn.", "I took “Old notes” for a title"):
        assert part in shown
    await table.gm.tap("Plant a topic")
    await table.gm.fill("spells", "none", "", "", "Ward - It keeps trolls out.")
    await table.gm.tap("Continue")
    await table.gm.fill()
    assert "> It keeps trolls out." in await searched(table, "spells")


async def test_the_house_rules_own_spellings_need_no_confirming(table):
    form = await table.gm.type("/source new Bag End")
    assert "Hidden: no" in form.boxes["Stat block"]["value"]
    assert ": its answer" in str(form.form)
    block = (
        "Bag End\nResearch Base Time: 4 hours\nResearch Modifier: -2 (messy)\n"
        "Pedagogical Value: Teaching-12\nKnowledge base\nHidden Lore-8 [+1 research]\n"
        "Specific content\nwargs (Hidden Lore) [+2 research]\nlanguages: Elvish, mostly."
    )
    shown = (await table.gm.fill("Bag End", block)).text
    for part in (
        "Base time 4 h · Research −2 · Teaching 12",
        "Hidden Lore-8 [+1]",
        "wargs [+2] · Hidden Lore",
        "languages [+0] · subject left for later · answer written\n> Elvish, mostly.",
    ):
        assert part in shown
    assert "Left out" not in shown


@pytest.mark.parametrize(
    ("pasted", "lines"),
    [
        (
            "They are big. They eat goats! Sun kills them. The Duke is one.",
            "0: They are big.\n+2: They eat goats!\n+4: Sun kills them.\n+6: The Duke is one.",
        ),
        ("• They are big • The Duke is one", "0: They are big\n+2: The Duke is one"),
        ("- They are big - The Duke is one", "0: They are big\n+2: The Duke is one"),
        ("1. They are big. 2. The Duke is one.", "+1: They are big.\n+2: The Duke is one."),
        (
            "They are big They eat goats The Duke is one",
            "0: They are big They eat goats The Duke is one",
        ),
    ],
)
async def test_pasted_lines_with_no_margins_are_confirmed(table, pasted, lines):
    form = await table.gm.type("/topic new name:trolls skills:History", facts=pasted)
    assert proposed(form) == lines
    assert "no topics" in (await table.gm.type("/topic list")).text


@pytest.mark.parametrize(
    "answer",
    [
        "They fear:\n- fire\n- cold iron\n- salt",
        "They fear three things.\n• fire\n• cold iron\n• salt",
        "They fear:\n  - fire: it burns\n  - iron (cold)",
        "They hunt at night.\nBy day they sleep, in caves, under the hill.",
        "They hunt at night\nand sleep in the old mine",
        "They fear fire, iron, salt, bells",
    ],
)
@pytest.mark.parametrize("start", ["Topics: ", "Topics:\n", "Topics:\ntrolls: Big.\n\n"])
async def test_an_answer_with_bullets_lines_or_commas_stays_whole(table, start, answer):
    await table.gm.type("/source new name:Archive")
    shown = await table.gm.fill("Archive", f"Base time: 2h\n{start}wargs: {answer}")
    whole = " ".join(answer.split())
    if "\n" in answer or start == "Topics: ":
        assert proposed(await table.gm.tap("Continue")) == f"Topics:\n- wargs: {whole}"
        shown = await table.gm.fill()
    assert f"> {whole}" in shown.text
    assert ("2 topics" if "trolls" in start else "1 topic") in shown.text
