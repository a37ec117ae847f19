from collections import defaultdict
from itertools import product
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cogs.tasks.gm_views import outlook
from rules.dice import Throw
from rules.errors import Refusal
from rules.spans import DAY, HOUR, MINUTE
from rules.tasks.forecast import forecast
from rules.tasks.odds import (
    NO_LEADER,
    ForecastQuestion,
    ForecastWorker,
    mean_progress,
    progress_chances,
)
from rules.tasks.spread import Spread
from rules.tasks.walk import Position, Track, Walk

DIGGER = ForecastWorker(level=None, score=13)  # 1d a round
ANT = ForecastWorker(level=None, score=1)  # always 1 a round


def ask(points, *hands, **more):
    return forecast(ForecastQuestion(hands=hands, points_left=points, **more))


@pytest.mark.parametrize(
    ("level", "score", "mean"), [(10, 10, 1.482), (12, 12, 3.154), (16, 12, 5.738), (2, 12, 0)]
)
def test_mean_progress_counts_criticals_as_really_played(level, score, mean):
    assert mean_progress(level, score) == pytest.approx(mean, abs=0.0005)


@pytest.mark.parametrize(("level", "rounds", "setback"), [(12, 57.78, 0.65), (10, 122.47, 0.89)])
def test_a_lock_of_180_points_takes_as_long_as_the_rules_say(level, rounds, setback):
    lock = ask(180, ForecastWorker(level=level, score=level))
    assert lock.mean_rounds == pytest.approx(rounds, abs=0.005)
    assert lock.setback_chance == pytest.approx(setback, abs=0.005)
    assert lock.quick_rounds < lock.median_rounds < lock.slow_rounds
    assert not lock.may_never_finish


def test_a_median_is_the_first_round_by_which_half_the_games_are_done():
    assert ask(4, DIGGER, deadline=1).deadline_chance == 0.5
    assert ask(4, DIGGER).median_rounds == 1
    assert ask(5, DIGGER).median_rounds == 2
    assert ask(7, DIGGER, deadline=2).deadline_chance == pytest.approx(21 / 36)


def test_completion_is_tested_before_regeneration():
    assert ask(1, ANT, regeneration=Throw(0, 50)).mean_rounds == 1


def test_regeneration_stops_at_no_progress():
    # Each round starts from 0 again, so only a 6 finishes.
    assert ask(6, DIGGER, regeneration=Throw(0, 50)).mean_rounds == pytest.approx(6)
    assert ask(1, DIGGER, progress=5, regeneration=Throw(0, 50)).mean_rounds == 1


def test_a_task_is_lost_when_progress_falls_to_the_losing_point():
    canoe = ask(6, DIGGER, regeneration=Throw(0, 10), lost_at=-5)
    assert canoe.finish_chance == pytest.approx(1 / 6, abs=1e-6)
    assert canoe.loss_chance == pytest.approx(5 / 6, abs=1e-6)
    assert (canoe.mean_rounds, canoe.may_never_finish) == (pytest.approx(1), True)
    assert "Median time, if not lost: 1 s." in outlook.summary(canoe)
    assert "Lost: 83%." in outlook.summary(canoe)


def test_a_failed_leader_halves_everyone_else_rounding_up():
    crew = (DIGGER.but(leads=True), *[DIGGER] * 5)
    assert ask(99, *crew, leadership=NO_LEADER).mean_progress == pytest.approx(3.5 + 5 * 2)
    assert ask(99, *crew, leadership=10).mean_progress == pytest.approx(3.5 + 5 * 2.75)
    assert ask(99, *crew).mean_progress == pytest.approx(21)


def test_one_leadership_roll_serves_the_whole_crew():
    each = list(product(range(1, 7), repeat=3))
    whole = sum(sum(rolls) >= 8 for rolls in each) / 216
    halved = sum(sum(ceil(roll / 2) for roll in rolls) >= 8 for rolls in each) / 216
    wall = ask(8, *[DIGGER] * 3, leadership=10, deadline=1)
    assert wall.deadline_chance == pytest.approx((whole + halved) / 2, abs=1e-6)


def test_in_a_team_a_critical_failure_must_fail_again_to_be_a_setback():
    mason = ForecastWorker(level=10, score=10)
    assert ask(1, mason, ANT).setback_chance == pytest.approx(4 / 216 * 0.5, abs=1e-6)


def test_nobody_rolls_after_the_worker_who_finishes():
    assert ask(1, ANT, ForecastWorker(level=10, score=10)).setback_chance == 0


def test_a_task_that_ignores_setbacks_has_none():
    lock = ask(180, ForecastWorker(level=12, score=12), has_setbacks=False)
    assert lock.setback_chance == 0
    assert "setback" not in outlook.summary(lock)


def test_a_level_under_three_always_fails_quietly():
    stuck = ask(10, ForecastWorker(level=2, score=20), deadline=5)
    assert (stuck.mean_rounds, stuck.setback_chance, stuck.deadline_chance) == (None, 0, 0)
    assert outlook.summary(stuck).startswith("It will never finish")


