"""One campaign from the invitation to the recap, as a new GM and two players would play it."""

import json
from collections import Counter

import pytest

from tests.sheets.gcs_files import saved, zoe
from tests.tables import export, restart

COMMAND, TAP, FORM = 2, 3, 5  # Discord's interaction types


@pytest.mark.drawn
async def test_a_whole_campaign(empty_table):
    table = empty_table
    effort = {}
    for scene in (
        first_roll,
        lock_in_a_fight,
        leaking_boat,
        wall_by_post,
        four_things_on_the_street,
        group_search,
        library,
        six_months_off,
        an_adventure_from_notes,
        across_the_marsh,
        two_weeks_of_building,
        points_and_the_sheet,
        the_story_so_far,
    ):
        before = interactions(table)
        await scene(table, table.gm, table.ann, table.bob)
        spent = interactions(table) - before
        effort[scene.__name__] = (spent[COMMAND], spent[TAP], spent[FORM])
        await restart(table)

    assert effort == {  # commands, taps and forms, by everyone together
        "first_roll": (2, 1, 1),
        "lock_in_a_fight": (1, 4, 0),
        "leaking_boat": (1, 3, 2),
        "wall_by_post": (1, 4, 2),
        "four_things_on_the_street": (2, 6, 1),
        "group_search": (1, 3, 1),
        "library": (2, 2, 1),
        "six_months_off": (1, 5, 3),
        "an_adventure_from_notes": (5, 3, 0),
        "across_the_marsh": (5, 2, 2),
        "two_weeks_of_building": (6, 2, 1),
        "points_and_the_sheet": (6, 1, 0),
        "the_story_so_far": (1, 1, 0),
    }
    assert not [
        a for person in (table.gm, table.ann, table.bob) for a in person.answers if a.refused
    ]
    assert "Time passes: 14 days" in (await table.bob.type("/log")).text
    statuses = {task["name"]: task["status"] for task in (await export(table))["tasks"]}
    assert set(statuses.values()) == {"done"}


def interactions(table):
    people = (table.gm, table.ann, table.bob)
    return Counter(a.result._interaction.type for person in people for a in person.answers)


async def first_roll(table, gm, ann, bob):
    await gm.type("/campaign start")
    table.dice.script(work=[9] * 40)
    await ann.type("/work lockpick")
    assert "Murdock · 9 vs 14" in (await ann.fill("Murdock", "14", "13")).public
    assert "The lock opens" in (await ann.tap("Keep going")).public
    table.dice.scripts.clear()


async def lock_in_a_fight(table, gm, ann, bob):
    await gm.type("/task new name:door preset:lockpick duration:3s")
    table.dice.script(work=[9, 18, 3], progress=[3])
    await ann.tap("Work")
    assert "Waiting for the GM" in (await ann.tap("Work again")).public
    await gm.tap("Distraction")
    assert "The lock opens" in (await ann.tap("Work")).public


async def leaking_boat(table, gm, ann, bob):
    await gm.type("/task new name:boat points:9 regeneration:1d lost_at:-15")
    table.dice.script(progress=[6, 6, 6], regeneration=[2, 2])
    await ann.tap("Work")
    await ann.fill("10")
    await bob.tap("Work again")
    await bob.fill("Hilda", "12")
    assert "boat is done" in (await ann.tap("Work again")).public


async def wall_by_post(table, gm, ann, bob):
    await gm.type("/task new name:wall")
    await gm.fill("2 days", "Masonry", "ST", "", "12 x Masonry-12 ST 11")
    table.dice.script(work=[9] * 400, leadership=[9] * 40)
    await bob.tap("Lead")
    await bob.fill("14")
    assert "8 rounds" in (await bob.tap("Run shift")).public
    assert "wall is done" in (await bob.tap("Run until")).public
    await gm.tap("Reveal")
    assert table.channel.history()[-1].attachments
    table.dice.scripts.clear()


async def four_things_on_the_street(table, gm, ann, bob):
    await ann.type("/character set name:Murdock stats:IQ 12, Streetwise-13, Research-12, Search-12")
    await gm.type("/task new name:street preset:gather-streetwise")
    await gm.tap("Goals")
    await gm.fill("a fence: Old Marta\nthe watch: It changes at two\nthe password\na way in")
    table.dice.script(work=[9] * 40, progress=[1] * 40)
    found = [(await ann.tap("Work")).public]
    while "is done" not in found[-1]:
        found.append((await ann.tap("Keep going")).public)
    assert "Found: a fence. Old Marta" in found[1]
    assert "vs" not in "".join(found)
    table.dice.scripts.clear()


