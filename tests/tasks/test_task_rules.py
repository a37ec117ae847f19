"""The numbers of Task Points that no single command shows."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.checks import CHANCE_OF_ROLL, Check, Level
from rules.dice import Throw, thrust
from rules.errors import Refusal
from rules.spans import DAY, HOUR
from rules.tasks import goals, presets, rounds, shifts, team
from rules.tasks.odds import mean_progress
from rules.tasks.progress import work_roll
from rules.tasks.task import Goal, SetbackPolicy, Status, Task, Worker
from tests.dice import ScriptedDice

ARTICLES_TABLE = {
    8: (0.5, 0.7, 0.9, 1.1, 1.4, 1.6, 1.8, 2.0, 2.3),
    10: (1.1, 1.4, 1.9, 2.3, 2.8, 3.2, 3.6, 4.1, 4.5),
    12: (1.9, 2.4, 3.1, 3.7, 4.4, 5.0, 5.6, 6.3, 7.0),
    14: (2.7, 3.5, 4.3, 5.0, 5.8, 6.6, 7.4, 8.2, 9.0),
}


def task(**fields):
    plain = {"key": "k", "name": "job", "skill": "Masonry", "attribute": "ST", "points": 100}
    return Task(channel_id=1, **plain | fields)


def crew(*numbers):
    return [Worker(character=f"c{n}", name=f"W{n}", standing=True) for n in numbers]


def every_total(count):
    totals = [0]
    for _ in range(count):
        totals = [total + face for total in totals for face in range(1, 7)]
    return totals


def played_mean(level, score):
    """The mean of the real roll, over every way that its dice can fall."""
    mean = 0
    for roll, chance in CHANCE_OF_ROLL.items():
        totals = every_total(thrust(score + Check(level, roll).margin).dice)
        made = [work_roll(0, level, score, ScriptedDice(work=[roll], progress=[t])) for t in totals]
        mean += chance * sum(roll.progress for roll in made) / len(totals)
    return mean


@pytest.mark.parametrize(("skill", "row"), ARTICLES_TABLE.items())
def test_with_criticals_as_plain_successes_progress_matches_the_articles_table(skill, row):
    for attribute, printed in zip(range(8, 25, 2), row, strict=True):
        checks = [Check(skill, roll) for roll in CHANCE_OF_ROLL]
        mean = sum(
            CHANCE_OF_ROLL[check.roll] * mean_progress(None, attribute + check.margin)
            for check in checks
            if check.success
        )
        assert mean == pytest.approx(printed, abs=0.051)


@pytest.mark.parametrize(
    ("level", "score", "mean"), [(10, 10, 1.482), (12, 12, 3.154), (16, 12, 5.738)]
)
def test_mean_progress_as_really_played(level, score, mean):
    assert played_mean(level, score) == pytest.approx(mean, abs=0.0005)


def test_four_goals_of_ten_cost_less_and_less():
    four = [Goal(name=name, points=10) for name in "abcd"]
    assert goals.goal_costs(four) == [10, Fraction(15, 2), 5, Fraction(5, 2)]
    assert goals.goal_marks(task(goals=four, points=25)) == [10, 18, 23, 25]


@pytest.mark.parametrize(
    "text",
    [
        "the fence: Marta buys\nthe word (20): heron",
        "Goals:\r\n\r\n1. the fence – Marta buys\r\n2) the word [20 TP] - heron\r\n",
        "the fence | Marta buys; the word (20 points): heron",
    ],
)
def test_goals_read_as_people_type_them(text):
    read = goals.with_goals(task(points=10), text).goals
    assert [(g.name, g.points, g.text) for g in read] == [
        ("the fence", 10, "Marta buys"),
        ("the word", 20, "heron"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "25: a pin\n50: the next",
        "MILESTONES\n\n- 50% — the next\n- 25 TP a pin",
        "25=a pin; 50 the next",
    ],
)
def test_milestones_read_as_people_type_them(text):
    read = goals.with_milestones(task(), text).milestones
    assert [(m.at, m.text) for m in read] == [(25, "a pin"), (50, "the next")]


def test_a_bad_milestone_names_its_line():
    with pytest.raises(Refusal, match="Line 2"):
        goals.with_milestones(task(), "25: a pin\nthe next")


@given(st.integers(0, 10_000))
def test_a_presets_total_varies_by_a_fifth_at_most(seed):
    assert 144 <= presets.varied(180, 20, ScriptedDice(seed)) <= 216


def under_way(size, **fields):
    return team.join(task(interval=60, **fields), *crew(*range(size))).but(rounds=1, elapsed=60)


def swap(job, old, new):
    return team.join(team.leave(job, *(f"c{n}" for n in old)), *crew(*new))


def test_a_running_total_outlasts_a_long_absence_and_a_handover():
    job = under_way(3)
    job = job.but(workers=tuple(worker.but(gross=7) for worker in job.workers))
    job = team.leave(team.leave(job, "c0").but(elapsed=10_000), "c1")
    for each in (job, shifts.lose_an_hour(job, [])):
        back = team.join(each, *crew(0, 1))
        assert [worker.gross for worker in back.workers] == [7, 7, 7]
        assert back.worker("c0").joined_at == 10_000


def test_exactly_a_third_of_the_crew_changes_for_free():
    assert not shifts.needs_handover(swap(under_way(12), range(4), range(20, 24)))
    assert shifts.needs_handover(swap(under_way(12), range(5), range(20, 25)))


def test_replacements_add_up_within_the_hour_and_no_longer():
    first = swap(under_way(12), range(3), range(20, 23))
    soon, later = first.but(elapsed=HOUR), first.but(elapsed=60 + HOUR)
    assert shifts.needs_handover(swap(soon, (3, 4), (23, 24)))
    assert not shifts.needs_handover(swap(later, (3, 4), (23, 24)))


def test_resting_growing_and_shrinking_are_no_change_of_crew():
    assert not shifts.needs_handover(swap(under_way(12), range(12), range(12)))
    assert not shifts.needs_handover(swap(under_way(12), (), range(20, 32)))
    assert not shifts.needs_handover(swap(under_way(12), range(8), ()))
    assert not shifts.needs_handover(swap(under_way(1), [0], [1]))


def test_an_hour_of_a_days_round_is_an_eighth_of_it():
    job = task(interval=DAY, elapsed=2 * DAY, progress=70)
    assert shifts.lose_an_hour(job, [(2 * DAY, 40), (DAY, 30)]).progress == 65


@given(st.integers(0, 10_000), st.integers(1, 8), st.integers(1, 30), st.sampled_from([None, -5]))
def test_progress_is_the_work_done_less_what_was_won_back(seed, size, count, lost_at):
    job = task(regeneration=Throw(1, 0), lost_at=lost_at, setbacks=SetbackPolicy.IGNORE)
    job = team.join(job, *crew(*range(size)))
    numbers = Level(name="Masonry", base=11), Level(name="ST", base=10)
    abilities = {w.character: team.ability(job, w, *numbers) for w in job.workers}
    order = rounds.Order("shift", list(abilities), rounds=count, ends_rounds=True)
    after, worked = rounds.play(job, order, abilities, None, ScriptedDice(seed))
    progress = 0
    for played in worked.rounds:
        progress += sum(roll.progress for roll in played.effort.rolls) - played.regeneration
        progress = max(progress, job.floor)
        assert played.progress == progress
    assert (after.status is Status.DONE) == (after.progress >= 100)
    assert after.status.is_over or after.rounds == count
