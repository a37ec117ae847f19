"""Importing again makes every change that it reports, and names any other first."""

import pytest

from bot.cogs.adventures.actions.importing import APPLY
from bot.cogs.adventures.actions.renames import NOT_RENAMED
from bot.cogs.adventures.gm_views.told import ACCEPT
from rules.adventures.pieces import LorePiece, SourcePiece, TaskPiece, TopicPart
from tests.adventures.files import pieces_in, upload
from tests.adventures.old import as_the_last_release_stored_it
from tests.tables import state

# «a|b» is a before the edit, and b after it.
EVERY_FIELD = """# Job
## Task: Door
- skill: «Lockpicking|Traps»
- attribute: «DX|IQ»
- points: «400|500»
- interval: «minute|hour»
- visibility: «quiet|blind»
- setbacks: «ask|ignore»
- pace: «free|GM»
- crew size: «2|3»
- regeneration: «1|2»
- lost at: «-20|-30»
- modifier: «dark -1|rain -2»

«Mine.|Still mine.»

> «Open.|Shut.»
### Milestones
- «40%: Click.|60%: Clack.»
## Task: Hide
- preset: «conceal|train-animal»
- size: «2|3»
## Task: Ask
- skill: Streetwise
- points: «20|40»
### Goals
- «a: One.|b: Two.»
- «b: Two.|c: Three.»
## Task: Dig
- skill: Masonry
- interval: hour
- duration: «20|40» hours
## Project: Smelt
- points: 20
- interval: hour
- pace: GM
- due: «24h|48h»
- every day: «no|yes»
- uses: «2 ore|3 ore»
- yields: «1 iron|2 iron»
- repeat: «5|forever»
- store: «common|secret»
## Lore: «mill|Mill»
- skills: «History|Heraldry -1»
- also called: «wheel|stone»
- commonness: «-1|+2»

«Mine.|Still mine.»
### Facts
- «0: Old.|+1: New.»
## Source: «chest|Chest»
- base time: «1|2»h
- research: «-1|-2»
- teaching: «10|12»
- language: «-1|-3»
- knows: «History-12|Law-13»
- hidden: «no|yes»
- answers itself: «no|yes»
- closes: «5|9»h

«Mine.|Still mine.»
### «Topic: eels|Absent: Eels»
- also called: «fish|elvers»
- subject: «History|Law»
- modifier: «+1|+2»
- indexed: «no|yes»
- reveals: «Chest|Annex»

> «Many.|Few.»
### Series: eels
- «a [-1]|b [-2]»
- «b [-2]|a [+1]: Ah.»
- no more [«+1|+2»]
## Source: Annex
- base time: 1h
- hidden: «yes|no»
## NPC: Ulf
ST «10, Stealth-12|12, Brawling-13»
"""
AT_OPENING = """# Job
## «Project|Task»: Wall
- points: 900
- interval: hour
- hidden: «no|yes»
«- crew: Ulf\n- also: Bo\n- hours: 4\n- leader: Ulf\n- after: Gate|- races: Gate»
## Project: Book
- character: «Ulf|Bo»
- makes: «reference|textbook»: History
## Task: Gate
- points: 9
## NPC: Ulf
IQ 12, Leadership-12, History-14, Writing-12, Research-12, Teaching-12
## NPC: Bo
IQ 12
"""


def versions(text):
    parts = [part.split("»") for part in text.split("«")]
    return [
        parts[0][0] + "".join(edit.split("|")[side] + rest for edit, rest in parts[1:])
        for side in (0, 1)
    ]


async def load(table, text):
    return await table.gm.type("/adventure import", file=upload(text))


async def opened(table, text, *parts):
    await load(table, text)
    for part in parts:
        answer = await table.gm.type(f"/adventure open name:Job{part and ' part:'}{part}")
        assert not answer.refused, answer


