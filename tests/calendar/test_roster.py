from collections import Counter

import pytest

from tests.tables import restart, state

WORK = "skill:Masonry attribute:ST interval:day"
MOVE = "/roster who:Masons count:8 to:Mine"


@pytest.fixture
async def colony(table):
    gm = table.gm
    await gm.type("/crew new name:Masons members:20 x Masonry-12 ST 11")
    await gm.type("/crew new name:Diggers members:4 x ST 10")
    await gm.type("/character set name:Balin npc:True stats:Leadership-20, Masonry-16")
    await gm.type(f"/project new name:East Gate {WORK} points:900 crew:Masons leader:Balin")
    await gm.type(f"/project new name:Mine {WORK} points:400")
    return table


async def hours(table):
    """For each project, how many people are booked for each number of hours."""
    tasks = (await state(table))["tasks"]
    return {t["name"]: dict(Counter(w["hours"] for w in t["workers"])) for t in tasks}


async def test_the_roster_shows_who_is_where_and_who_is_idle(colony):
    await colony.gm.type("/task assign task:Mine who:Diggers hours:6")
    await colony.gm.type("/character set name:Ghost npc:True stats:ST 9")
    shown = await colony.gm.type("/roster")
    assert not shown.public
    for part in (
        "Idle\nHilda\nMurdock\n1 NPC in no crew",
        "East Gate · led by Balin\nMasons ×20 · 8 h\nBalin · 8 h",
        "Mine\nDiggers ×4 · 6 h",
        "Hours left for a project\nDiggers ×4 · 2 h",
    ):
        assert part in shown.text


async def test_eight_masons_move_in_one_command_and_one_undo(colony):
    before = await state(colony)
    moved = await colony.gm.type(f"{MOVE} from:East Gate")
    assert "Moved Masons 13–20 (8) to Mine" in moved.text
    assert "Masons ×8 stopped working here" in moved.public
    assert "Masons ×8 joined for 8 h a day" in moved.public
    assert await hours(colony) == {"East Gate": {8: 13}, "Mine": {8: 8}}
    crew = (await colony.gm.type("/roster who:Masons")).text
    assert "12: Masons 1–12 · 8 h" in crew
    assert "Balin · 8 h" not in crew
    await colony.gm.undo()
    assert await state(colony) == before


async def test_eight_masons_move_in_a_few_taps(colony):
    await colony.gm.type("/roster")
    await restart(colony)
    await colony.gm.tap("Masons ×20")
    moved = await colony.gm.fill("8", "Mine", "3", "Move them now")
    assert "Masons 13–20" in moved.text
    assert await hours(colony) == {"East Gate": {8: 13, 5: 8}, "Mine": {3: 8}}


@pytest.mark.parametrize(
    ("answer", "gate", "mine"),
    [
        ("Move them", {8: 13}, {8: 8}),
        ("Share", {8: 13, 4: 8}, {4: 8}),
        ("Neither", {8: 21}, {8: 8}),
    ],
)
async def test_those_who_are_booked_bring_a_question(colony, answer, gate, mine):
    asked = await colony.gm.type(MOVE)
    assert "Already booked on East Gate: Masons ×8" in asked.text
    assert await hours(colony) == {"East Gate": {8: 21}, "Mine": {}}
    moved = await colony.gm.tap(answer)
    assert await hours(colony) == {"East Gate": gate, "Mine": mine}
    assert ("Overbooked" in moved.text) == (answer == "Neither")
    assert ("only 0 h of 8 h" in (await colony.gm.type("/roster")).text) == (answer == "Neither")


async def test_those_who_are_idle_go_first_and_bring_no_question(colony):
    await colony.gm.type("/roster who:Masons count:9 to:nothing")
    assert "Masons 13–20" in (await colony.gm.type(MOVE)).text
    assert await hours(colony) == {"East Gate": {8: 12}, "Mine": {8: 8}}


async def test_assigning_and_new_projects_ask_too(colony):
    await colony.gm.type("/task assign task:Mine who:Masons hours:2")
    assert "joined for 2 h a day" in (await colony.gm.tap("Share")).public
    assert await hours(colony) == {"East Gate": {8: 1, 6: 20}, "Mine": {2: 20}}
    asked = await colony.gm.type(f"/project new name:Wall {WORK} points:50 crew:Masons")
    assert "East Gate and Mine" in asked.text
    await colony.gm.tap("Move them")
    assert await hours(colony) == {"East Gate": {8: 1}, "Mine": {}, "Wall": {8: 20}}


