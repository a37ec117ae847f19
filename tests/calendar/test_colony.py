"""Sixty NPCs in four crews and three players, from the first project to the board."""

from bot.demo.people import text_of
from tests.calendar import settlers
from tests.tables import state

CRITICAL, GOOD = 0, 2**63 + 2**62  # as one worker's draw


async def projects_of(table):
    return {task["name"]: task for task in (await state(table))["tasks"]}


def masons_on(project):
    return [worker for worker in project["workers"] if worker["crew"] == "Masons"]


def heard_in(channel):
    return "\n".join(text_of(post) for post in channel.history() if not post.flags.ephemeral)


async def make_projects(table, cy, depths):
    gm = table.gm
    gate, cistern, mine, granary = (f"/project new {each}" for each in settlers.PROJECTS)
    for typed, channel in ((gate, None), (cistern, None), (mine, depths), (granary, None)):
        assert "New project" in (await gm.type(typed, channel)).public
    await cy.type("/project propose name:Smokehouse skill:Carpentry")
    assert len((await gm.tap("Size and allow")).boxes) == 5
    assert "Smokehouse · live" in (await gm.fill("5 weeks")).text


async def move_people(table):
    gm = table.gm
    roster = (await gm.type("/roster")).text
    assert "Idle\nHands ×10" in roster
    assert "Masons ×20 · 8 h" in roster
    asked = await gm.type("/roster who:Masons count:8 to:Mine")
    assert "Move them to Mine, or share the hours?" in asked.text
    assert "(8) to Mine" in (await gm.tap("Move them, and")).text
    projects = await projects_of(table)
    assert [len(masons_on(projects[name])) for name in ("East Gate", "Mine")] == [12, 8]
    await gm.type("/roster")
    await gm.tap("Let Hilda move crews")


async def plan_a_week(table):
    gm, ann = table.gm, table.ann
    await gm.type("/downtime open span:1 week")
    await ann.tap("Make my plan")
    await ann.fill("East Gate, 6 h\nMasonry, 2 h, with Balin", "Yes")
    assert "Idle" in (await gm.type("/downtime preview")).text
    await gm.tap("Approve")


async def test_the_colony(table):
    gm, ann, cy = table.gm, table.ann, table.add_player("Cy")
    depths = table.guild.create_text_channel("depths")
    table.channels.append(depths)
    await cy.type("/character set name:Cyril stats:ST 11, IQ 11, Carpentry-13")
    await settlers.settle(table)
    assert sum(len(crew["members"]) for crew in (await state(table))["crews"]) == 60
    await make_projects(table, cy, depths)
    await move_people(table)
    await plan_a_week(table)
    assert "Balin · teaching Masonry · 2 h" in (await gm.type("/roster")).text

    # A week is one command and one tap.
    before, moves = await state(table), len(gm.answers)
    preview = await gm.type("/campaign time advance:1 week")
    account = await gm.tap("Approve")
    assert len(gm.answers) - moves == 2
    assert not preview.public
    assert all(name in preview.text for name in ("East Gate", "Cistern", "Mine", "Hands"))
    projects = await projects_of(table)
    rounds = {name: project["rounds"] for name, project in projects.items()}
    assert rounds == {"East Gate": 14, "Cistern": 0, "Mine": 14, "Granary": 14, "Smokehouse": 14}
    assert f"of {projects['Mine']['points']:,}" in account.text
    assert account.public.count("Time passes") == 1
    assert "Murdock +" in account.public  # his plan has carried on
    assert "Mine" not in account.public
    assert "Mine · +" in heard_in(depths)
    assert "Granary" not in heard_in(depths)
    await gm.undo()
    assert await state(table) == before

    # Played until something happens, each setback is one tap more.
    table.dice.script(**{"work on Smokehouse": [GOOD, CRITICAL, GOOD, CRITICAL, *[GOOD] * 3]})
    moves = len(gm.answers)
    await gm.type("/campaign time advance:1 week")
    answer = await gm.tap("Until something happens")
    while "Distraction" in answer.buttons:
        answer = await gm.tap("Distraction", on=answer)
    taps, projects = len(gm.answers) - moves - 1, await projects_of(table)
    assert projects["Smokehouse"]["rounds"] == projects["Mine"]["rounds"] == 14
    setbacks = sum(each["mishap_count"] for each in projects.values())
    setbacks -= sum(each["mishap_count"] for each in before["tasks"])
    assert setbacks >= 2
    assert taps == 1 + setbacks

    board = await gm.type("/project board deadline:4 weeks")
    assert board.files[0].filename == "board.png"
    assert "Cistern" in board.text
    assert "%" in board.text
    before = await state(table)
    what_if = await gm.type("/roster who:Masons count:8 from:Mine to:East Gate what_if:true")
    assert "was" in what_if.text
    assert await state(table) == before
    theirs = await ann.type("/project board")
    assert "East Gate" in theirs.text
    assert not theirs.files
    assert f"{projects['East Gate']['points']:,}" not in theirs.text
    assert "%" not in theirs.text
