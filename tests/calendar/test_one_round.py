"""The same tasks, played by hand and by the clock, and put to every forecast."""

import math
from statistics import fmean, median, stdev

import pytest

from bot.cogs.characters.actions.levels import best_trained
from readers.sheets.text import read_text
from rules.calendar.crews import level_in, skill_used
from rules.calendar.events import CalendarEvent, EventModifier
from rules.calendar.expectations import expect
from rules.calendar.prospects import prospects_of
from rules.characters import Character
from rules.conditions import Condition, PersonalModifier
from rules.dates.periods import Period
from rules.dice import Throw
from rules.learning.settings import Rust
from rules.sheets.merging import imported
from rules.spans import DAY, HOUR
from rules.tasks import presets, rounds, setbacks, team
from rules.tasks.asking import question_for
from rules.tasks.forecast import forecast
from rules.tasks.lapses import lapses_on
from rules.tasks.progress import regenerate
from rules.tasks.setbacks import Setback
from rules.tasks.tables import round_table
from rules.tasks.task import MAX_ROUNDS, Status, Worker
from rules.tasks.workforce import at_work
from tests.calendar.colonies import colony, masons, project, run
from tests.dates.worlds import starting
from tests.dice import ScriptedDice
from tests.learning.learners import person, skill

GAMES = 120
STANDARD_ERRORS = 3.5
ROUNDS_A_DAY = 8


def scene(count, level=12, hours=(8,), leader=None, leader_hours=8, leader_works=False, **settings):
    """The crew take their `hours` in turn. `leader` is a Leadership level."""
    people = masons(count, level, ST=12)
    task = project("Wall", people, **{"setbacks": "mild"} | settings)
    workers = [w.but(hours=hours[n % len(hours)]) for n, w in enumerate(task.workers)]
    if leader:
        skills = skill("Leadership", leader, 4, "IQ/A"), skill("Masonry", 13, 4, "IQ/E")
        boss = person(*skills, name="Boss")
        leads = Worker(character=boss.key, name=boss.name, works=leader_works, hours=leader_hours)
        people, workers, task = [boss, *people], [leads, *workers], task.but(leader=boss.key)
    return colony(people, task.but(workers=tuple(workers)))


def with_conditions(snapshot, **conditions):
    """By name, with an underscore for a space."""
    named = {name.replace("_", " "): condition for name, condition in conditions.items()}
    changed = {key: snapshot.people[key].but(condition=each) for key, each in named.items()}
    return snapshot.but(people={**snapshot.people, **changed})


def under(value, lasts=None):
    return Condition(modifiers=(PersonalModifier(name="flu", value=value, until=lasts),))


SCENES = {
    "personal modifiers that last": with_conditions(
        scene(6, leader=13, points=500), Boss=under(-4), Mason_1=under(-3), Mason_2=under(2)
    ),
    "a modifier that outlasts the work": with_conditions(
        scene(1, points=60), Mason_1=under(-3, 80 * DAY)
    ),
    "an absence that leaves too few to need a leader": with_conditions(
        scene(7, points=500),
        Mason_1=Condition(away_until=99 * DAY),
        Mason_2=Condition(injury=200),
    ),
    "one worker": scene(1, points=130),
    "one novice, with many setbacks": scene(1, level=7, points=30),
    "five, who need no leader": scene(5, points=600, setbacks="ignore"),
    "six with no leader": scene(6, level=9, points=200),
    "a leader who works": scene(7, leader=10, leader_works=True, points=800),
    "a leader for an hour a day": scene(8, leader=14, leader_hours=1, skill=None, points=700),
    "hours that overlap in part": scene(7, hours=(3, 8, 5), leader=13, leader_hours=4, points=450),
    "half days": scene(3, hours=(4,), skill=None, points=200),
    "more than are useful": scene(8, leader=12, useful_crew=6, points=450),
    "regeneration": scene(3, level=11, hours=(8, 6), regeneration=Throw(1, -1), points=150),
}


def numbers_of(snapshot):
    """The project, with its abilities and Leadership as a command would find them."""
    (task,), people = snapshot.projects, snapshot.people
    task = at_work(task, {key: 0 for key, each in people.items() if each.condition.is_absent(0)})

    def level(key, title):
        personal = people[key].modifiers_at(0) if title != "ST" else ()
        return title and level_in(people[key], title, 0, Rust.OFF).plus(*personal)

    abilities = {
        w.character: team.ability(task, w, level(w.character, task.skill), level(w.character, "ST"))
        for w in team.useful_workers(task)
    }
    return task, abilities, task.leader and team.leadership(task, level("Boss", "Leadership"), 0)


