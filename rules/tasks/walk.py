"""Follows every way that a task can go at once, as the chance of each amount of progress.

`Track.play_round` is the rule. The rest makes long tasks quick, by playing 2, 4, 8... rounds in
one stride with the same result.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from rules.tasks.spread import NEVER, Chances, Spread, either

MAX_ROUNDS = 1_000_000_000
SETTLED = 1e-10
# Effort is counted in amounts of progress handled, not by the clock, so that a question always
# gets the same answer. This much takes about a second.
MAX_EFFORT = 25_000_000
_STRIDE_EFFORT = 2_000
_TABLE_EFFORT = 5_000
_LONG_TASK = 20_000  # rounds; from here, with regeneration, a larger table repays its memory
_KEEP_EVERY = 16


class Position(NamedTuple):
    """All games after some rounds: the progress of those still going, and how the rest ended."""

    going: Spread
    rounds: int = 0
    finished: float = 0.0
    lost: float = 0.0
    finish_rounds: float = 0.0  # each finishing round times its chance, summed


@dataclass(frozen=True)
class Track:
    """Progress runs from `lowest` until it reaches `total`."""

    work: Spread
    regeneration: Spread
    lowest: int
    total: int
    can_be_lost: bool
    finishing_work: Spread | None = None  # if not all of a round's work counts towards a finish

    def play_round(self, at: Position) -> Position:
        going, done = at.going.plus(self.work).split(self.total)
        if self.finishing_work and at.going.most + self.finishing_work.most >= self.total:
            _, done = at.going.plus(self.finishing_work).split(self.total)
        sunk, going = going.plus(self.regeneration.negated()).split(self.lowest)
        if len(sunk.chances) and not self.can_be_lost:
            sunk, going = NEVER, either(going, Spread(self.lowest, np.array([sunk.chance])))
        rounds, finished = at.rounds + 1, done.chance
        return Position(
            going,
            rounds,
            at.finished + finished,
            at.lost + sunk.chance,
            at.finish_rounds + rounds * finished,
        )


class _OpenStride(NamedTuple):
    """What some rounds do to games that are far from both ends of the course."""

    change: Spread
    dip: int  # the furthest that progress falls on the way, as a number up to 0
    peak: int

    def doubled(self) -> "_OpenStride":
        change, dip, peak = self
        return _OpenStride(
            change.plus(change), dip + min(change.least, 0), peak + max(change.most, 0)
        )


class _Table(NamedTuple):
    """What some rounds do to a game, with a row for each amount of progress that it starts on."""

    rounds: int
    moves: Chances
    endings: Chances  # columns: finished, lost, finish_rounds

    @classmethod
    def for_one_round(cls, course: Track) -> "_Table":
        size = course.total
        moves, endings = np.zeros((size, size)), np.zeros((size, 3))
        for start in range(size):
            after = course.play_round(Position(Spread(start, np.ones(1))))
            moves[start, after.going.least : after.going.most + 1] = after.going.chances
            endings[start] = after.finished, after.lost, after.finish_rounds
        return cls(1, moves, endings)

    def doubled(self) -> "_Table":
        later = self.moves @ self.endings
        later[:, 2] += self.rounds * later[:, 0]
        moves = self.moves @ self.moves
        moves[moves < 1e-100] = 0  # processors are very slow with the tiniest numbers
        return _Table(2 * self.rounds, moves, self.endings + later)

    def play(self, going: Spread, origin: int) -> tuple[Spread, Chances]:
        """Move games on, with the table's first row standing for the progress `origin`."""
        if not len(going.chances):
            return NEVER, np.zeros(3)
        rows = slice(going.least - origin, going.most - origin + 1)
        return Spread(origin, going.chances @ self.moves[rows]), going.chances @ self.endings[rows]


