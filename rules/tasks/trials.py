"""Thousands of games of a task at once, for when setbacks add to its total.

Each setback moves the finish, and makes time for more of them, so there are too many ways for such
a task to go to sum them all. The dice are seeded: a question always gets the same answer.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from rules.tasks.odds import (
    ForecastQuestion,
    ForecastWorker,
    growth_chance,
    led_chance,
    progress_chances,
)
from rules.tasks.setbacks import grown
from rules.tasks.spread import Spread
from rules.tasks.walk import MAX_ROUNDS, Position, Track

Numbers = NDArray[np.int64]

MOST_GAMES = 10_000
FEWEST_GAMES = 1_000  # for the largest crews, whose games differ least
RUNAWAY = 10  # a total that grows to this many times its size has run away
_ROLLS_A_ROUND = 100_000
_MAX_EFFORT = 30_000_000  # counted in rolls, and not by the clock; about a second
_STEP_EFFORT = 4_000
_SHORTEST_LEAP = 8
_DEVIATIONS = 5  # a leap stops this many standard deviations short of either end
_TRAIL_POINTS = 500
_GROWS = -1  # among a worker's amounts of progress, a setback that adds to the total


class Trials:
    """Plays until every game has ended, or a limit is met. It answers as a `Walk` does."""

    def __init__(self, question: ForecastQuestion, course: Track) -> None:
        self._question, self._course = question, course
        self._dice = np.random.default_rng(0)
        self._totals = _totals_from(course.total)
        self._change = course.work.plus(course.regeneration.negated())
        in_team = len(question.hands) > 1
        self._growth_chances = [growth_chance(hand.level, in_team) for hand in question.hands]
        self._places: dict[ForecastWorker, list[int]] = defaultdict(list)
        for place, hand in enumerate(question.hands):
            self._places[hand].append(place)
        self._rolls = {hand: _roll_of(hand, in_team) for hand in self._places}

        count = min(max(_ROLLS_A_ROUND // len(question.hands), FEWEST_GAMES), MOST_GAMES)
        self._progress = np.full(count, question.progress, dtype=np.int64)
        self._rounds = np.zeros(count, dtype=np.int64)
        self._growths = np.zeros(count, dtype=np.int64)
        self._finished = np.zeros(count, dtype=bool)
        self._lost = np.zeros(count, dtype=bool)
        self._play()

        going = self._rounds[~(self._finished | self._lost)]
        self.end = self._at(int(going.min() if len(going) else self._rounds.max()))
        self.runaway_chance = float(np.mean(self._total(self._growths) >= RUNAWAY * course.total))
        self.trail = [(at.rounds, at.finished, at.lost) for at in map(self._at, self._landmarks())]

    def first(self, reached: Callable[[Position], bool]) -> Position | None:
        """The earliest round at which something is true that then stays true."""
        if not reached(self.end):
            return None
        played = range(self.end.rounds + 1)
        return self._at(bisect_left(played, True, key=lambda rounds: reached(self._at(rounds))))

    def _play(self) -> None:
        going, effort = np.arange(len(self._rounds)), 0
        while len(going) and effort < _MAX_EFFORT:
            leaps = self._safe_rounds(going)
            is_far = leaps >= _SHORTEST_LEAP
            self._leap(going[is_far], leaps[is_far])
            self._play_round(near := going[~is_far])
            effort += _STEP_EFFORT + 3 * len(going) + len(near) * len(self._question.hands)
            is_over = self._finished[going] | self._lost[going]
            going = going[~is_over & (self._rounds[going] < MAX_ROUNDS)]

    def _play_round(self, games: Numbers) -> None:
        """Workers roll in turn, so a setback counts only if it comes before the finishing roll."""
        course, hands = self._course, self._question.hands
        rolled = np.empty((len(games), len(hands)), dtype=np.int64)
        for hand, places in self._places.items():
            rolled[:, places] = self._draw(self._rolls[hand], len(games), len(places))
        badly_led = self._dice.random((len(games), 1)) >= led_chance(self._question)
        is_halved = badly_led & np.array([not hand.leads for hand in hands])
        work = np.where(is_halved, (rolled + 1) // 2, np.maximum(rolled, 0))
        progress = self._progress[games, None] + work.cumsum(axis=1)
        growths = self._growths[games, None] + (rolled == _GROWS).cumsum(axis=1)
        finished = (progress >= self._total(growths)).any(axis=1)
        after = progress[:, -1] - self._draw(course.regeneration, len(games))
        self._finished[games] = finished
        self._lost[games] = ~finished & (after < course.lowest) & course.can_be_lost
        self._progress[games] = np.maximum(after, course.lowest)
        self._growths[games] = growths[:, -1]
        self._rounds[games] += 1

    def _safe_rounds(self, games: Numbers) -> Numbers:
        """How many rounds each game can go with no real chance of meeting either end."""
        course, change, progress = self._course, self._change, self._progress[games]
        below_total = self._total(self._growths[games]) - progress - course.work.most
        rounds = self._rounds_within(below_total, change.mean)
        if change.least < 0:
            rounds = np.minimum(rounds, self._rounds_within(progress - course.lowest, -change.mean))
        return np.minimum(rounds, MAX_ROUNDS - self._rounds[games])

    def _rounds_within(self, room: Numbers, drift: float) -> Numbers:
        """Solves drift × rounds + luck × √rounds = room."""
        room, luck = np.maximum(room, 0), _DEVIATIONS * self._change.deviation
        root = 2 * room / (luck + np.sqrt(luck**2 + 4 * max(drift, 0) * room))
        return np.asarray(root**2, dtype=np.int64)

    def _leap(self, games: Numbers, rounds: Numbers) -> None:
        """Many rounds at once. The sum of so many follows a bell curve."""
        change, chances = self._change, self._growth_chances
        gain = self._dice.normal(rounds * change.mean, np.sqrt(rounds) * change.deviation)
        self._progress[games] += np.rint(gain).astype(np.int64)
        self._growths[games] += self._dice.binomial(rounds * len(chances), np.mean(chances))
        self._rounds[games] += rounds

    def _draw(self, spread: Spread, *shape: int) -> Numbers:
        limits = spread.chances.cumsum()[:-1]
        return spread.least + limits.searchsorted(self._dice.random(shape), side="right")

    def _total(self, growths: Numbers) -> Numbers:
        return self._totals.take(growths, mode="clip")

    def _at(self, rounds: int) -> Position:
        by_then = self._rounds <= rounds
        finished, lost = by_then & self._finished, by_then & self._lost
        return Position(
            going=Spread(0, np.array([np.mean(~(finished | lost))])),
            rounds=rounds,
            finished=float(finished.mean()),
            lost=float(lost.mean()),
            finish_rounds=float(np.mean(self._rounds * finished)),
        )

    def _landmarks(self) -> list[int]:
        """The rounds by which each further small share of the games has ended, and those before."""
        shares = np.linspace(0, 1, _TRAIL_POINTS)
        ends = np.minimum(np.quantile(self._rounds, shares, method="lower"), self.end.rounds)
        return sorted({0, *ends.tolist(), *np.maximum(ends - 1, 0).tolist()})


def _totals_from(total: int) -> Numbers:
    """The total after no setback, after one, after two... until it can grow no more."""
    totals = [total]
    while grown(totals[-1]) > totals[-1]:
        totals.append(grown(totals[-1]))
    return np.array(totals, dtype=np.int64)


def _roll_of(hand: ForecastWorker, in_team: bool) -> Spread:
    chances, grows = progress_chances(hand.level, hand.score), growth_chance(hand.level, in_team)
    return Spread.of(chances | {_GROWS: grows, 0: chances.get(0, 0) - grows})
