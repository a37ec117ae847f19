"""All the ways in which one worker's round can go, with the chance of each.

A table is made by putting every throw of the dice through `work_roll`, which is what plays a round
by hand. The clock rolls on these tables and every forecast reads them, so all have the same odds.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import mul
from struct import unpack
from typing import NamedTuple

from rules.checks import RollOutcome
from rules.dice import Dice, Throw, ways_to_roll
from rules.tasks.progress import won_back, work_roll
from rules.tasks.seen import Roll

SETBACK = 0  # its place in every table
_DRAW_BYTES = 8
_DRAWS = 256**_DRAW_BYTES


class RoundTable(NamedTuple):
    """A draw that is at least `bounds[n - 1]` and under `bounds[n]` has result n."""

    bounds: tuple[int, ...]
    progress: tuple[int, ...]
    halved: tuple[int, ...]
    chances: tuple[float, ...]

    def amounts(self, *, halved: bool = False) -> dict[int, float]:
        """The chance of each amount of progress that can come."""
        chances: dict[int, float] = defaultdict(float)
        for amount, chance in zip(
            self.halved if halved else self.progress, self.chances, strict=True
        ):
            if chance:
                chances[amount] += chance
        return dict(chances)

    def mean(self, *, halved: bool = False) -> float:
        return float(sum(map(mul, self.halved if halved else self.progress, self.chances)))


@lru_cache(maxsize=512)
def round_table(level: int | None, score: int, in_team: bool) -> RoundTable:
    setback = 0.0
    others: dict[tuple[int, int], float] = defaultdict(float)
    for roll, chance in _every_roll(level, score, in_team, (), 1.0):
        if roll.outcome is RollOutcome.CRITICAL_FAILURE:
            setback += chance
        else:
            others[roll.rolled, roll.progress] += chance
    amounts, chances = zip(((0, 0), setback), *sorted(others.items()), strict=True)
    bounds = (int(min(sum_, 1) * _DRAWS) for sum_ in accumulate(chances[:-1]))
    progress, halved = zip(*amounts, strict=True)
    return RoundTable((*bounds, _DRAWS), progress, halved, chances)


def regeneration_chances(throw: Throw | None) -> dict[int, float]:
    """The chance of each amount that a task wins back in a round."""
    throw = throw or Throw(0, 0)
    chances: dict[int, float] = defaultdict(float)
    for total, chance in _chances_of(throw.dice):
        chances[won_back(throw, _GivenDice([total]))] += chance
    return dict(chances)


def draws(count: int, dice: Dice) -> Sequence[int]:
    """One draw for each of so many workers."""
    number = dice.below(1 << 8 * _DRAW_BYTES * count, "work")
    return unpack(f"<{count}Q", number.to_bytes(_DRAW_BYTES * count, "little"))


def _every_roll(
    level: int | None, score: int, in_team: bool, totals: tuple[int, ...], so_far: float
) -> Iterator[tuple[Roll, float]]:
    """Each way in which a roll that began with these totals can end, and its chance."""
    try:
        roll = work_roll(0, level, score, _GivenDice(totals), in_team=in_team, halved=True)
    except _MoreDice as more:
        for total, chance in _chances_of(more.count):
            yield from _every_roll(level, score, in_team, (*totals, total), so_far * chance)
    else:
        yield roll, so_far


@lru_cache(maxsize=32)
def _chances_of(count: int) -> list[tuple[int, float]]:
    return [(total, ways / 6**count) for total, ways in ways_to_roll(count).items()]


class _MoreDice(Exception):
    def __init__(self, count: int) -> None:
        self.count = count


class _GivenDice:
    def __init__(self, totals: Sequence[int]) -> None:
        self._totals = iter(totals)

    def roll(self, count: int, purpose: str) -> int:
        for total in self._totals:
            return total
        raise _MoreDice(count)

    def below(self, limit: int, purpose: str) -> int:
        raise NotImplementedError("a worker's round uses only six-sided dice")