def by_hand(snapshot, count, dice):
    task, abilities, leadership = numbers_of(snapshot)
    lapses = list(lapses_on(task, snapshot.people, 0))
    shift = rounds.Order("shift", list(abilities), rounds=count, ends_rounds=True, lapses=lapses)
    return rounds.play(task, shift, abilities, leadership, dice)[0]


def assert_mean(sample, expected, slack=0.0):
    error = stdev(sample) / math.sqrt(len(sample))
    assert fmean(sample) == pytest.approx(expected, abs=STANDARD_ERRORS * error + slack)


@pytest.mark.parametrize("name", SCENES)
def test_hand_clock_and_every_forecast_agree(name):
    snapshot, dice = SCENES[name], ScriptedDice(name)
    question = question_for(*numbers_of(snapshot))
    odds, board = forecast(question), prospects_of(snapshot).projects["Wall"].finish
    hand = [by_hand(snapshot, MAX_ROUNDS, dice) for _ in range(GAMES)]
    clock = [run(snapshot, 90, dice).projects[0][0] for _ in range(GAMES)]
    assert {task.status for task in hand + clock} == {Status.DONE}

    in_time = forecast(question.but(deadline=odds.slow_rounds)).deadline_chance
    for games in hand, clock:
        assert_mean([task.rounds for task in games], odds.mean_rounds, slack=0.1)
        assert_mean([task.rounds <= odds.slow_rounds for task in games], in_time, slack=0.02)
        assert_mean([task.mishap_count > 0 for task in games], odds.setback_chance, slack=0.01)

    times = odds.quick_rounds, odds.median_rounds, odds.slow_rounds
    days = [math.ceil(each / ROUNDS_A_DAY) for each in times]
    assert board[:3] == pytest.approx(days, abs=1, rel=0.05)

    # The preview gives averages, so it is held to games that are too long to end.
    endless = snapshot.but(projects=(snapshot.projects[0].but(points=9_000, progress=1_000),))
    (preview,) = expect(endless, 3 * DAY).work
    hand = [by_hand(endless, 3 * ROUNDS_A_DAY, dice) for _ in range(GAMES)]
    clock = [run(endless, 3, dice).projects[0][0] for _ in range(GAMES)]
    for games in hand, clock:
        assert_mean([task.progress for task in games], preview.progress)
        assert_mean([task.points for task in games], preview.points)
        assert_mean([task.mishap_count for task in games], preview.setbacks)


def seasonal(snapshot, *events):
    return snapshot.but(almanac=starting(2989, 3, 1, rest=("Sunday", "Wednesday")), events=events)


def frost(value=-2, first=2, **more):
    modifiers = (EventModifier(name="frost", value=value),)
    lasts = Period(seconds=9 * DAY)
    return CalendarEvent(
        key="f", name="Cold", first=first, lasts=lasts, modifiers=modifiers, **more
    )


SEASONAL_SCENES = {
    "rest days": seasonal(scene(3, points=500)),
    "a season": seasonal(scene(3, points=500), frost()),
    "a secret one, on labour": seasonal(scene(3, skill=None, points=500), frost(-1, secret=True)),
    "work on every day": seasonal(scene(3, points=500, every_day=True), frost(first=-4)),
    "a season for others": seasonal(scene(3, points=500), frost(projects=("Mine",))),
    "regeneration at rest": seasonal(scene(3, regeneration=Throw(1, -4), points=500), frost()),
}


def by_hand_for_days(snapshot, days, dice):
    """A GM who plays each working day's rounds, and rolls regeneration through the others."""
    agenda, (task,) = snapshot.agenda(), snapshot.projects
    for day in range(days):
        if agenda.is_rest(day) and not task.every_day:
            for _ in range(ROUNDS_A_DAY):
                task = regenerate(task, dice)[0]
        else:
            task = by_hand(snapshot.but(projects=(agenda.as_on(day, task),)), ROUNDS_A_DAY, dice)
    return task


