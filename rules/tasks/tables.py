"""All the ways in which one worker's round can go, so that it takes one draw and not five dice.

A table is made by putting every throw of the dice through `work_roll`, which is what plays a round
by hand. So the calendar has the same odds, to within one part in 2^64.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from struct import unpack
from typing import NamedTuple

from rules.checks import RollOutcome
from rules.dice import Dice, ways_to_roll
from rules.tasks.progress import work_roll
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

    def mean(self, *, halved: bool) -> float:
        amounts = self.halved if halved else self.progress
        return sum(amount * chance for amount, chance in zip(amounts, self.chances, strict=True))


@lru_cache(maxsize=512)
def round_table(level: int | None, score: int, in_team: bool) -> RoundTable:
    setback = Fraction()
    others: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for roll, chance in _every_roll(level, score, in_team, ()):
        if roll.outcome is RollOutcome.CRITICAL_FAILURE:
            setback += chance
        else:
            others[roll.rolled, roll.progress] += chance
    results = [((0, 0), setback), *sorted(others.items())]
    return RoundTable(
        bounds=tuple(int(sum_ * _DRAWS) for sum_ in accumulate(chance for _, chance in results)),
        progress=tuple(whole for (whole, _), _ in results),
        halved=tuple(half for (_, half), _ in results),
        chances=tuple(float(chance) for _, chance in results),
    )


def draws(count: int, dice: Dice) -> Sequence[int]:
    """One draw for each of so many workers."""
    number = dice.below(1 << 8 * _DRAW_BYTES * count, "work")
    return unpack(f"<{count}Q", number.to_bytes(_DRAW_BYTES * count, "little"))


def _every_roll(
    level: int | None, score: int, in_team: bool, totals: tuple[int, ...]
) -> Iterator[tuple[Roll, Fraction]]:
    """Each way in which a roll that began with these totals can end, and its chance from there."""
    try:
        roll = work_roll(0, level, score, _GivenDice(totals), in_team=in_team, halved=True)
    except _MoreDice as more:
        for total, ways in _ways_to_roll(more.count).items():
            for roll, chance in _every_roll(level, score, in_team, (*totals, total)):
                yield roll, chance * Fraction(ways, 6**more.count)
    else:
        yield roll, Fraction(1)


_ways_to_roll = lru_cache(maxsize=32)(ways_to_roll)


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
