"""What a GM writes beside the pieces is never told to players, and never lost unannounced."""

import re

import pytest

from bot.cogs.adventures.actions.files import read, write
from bot.demo.people import text_of
from tests.adventures.files import pieces_in, upload
from tests.adventures.marks import ASIDES, INLINE, as_items, in_a_quotation
from tests.tables import everything_seen

DOOR = "# Job\n## Task: Door\n- points: 9\n\n"


@pytest.mark.parametrize("way", ASIDES)
def test_what_is_marked_in_a_quotation_is_kept_for_the_gm(way):
    file = read((DOOR + in_a_quotation(way, "It opens.", "A mimic.")).encode())
    assert file.pieces[0].ending == "It opens."
    assert "A mimic." in file.pieces[0].notes or "comment" in way
    assert read(write(file).data) == file


async def test_no_mark_reaches_the_table_and_the_reply_says_what_could(table):
    facts = [as_items("-20: Fact {}.", "A mimic."), "### Facts"]
    facts += ["- -20: He rows at ==night==. ![[ferry.png|200]] ^f3a9c1", "- -20:\n  - A mimic."]
    facts += ["- ||-20: A mimic.||", "- -20: He owns:\n  - A mimic."]
    facts += [
        "- -20: See [him](Mimics/him.md).",
        "\n<div hidden>\n\n### Facts\n- -20: A mimic.\n\n</div>",
    ]
    text = "# Job\n## Lore: Rower\n- skills: Streetwise\n### Facts\n" + "\n".join(facts)
    reply = await table.gm.type("/adventure import", file=upload(text))
    (field,) = reply.messages[0].embeds[0].fields
    await table.gm.type("/adventure open name:Job")
    await table.ann.type("/know topic:Rower")
    seen = "\n".join(map(text_of, table.ann.sees()))
    told = [row.removeprefix("At −20: ") for row in field.value.split("\n")[1:]]
    assert field.name == "What players could be told"
    assert told[-3:] == ["He rows at night.", "He owns:", "See him."]
    assert all(re.fullmatch(r"Fact [0-9]+\.", each) for each in told[:-3])
    assert all(each in seen for each in told)
    assert "imic" not in seen


async def test_a_list_in_a_quotation_stays_a_list(table):
    text = f"{DOOR}> Inside:\n> - a map\n>   - forged\n> - a key\n>\n> Then dark.\n"
    await table.gm.type("/adventure import", file=upload(text))
    await table.gm.type("/adventure open name:Job part:Door")
    table.dice.script(work=[9])
    await table.ann.type("/work Door")
    await table.gm.type("/task set task:Door progress:9")
    assert re.search(r"Inside:\n\W*• a map\n\W*• a key\n\W*Then dark", "".join(table.posts()))
    assert read(write(read(text.encode())).data) == read(text.encode())


def test_formatting_and_a_word_in_angle_brackets_are_told():
    quotation = '> [!Quote]\n> <b>Hail</b>, <span style="color: red">good</span> <name>!'
    assert pieces_in(DOOR + quotation)["Door"].ending == "Hail, good <name>!"


def test_a_spoiler_in_a_table_is_not_taken_for_cells():
    rows = "| At | Text | | | |\n|-|-|-|-|-|\n| 50% | It gives. ||A mimic.|| |"
    door = pieces_in(f"{DOOR}### Milestones\n{rows}")["Door"]
    assert (door.milestones[0].text, door.notes) == ("It gives.", "A mimic.")


def test_a_callout_is_never_joined_to_the_quotation_beside_it():
    (mistake,) = read(f"{DOOR}> It opens.\n\n> [!quote]\n> It is a mimic.".encode())
    assert (mistake.line, "second quotation" in mistake.cause) == (7, True)
    assert pieces_in(f"{DOOR}> It opens.\n\n> Slowly.")["Door"].ending == "It opens. Slowly."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- modifier: dark -1, ||curse -2||", "would not count"),
        ("- ||visibility: blind||", "would not count"),
        ("Cut this %% from here\n\n> A mimic.\n\nto here %%", "Close it with %%"),
        ("> It opens. <!-- Or:\n>\n> A mimic. -->", "Close it with -->"),
    ],
)
def test_an_aside_that_could_change_play_is_a_mistake(text, cause):
    (mistake,) = read(f"{DOOR}{text}".encode())
    assert mistake.line in (5, 6)
    assert cause in mistake.cause


def test_struck_text_is_not_told_and_tildes_survive_an_export():
    file = read(f"{DOOR}> It opens ~~on a **mimic**~~ at last, \\~\\~so\\~\\~.".encode())
    assert file.pieces[0].ending == "It opens at last, ~~so~~."
    assert read(write(file).data) == file


@pytest.mark.parametrize("way", ["spoiler", "spoiler as on Reddit", "hidden element", "comment"])
async def test_a_marked_secret_in_a_stored_fact_or_answer_is_never_told(table, way):
    """Typed text is stored with its marks, as all was that 0.2.0 imported."""
    text = f"It is old. {INLINE[way]}"
    await table.gm.type("/topic new name:well skills:IQ", facts=f"-9: {text}; -8: {INLINE[way]}")
    await table.ann.type("/know well")
    await table.gm.type("/source new name:Vault block:Base time: 1h; Topics: maps (Law)")
    await table.gm.type("/source plant source:Vault topic:maps", answer=text)
    await table.gm.type("/research topic:maps character:Murdock")
    assert "SECRET" in (await table.gm.type("/topic show well")).text
    for command in ("/discoveries", "/log", "/recap"):
        await table.ann.type(command)
    seen = await everything_seen(table.ann)
    assert "It is old." in table.posts()[-1]
    assert "SECRET" not in seen


async def test_nor_is_one_in_a_tasks_milestone_goal_or_ending(table):
    gm = table.gm
    await gm.type("/task new name:Dig attribute:ST points:10 ending:Done. ||SECRET||")
    await gm.type("/task goals Dig")
    await gm.fill("map ||SECRET||: It is old. ||SECRET: so; there||")
    await gm.type("/task milestones Dig")
    await gm.fill("20%: Half. ||SECRET||\n40%: ||SECRET||")
    await table.ann.type("/work task:Dig rounds:20")
    await gm.type("/task reveal Dig")
    for command in ("/discoveries", "/log", "/recap", "/task show Dig"):
        await table.ann.type(command)
    seen = await everything_seen(table.ann)
    assert all(told in seen for told in ("Half.", "It is old.", "Done."))
    assert "SECRET" not in seen