async def in_play(table, *kinds):
    found = await state(table)
    rows = {kind: list(found.get(kind, ())) for kind in kinds}
    unlike = ("key", "last_entry", "opening")
    return {
        row["name"]: {name: value for name, value in row.items() if name not in unlike}
        for kind in kinds
        for row in rows[kind]
    }


def test_these_files_edit_every_field_of_every_piece():
    edited = {kind: {"kind", "name"} for kind in (TaskPiece, LorePiece, SourcePiece, TopicPart)}
    for text in (EVERY_FIELD, AT_OPENING):
        old, new = (list(pieces_in(each).values()) for each in versions(text))
        old, new = (
            [*side, *(t for p in side for t in getattr(p, "topics", ()))] for side in (old, new)
        )
        for was, now in zip(old, new, strict=True):
            names = {name for name, value in was if getattr(now, name) != value}
            edited.get(type(was), set()).update(names)
    lacking = {name for kind, names in edited.items() for name in kind.model_fields.keys() - names}
    assert lacking == set()


async def test_an_edit_of_any_field_leaves_what_a_fresh_opening_would_make(table):
    kinds = ("tasks", "knowledge_topics", "sources", "source_topics", "characters")
    old, new = versions(EVERY_FIELD)
    await opened(table, new, "", "Door", "Hide", "Ask", "Dig", "Smelt")
    fresh = await in_play(table, *kinds)
    for _ in range(7):
        await table.gm.undo()
    await opened(table, old, "", "Door", "Hide", "Ask", "Dig", "Smelt")
    preview = (await load(table, new)).text
    assert "hidden no → yes" in preview
    assert "⚠️" not in preview
    await table.gm.tap(APPLY)
    revised = await in_play(table, *kinds)
    for name, leeway in (("Hide", 0.3), ("Dig", 0.02)):  # for a preset's dice, and for rounding
        assert revised[name].pop("points") == pytest.approx(fresh[name].pop("points"), rel=leeway)
    assert revised.keys() == fresh.keys()
    for name, row in fresh.items():
        assert revised[name] == row
    assert (await table.ann.type("/research topic:eels source:Chest")).refused


async def test_what_a_running_task_cannot_take_is_named_before_the_changes(table):
    old, new = versions(AT_OPENING)
    await opened(table, old, "Gate", "Wall", "Book")
    warnings, _, _ = (await load(table, new)).text.partition("this file would")
    for name in (
        "kind",
        "hidden",
        "crew",
        "also",
        "hours",
        "leader",
        "after",
        "races",
        "character",
        "makes",
    ):
        assert f"“{name}”" in warnings


GOALS = "# Job\n## Task: Ask\n- skill: Streetwise\n### Goals\n"


async def with_a_goal_found(table):
    await opened(table, f"{GOALS}- cart (30): One.\n- tide (30): Two.\n- widow (30): Three.", "Ask")
    await table.gm.type("/task set task:Ask progress:30")
    assert "One." in table.posts()[-1]


async def goals_of(table):
    task = (await in_play(table, "tasks"))["Ask"]
    return [goal["name"] + "!" * goal["found"] for goal in task["goals"]], task["points"]


async def test_unfound_goals_follow_the_files_order(table):
    await with_a_goal_found(table)
    rows = "- boat (40): New.\n- cart (30): One.\n- widow (30): Three.\n- tide (30): Two."
    await load(table, GOALS + rows)
    await table.gm.tap(APPLY)
    assert await goals_of(table) == (["cart!", "boat", "widow", "tide"], 83)


@pytest.mark.parametrize(
    ("answer", "goals"),
    [("Yes, to “wagon”", ["wagon!", "tide"]), (NOT_RENAMED, ["cart!", "wagon", "tide"])],
)
async def test_a_found_goal_under_a_new_name_is_offered_as_a_rename(table, answer, goals):
    await with_a_goal_found(table)
    asked = await load(table, f"{GOALS}- wagon (30): One.\n- tide (30): Two.")
    assert "Did you rename it?" in asked.text
    preview = await table.gm.tap(answer)
    assert ("keeps the goal “cart”" in preview.text) == (answer == NOT_RENAMED)
    await table.gm.tap(APPLY)
    assert (await goals_of(table))[0] == goals