async def group_search(table, gm, ann, bob):
    await gm.type("/group new skill:Search method:split")
    await ann.tap("Work")
    await bob.tap("Work")
    await bob.fill("11")
    assert "Search" in (await gm.tap("Roll")).public


async def library(table, gm, ann, bob):
    await gm.type(
        "/source new name:Bag End block:Base time: 4h; Research: -2; "
        'Topics: wargs (Hidden Lore) [+2] "They fear fire."'
    )
    table.dice.script(research=[9])
    await ann.type("/research wargs")
    await gm.tap("Roll")  # asking Ann for Hidden Lore would tell her the subject
    await gm.fill("")
    await gm.tap("Release")
    assert "They fear fire" in table.posts()[-1]


async def six_months_off(table, gm, ann, bob):
    await gm.type("/downtime open 6 months")
    await ann.tap("Make my plan")
    await ann.fill("Lockpicking, 6 h")
    await bob.tap("Make my plan")
    await bob.fill("Leadership, 8 h, job")
    await bob.tap("Continue")
    assert "Plan for Hilda" in (await bob.fill("11")).text
    await gm.tap("Preview")
    await gm.tap("Approve")
    assert "Murdock" in table.posts()[-1]


async def an_adventure_from_notes(table, gm, ann, bob):
    notes = (
        "# The Mill\n\nThe miller is a wolf.\n\n## Task: mill door\n- preset: lockpick\n"
        "- points: 20\n\n> Bones spill out.\n\n## Crew: Masons\n- 12 x Masonry-12, ST 11\n"
    )
    assert not (await gm.type("/adventure import", file=("mill.md", notes.encode()))).public
    await gm.type("/adventure open The Mill")
    await gm.type("/adventure show name:The Mill part:mill door")
    await gm.tap("Bring into play")
    table.dice.script(work=[9] * 20, progress=[2] * 20)
    await ann.tap("Work")
    assert "Bones spill out" in (await ann.tap("Keep going")).public
    table.dice.scripts.clear()
    (file,) = (await gm.type("/adventure export The Mill")).files
    assert b"The miller is a wolf." in await file.read()
    assert "stays in play" in (await gm.type("/adventure delete The Mill")).text
    assert "wolf" not in "".join(table.posts())


async def across_the_marsh(table, gm, ann, bob):
    spells = json.dumps({"rows": [{"id": "p1", "name": "Hex", "difficulty": "iq/h"}]})
    await gm.type("/skill load", file=("Hexes.spl", spells.encode()))
    await gm.type("/skill set name:Marsh Walking type:DX/A defaults:DX-4")
    await gm.type("/skill remove name:Hexes (library)")
    assert "1 skill of the campaign's own" in (await ann.type("/skill list")).text
    table.dice.script(roll=[8, 10])
    await gm.type("/ask check:Marsh Walking mode:all")
    await ann.tap("Roll")
    assert "(default DX−4) · 8 vs 9" in (await ann.fill("")).text
    await bob.tap("Roll")
    await bob.fill("", "10")
    assert "Result: failure" in table.posts()[-1]


async def two_weeks_of_building(table, gm, ann, bob):
    await gm.type(
        "/project new name:East Gate skill:Masonry attribute:ST duration:4 days crew:Masons "
        "leader:Hilda setbacks:ignore"
    )
    await ann.type("/project propose name:Lock shop skill:Lockpicking")
    await gm.tap("Size")
    await gm.fill("2 days")
    moved = await gm.type("/roster who:Masons count:4 from:East Gate to:nothing")
    assert "13 → 9 people" in moved.text
    assert (await gm.type("/project board")).files
    assert not (await bob.type("/project board")).files
    await gm.type("/campaign time advance:2 weeks")
    digest = (await gm.tap("Approve")).public
    assert "East Gate is done" in digest
    assert "Lock shop is done" in digest


async def points_and_the_sheet(table, gm, ann, bob):
    file = ("Zoe.gcs", saved(zoe()))
    await ann.type("/character import", file=file)
    await gm.type("/award points:4 reason:The mill")
    await ann.type("/spend skill:Swimming points:1")
    await gm.tap("Allow")
    (patched,) = (await ann.type("/character export", file=file)).files
    sheet = json.loads(await patched.read())
    assert sheet["total_points"] == zoe()["total_points"] + 4
    assert "Swimming" in json.dumps(sheet["skills"])
    await ann.type("/character rename to:Zed")
    assert "Zed is now played by" in (await ann.type("/character give", to=bob.member)).public


async def the_story_so_far(table, gm, ann, bob):
    await bob.type("/recap")
    story = (await bob.tap("Post")).public
    for told in ("6 months 14 days", "Bones spill out", "East Gate", "They fear fire", "The mill"):
        assert told in story
