"""The odds of one worker's round, and what a forecast is asked and answers.

The forecast itself is in forecast.py, which needs NumPy and so never loads in the bot's process.
"""

from rules.checks import LOWEST_LEVEL, success_chance
from rules.dice import Throw
from rules.model import Frozen
from rules.spans import SECOND
from rules.tasks.tables import SETBACK, RoundTable, round_table
from rules.tasks.task import PROJECT_HOURS

NO_LEADER = 0  # as a Leadership level, it fails every round


class ForecastWorker(Frozen):
    """One worker, with every modifier already counted."""

    level: int | None  # None is plain labour, which needs no roll
    score: int  # the affecting attribute plus progress bonuses
    leads: bool = False
    hours: float = PROJECT_HOURS  # with fewer, they take part in that share of the rounds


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
    set_total: int | None = None  # the total that the GM set, if setbacks have added to it
    leader_hours: float = PROJECT_HOURS
    rounds_played: int = 0  # which decides whose turn is next, among those with fewer hours

    def table_of(self, hand: ForecastWorker) -> RoundTable:
        return round_table(hand.level, hand.score, len(self.hands) > 1)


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


def passing_chance(level: int) -> float:
    """The chance of a success, where a level too low to attempt always fails."""
    return success_chance(level) if level >= LOWEST_LEVEL else 0.0


def setback_chance(level: int | None, in_team: bool) -> float:
    """The chance that one roll brings a setback. In a team, a second roll can avert it."""
    return round_table(level, 0, in_team).chances[SETBACK]


def led_chance(question: ForecastQuestion) -> float:
    """The chance that a round's progress is not halved."""
    return 1.0 if question.leadership is None else passing_chance(question.leadership)


def progress_chances(level: int | None, score: int) -> dict[int, float]:
    """For each amount of progress, the chance that one worker makes it in a round."""
    return round_table(level, score, False).amounts()


def mean_progress(level: int | None, score: int) -> float:
    """One worker's mean progress a round, at an effective level (None for plain labour)."""
    return round_table(level, score, False).mean()