class Walk:
    """Plays a course until every game has ended, or the limit of rounds or of effort is met."""

    def __init__(self, course: Track, progress: int) -> None:
        self._course = course
        change = course.work.plus(course.regeneration.negated())
        self._open = [_OpenStride(change, min(change.least, 0), course.work.most)]
        self._tables: list[_Table] = []
        length = course.total - course.lowest
        is_long = course.regeneration.most > 0 and length > _LONG_TASK * abs(change.mean)
        self._table_size = min(length, 768 if is_long else 512)
        self._tables_ran_out = False
        self._effort = 0

        at = Position(Spread(progress, np.ones(1)))
        self._kept = [at]
        self.trail = [(0, 0.0, 0.0)]  # rounds, finished and lost, after each stride
        while at.going.chance > SETTLED and at.rounds < MAX_ROUNDS and self._effort < MAX_EFFORT:
            at = self._stride(at, MAX_ROUNDS - at.rounds)
            self.trail.append((at.rounds, at.finished, at.lost))
            if len(self.trail) % _KEEP_EVERY == 0:
                self._kept.append(at)
        self.end = at

    def first(self, reached: Callable[[Position], bool]) -> Position | None:
        """The earliest round at which something is true that then stays true."""
        if not reached(self.end):
            return None
        at = self._kept[max(bisect_left(self._kept, True, key=reached) - 1, 0)]
        longest = MAX_ROUNDS
        while at.rounds < self.end.rounds:
            after = self._stride(at, min(longest, self.end.rounds - at.rounds))
            if not reached(after):
                at = after
            elif after.rounds == at.rounds + 1:
                return after
            else:
                longest = (after.rounds - at.rounds) // 2
        return self.end

    def _stride(self, at: Position, longest: int) -> Position:
        self._effort += _STRIDE_EFFORT + len(at.going.chances) + len(self._open[0].change.chances)
        most = longest.bit_length() - 1
        in_the_open = self._open_doublings(at.going, most)
        # Where games end, a stride is at most 1/64 of the time so far, to keep the curve smooth.
        by_table = self._table_doublings(min(most, at.rounds.bit_length() - 7))
        if by_table > in_the_open:
            return self._play_table(at, by_table)
        if in_the_open:
            going = at.going.plus(self._open[in_the_open].change)
            return at._replace(going=going, rounds=at.rounds + 2**in_the_open)
        return self._course.play_round(at)

    def _open_stride(self, doublings: int) -> _OpenStride:
        while len(self._open) <= doublings:
            self._open.append(self._open[-1].doubled())
        return self._open[doublings]

    def _open_doublings(self, going: Spread, most: int) -> int:
        """How often the stride can double with no game meeting either end of the course."""
        for doublings in range(most + 1):
            _, dip, peak = self._open_stride(doublings)
            if going.least + dip < self._course.lowest or going.most + peak >= self._course.total:
                return max(doublings - 1, 0)
        return most

    def _table_doublings(self, most: int) -> int:
        """A short course fits in a table whole. A long one is tabled with its middle cut out,
        which holds for as long as a game that starts in the middle meets neither end."""
        if most < 2:
            return 0
        size = self._table_size
        is_cut = size < self._course.total - self._course.lowest
        while len(self._tables) <= most and not self._tables_ran_out:
            if self._tables:
                table = self._tables[-1].doubled()
            else:
                table = _Table.for_one_round(replace(self._course, lowest=0, total=size))
            if is_cut and not self._middle_is_open(table):
                self._tables_ran_out = True
            else:
                self._tables.append(table)
        return min(most, len(self._tables) - 1)

    def _middle_is_open(self, table: _Table) -> bool:
        middle = self._table_size // 2
        change = self._open_stride(len(self._tables)).change
        difference = either(Spread(-middle, table.moves[middle]), change.times(-1))
        return bool(np.abs(difference.chances).sum() < SETTLED)

    def _play_table(self, at: Position, doublings: int) -> Position:
        self._effort += _TABLE_EFFORT
        table, course, size = self._tables[doublings], self._course, self._table_size
        low, rest = at.going.split(course.lowest + size // 2)
        middle, high = rest.split(course.total - size + size // 2)
        low, low_endings = table.play(low, course.lowest)
        high, high_endings = table.play(high, course.total - size)
        if len(middle.chances):
            middle = middle.plus(Spread(-(size // 2), table.moves[size // 2]).trimmed())
        finished, lost, finish_rounds = map(float, low_endings + high_endings)
        return Position(
            either(low, middle, high).trimmed(),
            at.rounds + table.rounds,
            at.finished + finished,
            at.lost + lost,
            at.finish_rounds + finish_rounds + at.rounds * finished,
        )