@pytest.mark.parametrize("name", SEASONAL_SCENES)
def test_they_agree_through_rest_days_and_seasons(name):
    snapshot, dice = SEASONAL_SCENES[name], ScriptedDice(name)
    ends = sorted(run(snapshot, 90, dice).projects[0][1].last_day for _ in range(GAMES // 2))
    board = prospects_of(snapshot).projects["Wall"].finish
    assert board.likely == pytest.approx(median(ends), abs=1)
    assert expect(snapshot, 90 * DAY).work[0].last_day == pytest.approx(median(ends), abs=1)

    endless = snapshot.but(projects=(snapshot.projects[0].but(points=9_000, progress=1_000),))
    (preview,) = expect(endless, 5 * DAY).work
    hand = [by_hand_for_days(endless, 5, dice) for _ in range(GAMES // 2)]
    clock = [run(endless, 5, dice).projects[0][0] for _ in range(GAMES // 2)]
    for games in hand, clock:
        assert_mean([task.progress for task in games], preview.progress)


@pytest.mark.parametrize(
    ("lasts", "covered"), [(1, 1), (3 * HOUR, 3), (20 * HOUR, 8), (2 * DAY + HOUR, 17)]
)
def test_a_personal_modifier_runs_out_in_the_same_round_by_hand_and_by_the_clock(lasts, covered):
    """Under it he makes nothing, and after it he all but always makes something."""
    snapshot = with_conditions(
        scene(1, level=16, points=9_000, setbacks="ignore"), Mason_1=under(-40, lasts)
    )
    assert by_hand(snapshot, covered, ScriptedDice()).progress == 0
    assert by_hand(snapshot, covered + 1, ScriptedDice(work=[5] * 99)).progress > 0
    assert run(snapshot, 3).projects[0][1].tally.failures in (covered, covered + 1)

    (preview,) = expect(snapshot, 10 * DAY).work
    pace = round_table(16, 12, False).mean()
    assert preview.progress / pace == pytest.approx(80 - covered, abs=ROUNDS_A_DAY / 2)
    short = snapshot.but(projects=(snapshot.projects[0].but(points=round(pace * 44)),))
    likely = prospects_of(short).projects["Wall"].finish.likely
    assert likely == pytest.approx((44 + covered) / ROUNDS_A_DAY, abs=1.1)


def test_a_forecast_leaves_out_a_modifier_that_is_soon_over():
    snapshot = with_conditions(scene(1, points=130), Mason_1=under(-4, HOUR))
    lapses = lapses_on(snapshot.projects[0], snapshot.people, 0)
    assert question_for(*numbers_of(snapshot), lapses=lapses).hands[0].level == 12


@pytest.mark.parametrize(("total", "added"), [(180, 15), (40, 4), (9, 0), (100_000, 15)])
def test_a_mild_setback_costs_five_rounds_of_one_worker_and_at_most_a_tenth(total, added):
    assert setbacks.mild_cost(round_table(12, 12, False), total) == added


def test_setbacks_never_compound():
    dice = ScriptedDice(work=[18] * 3, setback=[1] * 3)
    task = by_hand(scene(1, points=40), 3, dice)
    assert (task.points, task.set_total) == (52, 40)
    for mishap in task.mishaps[:2]:
        task = setbacks.apply(task, mishap, Setback.GROWS)
    assert task.points == 52
    assert setbacks.apply(task, task.mishaps[0], Setback.TOOL).points == 48


@pytest.mark.parametrize("duration", ["3 weeks", "6 months", "5 years"])
@pytest.mark.parametrize("interval", [HOUR, DAY])
def test_twelve_masons_with_a_fit_leader_take_as_long_as_they_were_given(duration, interval):
    wanted = presets.rounds_in(duration, interval)
    points = presets.sized(wanted, [(12, 12)] * 12)
    snapshot = scene(12, leader=14, points=points, interval=interval)
    odds = forecast(question_for(*numbers_of(snapshot)))
    assert odds.median_rounds == pytest.approx(wanted, rel=0.1)
    if duration != "5 years":  # by when their skills have risen
        played = [run(snapshot, 400, ScriptedDice(seed)).projects[0][0].rounds for seed in range(9)]
        assert median(played) == pytest.approx(wanted, rel=0.1)


def test_the_clock_like_play_by_hand_rolls_a_skill_and_not_the_spell_of_its_name():
    sheet = read_text("Skills: Climbing-10.\nSpells: Climbing-15.")
    climber = imported(Character(key="ann", name="Ann"), sheet).after
    assert best_trained(climber, "Climbing").level == 10
    assert level_in(climber, "Climbing", 0, Rust.OFF).value == 10
    assert skill_used(climber, "Climbing").kind == "skill"
