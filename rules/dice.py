"""Dice, and the thrust and swing tables that turn a score into dice."""

import random
import re
from collections import Counter
from functools import cache
from typing import Annotated, NamedTuple, Protocol

from rules.errors import Refusal
from rules.marks import Ceiling
from rules.text.names import plain_dashes

MAX_DICE = 100
_MOST_TABLED = 4  # dice whose every fall is listed


class Dice(Protocol):
    """Chance, asked for by purpose so that a secret roll never shifts a visible one in tests."""

    def roll(self, count: int, purpose: str) -> int:
        """The total of `count` six-sided dice."""

    def below(self, limit: int, purpose: str) -> int:
        """A whole number from 0 to `limit` − 1, each as likely as the others."""


class Throw(NamedTuple):
    """Dice and adds, such as 2d+1. With no dice it is a fixed amount."""

    dice: Annotated[int, Ceiling(MAX_DICE)]
    adds: int

    @property
    def least(self) -> int:
        return self.dice + self.adds

    @property
    def most(self) -> int:
        return 6 * self.dice + self.adds

    def roll(self, dice: Dice, purpose: str) -> int:
        return (dice.roll(self.dice, purpose) if self.dice else 0) + self.adds

    def __str__(self) -> str:
        if not self.dice:
            return str(self.adds)
        return f"{self.dice}d{self.adds:+}".removesuffix("+0").replace("-", "−")


def read_throw(text: str) -> Throw:
    compact = "".join(plain_dashes(text).lower().split())
    if re.fullmatch(r"[0-9]{1,6}", compact):
        return Throw(0, int(compact))
    found = re.fullmatch(r"([0-9]{0,3})d6?([+-][0-9]{1,4})?", compact)
    if not found or not 1 <= int(found[1] or 1) <= MAX_DICE:
        raise Refusal(f"“{text}” is not a number or up to {MAX_DICE} dice. Try 2, 1d or 2d-1.")
    return Throw(int(found[1] or 1), int(found[2] or 0))


_THRUST_FROM_45_BY_FIVES = (
    (5, 0), (5, 2), (6, 0), (7, -1), (7, 1), (8, 0), (8, 2), (9, 0), (9, 2), (10, 0), (10, 2),
)  # fmt: skip


def thrust(score: int) -> Throw:
    """The thrust dice for a score. Anything under 1 counts as 1."""
    if score <= 18:
        return Throw(1, (max(score, 1) - 1) // 2 - 6)
    if score <= 44:
        steps = (min(score, 39) - 19) // 2
        return Throw(2 + steps // 4, steps % 4 - 1)
    if score < 100:
        return Throw(*_THRUST_FROM_45_BY_FIVES[(score - 45) // 5])
    return Throw(11 + (score - 100) // 10, 0)


_SWING_FROM_45_BY_FIVES = (
    (7, 1), (8, -1), (8, 1), (9, 0), (9, 2), (10, 0), (10, 2), (11, 0), (11, 2), (12, 0), (12, 2),
)  # fmt: skip


def swing(score: int) -> Throw:
    """The swing dice for a score. Anything under 1 counts as 1."""
    if score <= 8:
        return Throw(1, (max(score, 1) - 1) // 2 - 5)
    if score <= 44:
        steps = score - 9 if score <= 26 else 17 + (min(score, 39) - 25) // 2
        return Throw(1 + steps // 4, steps % 4 - 1)
    if score < 100:
        return Throw(*_SWING_FROM_45_BY_FIVES[(score - 45) // 5])
    return Throw(13 + (score - 100) // 10, 0)


def ways_to_roll(count: int) -> dict[int, int]:
    """For each total of `count` dice, how many of the 6 ** count throws give it."""
    ways = {0: 1}
    for _ in range(count):
        ways = {
            total: sum(ways.get(total - face, 0) for face in range(1, 7))
            for total in range(min(ways) + 1, max(ways) + 7)
        }
    return ways


@cache
def _totals(count: int) -> list[int]:
    """The total of each way that the dice can fall."""
    return list(Counter(ways_to_roll(count)).elements())


class SeededDice:
    """Dice that fall the same for the same seed, for projections and simulations."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)  # noqa: S311 (no roll of play is made with these)

    def roll(self, count: int, purpose: str) -> int:
        if count > _MOST_TABLED:
            return self.roll(_MOST_TABLED, purpose) + self.roll(count - _MOST_TABLED, purpose)
        totals = _totals(count)
        return totals[int(len(totals) * self._random.random())]

    def below(self, limit: int, purpose: str) -> int:
        return self._random.randrange(limit)
