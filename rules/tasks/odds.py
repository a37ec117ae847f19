"""The odds of one worker's round, and what a forecast is asked and answers.

The forecast itself is in forecast.py, which needs NumPy and so never loads in the bot's process.
"""

from collections import defaultdict
from functools import lru_cache

from rules.checks import CHANCE_OF_ROLL, LOWEST_LEVEL, Check, success_chance
from rules.dice import Throw, thrust, ways_to_roll
from rules.model import Frozen
from rules.spans import SECOND

NO_LEADER = 0  # as a Leadership level, it fails every round


class ForecastWorker(Frozen):
    """One worker, with every modifier already counted."""

    level: int | None  # None is plain labour, which needs no roll
    score: int  # the affecting attribute plus progress bonuses
    leads: bool = False


class ForecastQuestion(Frozen):
    hands: tuple[ForecastWorker, ...]
    points_left: int
    progress: int = 0
    leadership: int | None = None  # None when the team is small enough to need no roll
    regeneration: Throw | None = None
    lost_at: int | None = None
    has_setbacks: bool = True
    deadline: int | None = None  # in rounds from now
    interval: int = SECOND
    mild_setbacks: bool = False  # the bot picks them, and half add to the total


class Moment(Frozen):
    """The chances that the task has ended, each way, by the end of a round."""

    rounds: int
    finished: float
    lost: float


class Forecast(Frozen):
    """Times are in rounds from now, and leave out the games in which the task is lost.

    A time is None if it never comes, or if it lies beyond `horizon`.
    """

    question: ForecastQuestion
    mean_progress: float
    mean_regeneration: float
    mean_rounds: float | None
    median_rounds: int | None
    quick_rounds: int | None  # one game in ten is done by then
    slow_rounds: int | None  # nine in ten are
    finish_chance: float
    loss_chance: float
    setback_chance: float
    deadline_chance: float | None
    may_never_finish: bool
    horizon: int | None  # if some games were still going, the round at which the sums stopped
    curve: tuple[Moment, ...]
    runaway_chance: float = 0.0  # that mild setbacks grow the total to ten times its size


def passing_chance(level: int) -> float:
    """The chance of a success, where a level too low to attempt always fails."""
    return success_chance(level) if level >= LOWEST_LEVEL else 0.0


def setback_chance(level: int | None, in_team: bool) -> float:
    """The chance that one roll brings a setback. In a team, a second roll can avert it."""
    if level is None or level < LOWEST_LEVEL:
        return 0.0
    critical = sum(p for roll, p in CHANCE_OF_ROLL.items() if Check(level, roll).critical_failure)
    return critical * (1 - success_chance(level)) if in_team else critical


def growth_chance(level: int | None, in_team: bool) -> float:
    """The chance that one roll adds to the total, where setbacks are mild."""
    return setback_chance(level, in_team) / 2


def led_chance(question: ForecastQuestion) -> float:
    """The chance that a round's progress is not halved."""
    return 1.0 if question.leadership is None else passing_chance(question.leadership)


@lru_cache(maxsize=32)
def throw_chances(throw: Throw, at_least: int) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for total, ways in _ways_to_roll(throw.dice).items():
        chances[max(total + throw.adds, at_least)] += ways / 6**throw.dice
    return dict(chances)


_ways_to_roll = lru_cache(maxsize=32)(ways_to_roll)


def progress_chances(level: int | None, score: int) -> dict[int, float]:
    """For each amount of progress, the chance that one worker makes it in a round."""
    if level is None:
        return dict(throw_chances(thrust(score), at_least=1))
    chances: dict[int, float] = defaultdict(float)
    for roll, chance in CHANCE_OF_ROLL.items():
        check = Check(level, roll)
        throw = thrust(score + check.margin)
        if level < LOWEST_LEVEL or not check.success:
            chances[0] += chance
        elif check.critical_success:
            chances[max(throw.most, 1)] += chance
        else:
            for progress, share in throw_chances(throw, at_least=1).items():
                chances[progress] += chance * share
    return dict(chances)


def mean_progress(level: int | None, score: int) -> float:
    """One worker's mean progress a round, at an effective level (None for plain labour)."""
    return sum(progress * chance for progress, chance in progress_chances(level, score).items())
