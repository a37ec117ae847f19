"""Crews, leaders, shifts and pace."""

from bot.demo.people import text_of
from tests.tables import export, state

WALL = "/task new name:wall skill:Masonry attribute:ST points:2000 interval:hour"


async def wall(table):
    return next(task for task in (await export(table))["tasks"] if task["name"] == "wall")


def steady(table, rolls, leadership=()):
    """Each mason rolls 10 against 12, and then 3 on 1d for 3 progress."""
    table.dice.script(work=[10] * rolls, progress=[3] * rolls, leadership=leadership)


async def test_a_wall_by_post(table):
    await table.gm.type(f"{WALL} crew:12 x Masonry-12 ST 11")
    await table.gm.type("/task milestones")
    await table.gm.fill("400: it is knee high")
    await table.bob.type("/lead wall")
    steady(table, 96, leadership=[9] * 7 + [16])
    shift = await table.bob.tap("Run shift")
    assert shift.public == (
        "Hilda leads · 8 rounds · +276 progress · 8 h\n"
        "-# wall · 12 workers · progress halved in 1 round"
    )
    (rolls,) = (await table.ann.tap("Why?")).files
    assert (await rolls.read()).decode().count("10 vs 12") == 96
    assert (await table.ann.tap("Run shift")).refused

    steady(table, 48, leadership=[9] * 4)
    assert "4 rounds" in (until := await table.bob.tap("Run until")).public
    assert "it is knee high" in until.public

    await table.gm.type("/crew new name:Night members:12 x Masonry-12 ST 11")
    await table.gm.type("/task assign who:Night replacing:wall crew")
    assert "confer for 30 min, or lose an hour?" in table.posts()[-1]
    assert (await table.bob.tap("Run shift")).refused
    assert (await table.ann.tap("Lose an hour")).refused
    await table.bob.tap("Lose an hour")
    assert (await wall(table))["progress"] == 420 - 36

    await table.gm.type("/task assign who:wall crew replacing:Night")
    await table.bob.tap("Confer")
    assert (await wall(table))["elapsed"] == 12.5 * 3600
    await table.gm.type("/task set setbacks:ignore")
    assert "wall is done" in (await table.bob.tap("Run until")).public


async def test_one_undo_takes_back_a_shift_and_marks_its_post(table):
    await table.gm.type(f"{WALL} setbacks:ignore crew:12 x Masonry-12 ST 11")
    led = await table.bob.type("/lead wall")
    before = await state(table)
    await table.bob.tap("Run shift")
    await table.gm.undo()
    assert await state(table) == before
    assert table.posts()[-1].startswith("~~Hilda leads")
    assert table.posts()[-1].endswith("Undone by the GM.")
    assert "0 of 2,000" in text_of(table.gm.dms()[1])
    assert (await table.bob.tap("Run shift", led)).public


async def test_leadership_14_over_18_people_rolls_against_10(table):
    await table.gm.type(f"{WALL} crew:18 x Masonry-12 ST 11")
    steady(table, 18, leadership=[11])
    assert "+36 progress" in (await table.bob.type("/lead task:wall rounds:1")).public
    why = await table.bob.tap("Why?")
    assert "Leadership 14, 4 too many to lead −4 = 10" in why.text


async def test_reactions_change_the_roll_and_not_the_span(table):
    await table.bob.type("/character set name:Hilda stats:Reaction +2")
    await table.gm.type(f"{WALL} crew:15 x Masonry-12 ST 11")
    steady(table, 15)
    await table.bob.type("/lead task:wall rounds:1")
    assert "1 too many to lead −1, reaction +2 = 15" in (await table.bob.tap("Why?")).text


async def test_a_leader_who_also_works_is_never_halved(table):
    await table.gm.type(f"{WALL} crew:5 x Masonry-12 ST 11")
    await table.bob.type("/lead wall")
    steady(table, 6, leadership=[16])
    assert "+4 progress" in (answer := await table.bob.type("/work wall")).public
    assert "the others: +10 progress" in answer.public