CHEST = """# Job
## Source: Chest
- base time: 1h
- answers itself: yes
### Topic: «eles|eels»
- subject: none
«|- also called: eles»

> Many.
### Topic: ledger
- subject: none
### Series: ledger
- «A lokc|A lock»: Brass.
- A sale: Lead.
"""


async def searched(table, topic):
    table.dice.script(research=[9])
    await table.ann.type(f"/research topic:{topic} source:Chest subject:Streetwise")
    return sorted(search["found"] for search in (await state(table))["searches"])


async def test_a_renamed_topic_or_find_is_not_found_twice(table):
    old, new = versions(CHEST)
    await opened(table, old, "")
    await searched(table, "eles")
    assert await searched(table, "ledger") == [["A lokc"], ["eles"]]
    before = await state(table)
    await load(table, new)
    await table.gm.tap("Yes, to “eels”")
    assert "⚠️" not in (await table.gm.tap("Yes, to “A lock”")).text
    assert await state(table) == before
    await table.gm.tap(APPLY)
    assert (await in_play(table, "source_topics"))["eels"]["aliases"] == ["eles"]
    assert await searched(table, "ledger") == [["A lock", "A sale"], ["eels"]]


async def test_a_clash_of_names_comes_in_the_preview(table):
    old, new = versions(CHEST)
    await opened(table, old, "")
    await searched(table, "eles")
    await load(table, new)
    preview = (await table.gm.tap(NOT_RENAMED)).text
    assert "keeps “eles”, which has been searched for" in preview
    assert "takes “eles” to mean “eles”, and not “eels”" in preview
    assert not (await table.gm.tap(APPLY)).refused


async def test_another_name_that_becomes_a_topic_leaves_the_first_whole(table):
    _, old = versions(CHEST)
    await opened(table, old, "")
    await load(table, old.replace("- also called: eles", "") + "### Topic: eles\n> None.")
    await table.gm.tap(APPLY)
    topics = await in_play(table, "source_topics")
    assert (topics["eels"]["answer"], topics["eles"]["answer"]) == ("Many.", "None.")


async def test_renamed_lore_keeps_its_rolls(table):
    old, new = versions("# Job\n## Lore: «Crak|Crake»\n- skills: Streetwise\n\n> He lends.")
    await opened(table, old, "")
    await table.ann.type("/know topic:Crak")
    rolls = (await state(table))["knowledge_rolls"]
    await load(table, new)
    assert "name Crak → Crake" in (await table.gm.tap("Yes")).text
    await table.gm.tap(APPLY)
    await table.ann.type("/know topic:Crake")
    assert (await state(table))["knowledge_rolls"] == rolls
    assert len((await state(table))["adventure_pieces"]) == 1


async def test_an_adventure_of_the_last_release_opens_nothing_until_it_is_checked(table):
    await opened(
        table, "# Job\n## Lore: Rower\n- skills: Streetwise\n### Facts\n- -20: He rows.", ""
    )
    await as_the_last_release_stored_it(table, "He rows.", "He rows. ||He is dead.||")
    assert "check what players could be told" in (await table.gm.type("/gm")).text
    asked = (await table.gm.type("/adventure open name:Job part:Rower")).text
    assert asked.endswith("At −20: He rows.")
    await table.gm.tap(ACCEPT)
    await table.ann.type("/know topic:Rower")
    seen = "".join(message.content + str(message.embeds) for message in table.ann.sees())
    assert "dead" not in seen
    assert (await in_play(table, "knowledge_topics"))["Rower"]["notes"] == "He is dead."
    assert "check what" not in (await table.gm.type("/gm")).text