def test_a_task_that_outpaces_its_workers_may_never_finish():
    hopeless = ask(180, ForecastWorker(level=10, score=10), regeneration=Throw(1, 0))
    assert (hopeless.may_never_finish, hopeless.median_rounds) == (True, None)
    assert "wins back 3.5 a round on average, and the work adds 1.48" in outlook.summary(hopeless)
    assert not ask(3, ForecastWorker(level=10, score=10), regeneration=Throw(1, 0)).may_never_finish


def test_a_task_that_is_nearly_done_may_still_slip_away_for_good():
    slipping = ask(1, ForecastWorker(level=14, score=12), progress=179, regeneration=Throw(0, 20))
    assert (slipping.median_rounds, slipping.may_never_finish) == (1, True)
    assert "Finished: 91%." in outlook.summary(slipping)


def test_a_forecast_too_long_to_finish_says_how_far_it_looked(monkeypatch):
    monkeypatch.setattr("rules.tasks.walk.MAX_EFFORT", 50_000)
    cut = ask(180, ForecastWorker(level=12, score=12), deadline=60)
    assert (cut.mean_rounds, cut.deadline_chance, cut.may_never_finish) == (None, None, False)
    assert f"the first {cut.horizon} rounds" in outlook.summary(cut)
    assert "Rough time, at the mean pace: 57 s." in outlook.summary(cut)


def test_a_million_points_take_the_time_that_the_mean_pace_gives():
    vast = ask(1_000_000, ForecastWorker(level=12, score=12))
    assert vast.mean_rounds == pytest.approx(1_000_000 / mean_progress(12, 12), abs=1)


@pytest.mark.parametrize(
    ("level", "leak", "lowest", "total"),
    [(10, 1, 0, 1500), (9, 1, -30, 150), (9, 1, -20, 1100), (5, 0, 0, 600), (12, 2, -5, 4000)],
)
def test_long_strides_give_the_same_answer_as_playing_every_round(level, leak, lowest, total):
    work = Spread.of(progress_chances(level, 10 if level < 12 else 14))
    course = Track(work, Spread.of({leak: 1}), lowest, total, can_be_lost=lowest < 0)
    walk = Walk(course, 0)
    assert len(walk.trail) < walk.end.rounds / 2

    at, median = Position(Spread.of({0: 1})), None
    while at.going.chance > 1e-10:
        at = course.play_round(at)
        if not median and at.finished >= walk.end.finished / 2:
            median = at
    found = walk.first(lambda at: at.finished >= walk.end.finished / 2)
    assert (found.rounds, found.finished) == (median.rounds, pytest.approx(median.finished))
    assert walk.end[2:] == pytest.approx(at[2:], rel=1e-6, abs=1e-8)


@given(
    level=st.none() | st.integers(2, 18),
    score=st.integers(1, 30),
    points=st.integers(1, 30),
    progress=st.integers(0, 8),
    leak=st.integers(0, 4),
    lost_at=st.none() | st.integers(-8, -1),
    deadline=st.integers(1, 8),
)
def test_the_chance_by_a_deadline_is_the_sum_over_every_way_to_play(
    level, score, points, progress, leak, lost_at, deadline
):
    going, done = {progress: 1.0}, 0.0
    for _ in range(deadline):
        after = defaultdict(float)
        for (had, p), (made, q) in product(going.items(), progress_chances(level, score).items()):
            if had + made >= progress + points:
                done += p * q
            elif lost_at is None:
                after[max(had + made - leak, 0)] += p * q
            elif had + made - leak > lost_at:
                after[had + made - leak] += p * q
        going = after
    terms = {"progress": progress, "regeneration": Throw(0, leak), "lost_at": lost_at}
    answer = ask(points, ForecastWorker(level=level, score=score), deadline=deadline, **terms)
    assert answer.deadline_chance == pytest.approx(done, abs=1e-6)
    assert outlook.summary(answer)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hands": (ANT,) * 201}, "1 to 200 workers"),
        ({"hands": ()}, "1 to 200 workers"),
        ({"points_left": 10**9}, "points left"),
        ({"hands": (ForecastWorker(level=12, score=10**6),)}, "1,000 or less"),
        ({"lost_at": 0}, "losing point must be below"),
        ({"progress": -1}, "below 0"),
        ({"deadline": 0}, "Give a later one"),
    ],
)
def test_a_question_past_the_limits_is_refused(change, message):
    with pytest.raises(Refusal, match=message):
        forecast(ForecastQuestion(hands=(ANT,), points_left=10).but(**change))


@pytest.mark.parametrize(
    ("rounds", "interval", "text"),
    [
        (57.78, 1, "57.8 s"),
        (122.47, 1, "2 min 2 s"),
        (2.54, 10 * MINUTE, "25 min"),
        (89.9, HOUR, "90 h"),
        (96.25, DAY, "96.2 days"),
        (1, DAY, "1 day"),
    ],
)
def test_rounds_read_as_game_time(rounds, interval, text):
    assert outlook.time_text(rounds, interval) == text
