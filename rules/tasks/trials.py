"""Thousands of games of a task at once, for when there are too many ways for it to go to sum them.

That is so when setbacks move the finish, or when some take part in only some of the rounds. The
dice are seeded: a question always gets the same answer.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from rules.tasks.odds import ForecastQuestion, ForecastWorker
from rules.tasks.rota import Rota
from rules.tasks.setbacks import GROWS_ONE_IN, mild_cost
from rules.tasks.spread import Spread
from rules.tasks.tables import SETBACK
from rules.tasks.task import MAX_POINTS
from rules.tasks.walk import MAX_ROUNDS, Position, Track

Numbers = NDArray[np.int64]

MOST_GAMES = 10_000
FEWEST_GAMES = 1_000  # for the largest crews, whose games differ least
_ROLLS_A_ROUND = 100_000
_MAX_EFFORT = 30_000_000  # counted in rolls, and not by the clock; about a second
_STEP_EFFORT = 4_000
_SHORTEST_LEAP = 8
_DEVIATIONS = 5  # a leap stops this many standard deviations short of either end
_TRAIL_POINTS = 500


class Trials:
    """Plays until every game has ended, or a limit is met. It answers as a `Walk` does."""

    def __init__(self, question: ForecastQuestion, rota: Rota, course: Track) -> None:
        self._question, self._course = question, course
        self._dice = np.random.default_rng(0)
        self._change = course.work.plus(course.regeneration.negated())
        self._deviation = np.sqrt(rota.variance + course.regeneration.deviation**2)
        self._led_chances = np.array([turn.led_chance for turn in rota.cycle])
        places: dict[ForecastWorker, list[int]] = defaultdict(list)
        for place, hand in enumerate(question.hands):
            places[hand].append(place)
        self._kinds = [_Alike(question, rota, *each) for each in places.items()]
        self._risks: dict[int, float] = defaultdict(float)  # in a round, of each cost
        for kind in self._kinds:
            self._risks[kind.cost] += kind.growths_a_round

        count = min(max(_ROLLS_A_ROUND // len(question.hands), FEWEST_GAMES), MOST_GAMES)
        self._progress = np.full(count, question.progress, dtype=np.int64)
        self._rounds = np.zeros(count, dtype=np.int64)
        self._grown = np.zeros(count, dtype=np.int64)
        self._finished = np.zeros(count, dtype=bool)
        self._lost = np.zeros(count, dtype=bool)
        self._play()

        going = self._rounds[~(self._finished | self._lost)]
        self.end = self._at(int(going.min() if len(going) else self._rounds.max()))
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
        course, turns = self._course, self._rounds[games] % len(self._led_chances)
        badly_led = self._dice.random(len(games)) >= self._led_chances[turns]
        work, growth = np.zeros((2, len(games), len(self._question.hands)), dtype=np.int64)
        for kind in self._kinds:
            work[:, kind.places], growth[:, kind.places] = kind.roll(turns, badly_led, self._dice)
        progress = self._progress[games, None] + work.cumsum(axis=1)
        grown = self._grown[games, None] + growth.cumsum(axis=1)
        finished = (progress >= self._total(grown)).any(axis=1)
        after = progress[:, -1] - _draw(course.regeneration, self._dice, len(games))
        self._finished[games] = finished
        self._lost[games] = ~finished & (after < course.lowest) & course.can_be_lost
        self._progress[games] = np.maximum(after, course.lowest)
        self._grown[games] = grown[:, -1]
        self._rounds[games] += 1

    def _safe_rounds(self, games: Numbers) -> Numbers:
        """How many rounds each game can go with no real chance of meeting either end."""
        course, change, progress = self._course, self._change, self._progress[games]
        below_total = self._total(self._grown[games]) - progress - course.work.most
        rounds = self._rounds_within(below_total, change.mean)
        if change.least < 0:
            rounds = np.minimum(rounds, self._rounds_within(progress - course.lowest, -change.mean))
        return np.minimum(rounds, MAX_ROUNDS - self._rounds[games])

    def _rounds_within(self, room: Numbers, drift: float) -> Numbers:
        """Solves drift × rounds + luck × √rounds = room."""
        room, luck = np.maximum(room, 0), _DEVIATIONS * self._deviation + 1e-9
        root = 2 * room / (luck + np.sqrt(luck**2 + 4 * max(drift, 0) * room))
        return np.asarray(root**2, dtype=np.int64)

    def _leap(self, games: Numbers, rounds: Numbers) -> None:
        """Many rounds at once. The sum of so many follows a bell curve."""
        gain = self._dice.normal(rounds * self._change.mean, np.sqrt(rounds) * self._deviation)
        self._progress[games] += np.rint(gain).astype(np.int64)
        for cost, risk in self._risks.items():
            self._grown[games] += cost * self._dice.poisson(rounds * risk)
        self._rounds[games] += rounds

    def _total(self, grown: Numbers) -> Numbers:
        return np.minimum(self._course.total + grown, max(self._course.total, MAX_POINTS))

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


class _Alike:
    """Workers who have the same numbers and hours, and their places in the team."""

    def __init__(
        self, question: ForecastQuestion, rota: Rota, hand: ForecastWorker, places: list[int]
    ) -> None:
        self.places, table = places, question.table_of(hand)
        set_total = question.set_total or question.progress + question.points_left
        self.cost = mild_cost(table, set_total) if question.mild_setbacks else 0
        self._is_present = np.array([hand.hours in turn.present for turn in rota.cycle])
        # The table, and before it a place for the setbacks that add to the total.
        grows, chances = table.chances[SETBACK] / GROWS_ONE_IN, np.array([0, *table.chances])
        chances[[0, 1 + SETBACK]] += grows, -grows
        self._results = Spread(0, chances)
        halved = table.progress if hand.leads else table.halved
        self._progress = np.array([(0, *table.progress), (0, *halved)])
        self.growths_a_round = grows * len(places) * float(self._is_present.mean())

    def roll(
        self, turns: Numbers, badly_led: NDArray[np.bool_], dice: np.random.Generator
    ) -> tuple[Numbers, Numbers]:
        """What each makes in each game, and what each adds to the total."""
        results = _draw(self._results, dice, len(turns), len(self.places))
        is_present = self._is_present[turns, None]
        made = self._progress[badly_led[:, None].astype(int), results]
        return made * is_present, self.cost * ((results == 0) & is_present)


def _draw(spread: Spread, dice: np.random.Generator, *shape: int) -> Numbers:
    limits = spread.chances.cumsum()[:-1]
    return spread.least + limits.searchsorted(dice.random(shape), side="right")
