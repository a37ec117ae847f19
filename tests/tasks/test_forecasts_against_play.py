"""Forecasts, held against the real rules played many times with seeded dice."""

from math import sqrt
from statistics import fmean, stdev

import pytest

from rules.checks import Level
from rules.dice import Throw
from rules.tasks import rounds, team
from rules.tasks.asking import question_for
from rules.tasks.forecast import forecast
from rules.tasks.rounds import Order
from rules.tasks.task import MAX_ROUNDS, SetbackPolicy, Status, Task, TaskModifier, Worker
from tests.dice import ScriptedDice

GAMES = 1500
STANDARD_ERRORS = 3.5

SCENES = {
    "a lone worker": ([(12, 12)], None, {"points": 40}),
    "a crew whose leader works": (
        [(13, 14), *[(9, 11)] * 4, *[(6, 16)] * 3],
        11,
        {"points": 55, "leader": "0"},
    ),
    "a crew with no leader": ([(8, 13)] * 6, None, {"points": 14}),
    "a leak that can sink the boat": (
        [(11, 12), (10, 11)],
        None,
        {"points": 12, "regeneration": Throw(1, 1), "lost_at": -9},
    ),
    "mild setbacks for a lone novice": ([(7, 16)], None, {"points": 6, "setbacks": "mild"}),
    "a blind task, whose setbacks are mild": (
        [(13, 14), *[(6, 17)] * 7],
        11,
        {"points": 30, "leader": "0", "visibility": "blind"},
    ),
    "mild setbacks in a boat that can sink": (
        [(6, 20), (7, 20)],
        None,
        {"points": 12, "regeneration": Throw(1, -1), "lost_at": -9, "setbacks": "mild"},
    ),
    "a leak that stops at no progress, under a hidden modifier": (
        [(14, 12)],
        None,
        {
            "points": 12,
            "progress": 3,
            "regeneration": Throw(1, -2),
            "modifiers": (TaskModifier(name="curse", value=-3, hidden=True),),
        },
    ),
}


def assert_near(chance, happened):
    error = sqrt(chance * (1 - chance) / len(happened))
    assert fmean(happened) == pytest.approx(chance, abs=STANDARD_ERRORS * error + 1e-6)


def set_up(numbers, leader_skill, settings):
    workers = [Worker(character=str(n), name=str(n), standing=True) for n in range(len(numbers))]
    task = Task(
        key="k", name="job", skill="Masonry", attribute="ST", channel_id=1, workers=workers,
        **settings,
    )  # fmt: skip
    abilities = {
        worker.character: team.ability(
            task, worker, Level(name="Masonry", base=skill), Level(name="ST", base=attribute)
        )
        for worker, (skill, attribute) in zip(workers, numbers, strict=True)
    }
    leadership = leader_skill and team.leadership(task, Level(name="L", base=leader_skill), 0)
    return task, abilities, leadership


@pytest.mark.parametrize("scene", SCENES)
def test_a_forecast_agrees_with_the_rules_played_many_times(scene):
    task, abilities, leadership = set_up(*SCENES[scene])
    question = question_for(task, abilities, leadership)
    told = forecast(question)

    # With setbacks ignored a critical failure changes nothing, but is still in the report.
    if not question.mild_setbacks:
        task = task.but(setbacks=SetbackPolicy.IGNORE)
    dice = ScriptedDice(scene)
    shift = Order("shift", list(abilities), rounds=MAX_ROUNDS, ends_rounds=True)
    games = [rounds.play(task, shift, abilities, leadership, dice) for _ in range(GAMES)]
    ends = [end for end, _ in games]
    times = [end.rounds for end in ends if end.status is Status.DONE]
    rolls = [[r.outcome for played in w.rounds for r in played.effort.rolls] for _, w in games]

    error = stdev(times) / sqrt(len(times))
    assert fmean(times) == pytest.approx(told.mean_rounds, abs=STANDARD_ERRORS * error)
    assert_near(told.loss_chance, [end.status is Status.LOST for end in ends])
    assert_near(told.setback_chance, ["critical failure" in outcomes for outcomes in rolls])
    for share, by in ((0.1, told.quick_rounds), (0.5, told.median_rounds), (0.9, told.slow_rounds)):
        assert sorted(times)[int(share * len(times))] == pytest.approx(by, abs=1, rel=0.1)
        in_time = [end.status is Status.DONE and end.rounds <= by for end in ends]
        assert_near(forecast(question.but(deadline=by)).deadline_chance, in_time)


@pytest.mark.parametrize(
    ("numbers", "leader_skill", "settings"),
    [
        ([(14, 12), *[(12, 11)] * 12], 14, {"points": 1_300, "leader": "0"}),
        ([(12, 12)], None, {"points": 300, "regeneration": Throw(0, 1)}),
    ],
)
def test_eight_in_ten_long_games_with_mild_setbacks_end_in_the_range(
    numbers, leader_skill, settings
):
    task, abilities, leadership = set_up(numbers, leader_skill, settings | {"setbacks": "mild"})
    told = forecast(question_for(task, abilities, leadership))
    shift = Order("shift", list(abilities), rounds=MAX_ROUNDS, ends_rounds=True)
    dice = ScriptedDice("long")
    times = [rounds.play(task, shift, abilities, leadership, dice)[0].rounds for _ in range(150)]
    for by in (told.quick_rounds, told.median_rounds, told.slow_rounds):
        chance = forecast(told.question.but(deadline=by)).deadline_chance
        assert_near(chance, [time <= by for time in times])
    assert fmean(told.quick_rounds <= time <= told.slow_rounds for time in times) > 0.72