async def test_six_without_a_leader_are_halved_and_five_are_not(table):
    await table.gm.type(f"{WALL} crew:5 x Masonry-12 ST 11")
    steady(table, 11)
    assert "+15 progress" in (await table.gm.type("/task round")).public
    await table.gm.type("/task assign who:1 x Masonry-12 ST 11")
    assert "+12 progress" in (await table.gm.type("/task round")).public


async def test_a_team_rolls_a_critical_failure_again(table):
    await table.gm.type(f"{WALL} crew:2 x Masonry-12 ST 11")
    table.dice.script(work=[18, 15, 18, 15], reroll=[12, 13])
    assert "Setback" not in (await table.gm.type("/task round")).public
    assert "Setback" in (await table.gm.type("/task round")).public


async def test_a_second_hand_on_a_lock_only_gets_in_the_way(table):
    table.dice.script(work=[9, 9, 9])
    await table.ann.type("/work lockpick")
    assert "one too many" in (await table.bob.type("/work lockpick")).public
    assert "vs 13" in (await table.ann.tap("Work again")).public
    await table.bob.tap("Leave")
    assert "vs 14" in (await table.ann.tap("Work again")).public


async def test_at_free_pace_rolling_again_ends_the_round(table):
    await table.gm.type("/task new name:wall points:500 interval:hour")
    times = []
    for player in (table.ann, table.bob, table.ann, table.bob, table.bob):
        times.append((await player.type("/work wall")).public.splitlines()[0][-3:])  # noqa: PERF401
    assert times == ["1 h", "2 h", "2 h", "3 h", "4 h"]


async def test_at_gm_pace_the_keenest_poster_gains_nothing(table):
    await table.gm.type("/task new name:wall points:500 pace:GM")
    await table.bob.type("/task standing")
    table.dice.script(progress=[6, 6, 6])
    assert "the others: +5" in (await table.ann.type("/work wall")).public
    assert (await table.ann.tap("Work again")).refused
    await table.ann.type("/task leave")
    assert (await table.ann.type("/work wall")).refused
    stale_card = table.gm.dms()[1]
    assert (await table.gm.tap("Next round", stale_card)).text
    assert "Round 2 is open" in table.posts()[-1]
    assert (await table.ann.type("/work task:wall rounds:3")).refused
    await table.gm.type("/task round")  # Ann is away, but Bob left an order
    assert (await wall(table))["progress"] == 4 + 5 + 5


async def test_leaving_and_coming_back_earns_no_second_roll(table):
    await table.gm.type("/task new name:wall points:500 pace:GM")
    await table.ann.type("/work wall")
    await table.gm.type("/task round")
    await table.bob.type("/work wall")
    await table.bob.type("/task leave")
    assert (await table.bob.type("/work wall")).refused


async def test_work_goes_on_when_a_workers_character_is_deleted(table):
    await table.gm.type("/task new name:wall points:500")
    await table.bob.type("/lead wall")
    await table.bob.type("/character delete Hilda")
    assert (await table.ann.type("/work wall")).public
    assert (await wall(table))["leader"] is None


async def test_the_start_of_a_crews_name_means_the_crew_and_not_its_members(table):
    await table.gm.type(WALL)
    await table.gm.type("/crew new name:Masons members:3 x Masonry-12")
    assert "Masons ×3 joined" in (await table.gm.type("/task assign mas")).public


async def test_a_running_total_says_whose_it_is(table):
    await table.gm.type("/task new name:pit skill:none points:900")
    await table.ann.type("/work pit rounds:5")
    assert "progress so far by Hilda" in (await table.bob.type("/work pit")).public


async def test_a_round_that_one_standing_order_worked_names_the_worker(table):
    await table.gm.type("/task new name:pit skill:none points:900 due:24h")
    await table.ann.type("/task standing task:pit")
    await table.gm.tap("Next round")
    (ended,) = [post for post in table.posts() if "round over" in post]
    assert ended.endswith("Murdock")
