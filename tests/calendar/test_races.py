import pytest

from bot.demo.people import text_of
from tests.tables import state

VAULT = "/task new name:vault skill:Lockpicking attribute:DX setbacks:ignore points:{}"
# Labour at ST 1 makes exactly 1 point a round.
THIEVES = "/task new name:thieves skill:none crew:1 x ST 1 races:vault points:{}"
GOOD, BAD = 3, 17


async def task_called(table, name):
    return next(task for task in (await state(table))["tasks"] if task["name"] == name)


def race_news(table):
    return [text for text in map(text_of, table.gm.dms()) if text.startswith("The race")]


async def start(table, vault, thieves, more=""):
    await table.gm.type(VAULT.format(vault))
    made = await table.gm.type(f"{THIEVES.format(thieves)} {more}".strip())
    assert not made.public
    return made


async def test_a_rival_keeps_pace_and_undo_takes_it_back(table):
    assert "thieves races vault" in (await start(table, 9000, 50)).text
    before = await state(table)
    await table.ann.type("/work vault rounds:20")
    assert (await task_called(table, "thieves"))["progress"] == 20
    assert "0 → 20 of 50" in (await table.gm.type("/log")).text
    assert not race_news(table)
    await table.gm.undo()
    assert await state(table) == before


async def test_it_wins_unseen_and_the_party_works_on(table):
    await start(table, 9000, 5)
    assert "20 s" in (await table.ann.type("/work vault rounds:20")).public
    await table.ann.type("/work vault")
    (news,) = race_news(table)
    assert "thieves finished first" in news
    assert (await task_called(table, "thieves"))["rounds"] == 5
    assert "thieves" not in (await table.ann.type("/task list")).text
    assert "thieves" in (await table.gm.tap("Reveal the rival")).text


@pytest.mark.parametrize(
    ("points", "result"),
    [(1, "thieves finished first"), (2, "A tie"), (3, "vault finished first")],
)
async def test_who_finished_first(table, points, result):
    await start(table, 1, points)
    table.dice.script(work=[BAD, GOOD])
    await table.ann.type("/work vault rounds:2")
    (news,) = race_news(table)
    assert result in news


async def test_a_later_roll_in_the_same_round_still_ties(table):
    await start(table, 1, 2)
    await table.bob.type("/character set name:Hilda stats:Lockpicking-12")
    await table.gm.type("/task assign task:vault who:Hilda")
    table.dice.script(work=[16, 16, 16, GOOD])
    for who in (table.ann, table.bob, table.ann):
        await who.type("/work vault")
    assert "It is a tie if vault finishes" in race_news(table)[-1]
    await table.bob.type("/work vault")
    assert "A tie" in race_news(table)[-1]


async def test_parts_of_a_longer_round_carry_over(table):
    await start(table, 9000, 50, "interval:10 s")
    for _ in range(2):
        await table.ann.type("/work vault rounds:17")
    assert (await task_called(table, "thieves"))["rounds"] == 3


async def test_on_the_calendar_it_has_the_hours_of_the_project(table):
    gm = table.gm
    await gm.type("/project new name:Road points:9000 interval:day crew:2 x ST 10")
    await gm.type("/project new name:Canal points:900 interval:hour crew:1 x ST 1 races:Road")
    await gm.type("/task round Road")
    assert (await task_called(table, "Canal"))["progress"] == 8
    preview = await gm.type("/campaign time advance:1 week")
    assert "Canal" not in preview.text  # as off the calendar, or for its idle crew
    account = await gm.tap("Approve")
    assert "Canal races Road · the rival is at 56 of 900" in account.text
    assert "Canal" not in account.public
    assert (await gm.type("/task set task:Canal calendar:true")).refused


async def test_it_stops_when_either_is_ended_or_it_is_opened(table):
    gm = table.gm
    await start(table, 9000, 50)
    await gm.type("/task end task:vault how:abandon")
    assert "thieves has stopped" in race_news(table)[-1]
    await gm.undo()
    await gm.tap("Open to players", on=await gm.type("/task show thieves"))
    await table.ann.type("/work vault")
    assert (await task_called(table, "thieves"))["rounds"] == 0
    assert "Raced by" not in (await gm.type("/task show vault")).text


async def test_a_setback_that_ends_a_rival_is_not_posted(table):
    gm = table.gm
    await gm.type(VAULT.format(9000))
    await gm.type("/task new name:thieves skill:Masonry crew:1 x Masonry-10 races:vault points:90")
    table.dice.script(**{"work on thieves": [0]})
    await table.ann.type("/work vault")
    await gm.tap("Swap the last setback", on=await gm.type("/task show thieves"))
    await gm.tap("Impossible")
    assert (await task_called(table, "thieves"))["status"] == "impossible"
    assert "thieves" not in "".join(map(text_of, table.ann.sees()))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/task new name:x points:5 races:vault", "needs someone"),
        ("/task new name:x points:5 skill:none crew:1 x ST 9 races:thieves", "itself a rival"),
        ("/task new name:x points:5 races:nowhere", "nowhere"),
        ("/task set task:vault interval:hour", "intervals closer"),
        ("/project new name:x points:5 after:thieves", "nothing can wait"),
    ],
)
async def test_slips_are_refused(table, typed, cause):
    await start(table, 9000, 50)
    answer = await table.gm.type(typed)
    assert answer.refused
    assert cause in answer.text


async def test_players_cannot_tell_whether_there_is_a_rival_or_how_it_fares(twins):
    async def game(table, rival):
        gm, ann = table.gm, table.ann
        await gm.type(VAULT.format(60))
        await gm.type("/project new name:Road points:9000 interval:hour crew:2 x ST 10")
        for name, raced in (("thieves", "vault"), ("Canal", "Road")) if rival else ():
            await gm.type(f"/task new name:{name} skill:Masonry races:{raced} {rival}")
        await ann.type("/work vault rounds:5")
        await ann.tap("Why?")
        await ann.type("/work vault rounds:90")
        await gm.type("/campaign time advance:1 week")
        await gm.tap("Until")
        await ann.tap("Why?")
        for typed in ("/log", "/task list", "/task show Canal", "/work thieves"):
            await ann.type(typed)
        return await ann.suggestions("/task show", "task")

    none, quick, slow = await twins(
        game, "", "points:3 crew:2 x Masonry-14", "points:9000 crew:7 x Masonry-5"
    )
    assert none == quick == slow


async def test_luck_can_make_a_tie_and_gives_the_rival_no_second_round(table):
    await table.ann.type("/character set name:Murdock stats:Luck")
    await start(table, 1, 1)
    table.dice.script(work=[16], luck=[9, 16])
    await table.ann.type("/work vault")
    assert "thieves finished first" in race_news(table)[-1]
    await table.ann.tap("Luck")
    assert "A tie" in race_news(table)[-1]
    assert (await task_called(table, "thieves"))["rounds"] == 1