async def test_a_waiting_project_that_would_take_them_back_is_named(colony):
    gm = colony.gm
    await gm.type(f"/project new name:Cistern {WORK} points:50 crew:Masons after:East Gate")
    await gm.type("/task set task:Mine order:3")
    assert "still on Cistern" in (await gm.type(f"{MOVE} from:East Gate")).text
    await gm.undo()
    await gm.type(MOVE)
    await gm.tap("Move them, and take them off Cistern too")
    assert await hours(colony) == {"East Gate": {8: 13}, "Mine": {8: 8}, "Cistern": {8: 12}}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("who:Masons count:21 to:Mine", "has 20 who could join Mine"),
        ("who:Masons count:0 to:Mine from:East", "has 20 on East Gate"),
        ("who:Masons count:8", "give who and to"),
        ("who:Masons to:East Gate", "nobody who could join"),
        ("who:Masons to:Mine from:Mine", "on Mine already"),
        ("who:Masons to:Moon", "no project called"),
        ("who:Masons to:Mine hours:9", "from 0.25 to 8"),
        ("who:Diggers to:nothing", "no project to take Diggers from"),
    ],
)
async def test_a_move_that_cannot_be_made_says_why(colony, typed, cause):
    before, answer = await state(colony), await colony.gm.type(f"/roster {typed}")
    assert answer.refused
    assert cause in answer.text
    assert await state(colony) == before


async def test_a_leader_moves_crews_only_while_the_gm_allows_it(colony):
    gm, ann = colony.gm, colony.ann
    await gm.type("/character set name:Murdock stats:Leadership-12")
    await gm.type(f"/project new name:Road {WORK} points:500 leader:Murdock")
    await gm.type(f"/project new name:Tunnel {WORK} points:500 crew:Diggers hidden:true")
    to_road = "/roster who:Masons count:3 to:Road"
    assert "Only a GM moves people" in (await ann.type(to_road)).text
    await gm.type("/roster")
    assert "Murdock may now move crews" in (await gm.tap("Let Murdock move crews")).public

    assert "from East Gate to Road: Masons 18–20" in (await ann.type(to_road)).text
    seen = await ann.type("/roster")
    assert "Road · led by Murdock\nMurdock · 8 h\nMasons ×3 · 8 h" in seen.text
    assert "Tunnel" not in seen.text
    assert "Diggers" not in seen.text
    await ann.tap("Masons ×3")
    await ann.fill("1", "Mine", "")
    assert (await hours(colony))["Mine"] == {8: 1}
    for beyond in ("Masons from:East to:Mine", "Diggers to:Road", "Masons from:Road to:Tunnel"):
        assert (await ann.type(f"/roster who:{beyond}")).refused
    assert (await ann.type(f"{to_road} from:East what_if:true")).refused
    assert (await colony.bob.type(f"{to_road} from:East")).refused

    await gm.type("/roster")
    await gm.tap("Stop Murdock")
    assert (await ann.type(f"{to_road} from:East")).refused


async def test_a_long_roster_comes_in_pages(colony):
    names = [f"Crew {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    for name in names:
        await colony.gm.type(f"/crew new name:{name} members:1 x ST 10")
    first = await colony.gm.type("/roster")
    assert "Page 1 of 2" in first.text
    assert "Masons ×20" in (await colony.gm.tap("More")).text


@pytest.mark.drawn
async def test_the_board_gives_the_gm_a_timeline_and_players_no_figures(colony):
    gm = colony.gm
    await gm.type(f"/project new name:Shaft {WORK} points:70 crew:Diggers after:Mine")
    board = await gm.type("/project board project:East Gate deadline:1 year")
    assert not board.public
    assert "deadline in 365 days: " in board.text
    assert "Mine will never finish: nobody works on it" in board.text
    assert "Shaft waits for Mine, which is not expected to finish" in board.text
    (snapshot,) = board.files
    assert (await snapshot.read()).startswith(b"\x89PNG")
    assert "Mine will never finish" in snapshot.description

    await gm.tap("All of them")
    assert "deadline in 2 days: 0%" in (await gm.fill("2 days")).text
    await gm.tap("East Gate")
    assert "deadline in" not in (await gm.fill("none")).text

    seen = await colony.ann.type("/project board")
    assert "East Gate · under way · 21 people" in seen.text
    assert "Shaft · waiting to start" in seen.text
    assert not seen.files
    assert "day" not in seen.text
    assert (await colony.ann.type("/project board deadline:1 week")).refused


async def test_what_if_changes_nothing_until_its_button_is_tapped_and_that_works_once(colony):
    gm, before = colony.gm, await state(colony)
    await gm.type(f"{MOVE} what_if:true")
    supposed = await gm.tap("Move them")
    assert "Suppose that you move Masons 13–20 (8) to Mine" in supposed.text
    assert "was no end in sight" in supposed.text
    assert not supposed.public
    assert await state(colony) == before
    await restart(colony)
    await gm.tap("Make the move", on=supposed)
    assert (await gm.tap("Make the move", on=supposed)).refused
    assert await hours(colony) == {"East Gate": {8: 13}, "Mine": {8: 8}}


async def test_an_empty_campaign_says_how_to_begin(table):
    assert "/project new" in (await table.gm.type("/project board")).text
    assert "/project propose" in (await table.ann.type("/project board")).text
    assert "Murdock is not at work" in (await table.ann.type("/roster")).text
