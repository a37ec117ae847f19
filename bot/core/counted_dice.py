"""The dice that an action is given. Each roll counts as work, and a second try gets the same rolls.

With fresh rolls, stopping a long run and starting it again would favour the short runs.
"""

from collections.abc import Callable

from rules.dice import Dice
from storage.effort import STEP, Workload

MOST_REMEMBERED = 50_000  # rolls; an action proves large after a few hundred


class CountedDice:
    def __init__(self, dice: Dice, effort: Workload) -> None:
        self._dice, self._effort = dice, effort
        self._left_to_remember = MOST_REMEMBERED

    def roll(self, count: int, purpose: str) -> int:
        self._effort.add(STEP)
        if self._left_to_remember:
            return self._remembered("roll", self._dice.roll, count, purpose)
        return self._dice.roll(count, purpose)

    def below(self, limit: int, purpose: str) -> int:
        self._effort.add(STEP)
        if self._left_to_remember:
            return self._remembered("below", self._dice.below, limit, purpose)
        return self._dice.below(limit, purpose)

    def _remembered(
        self, way: str, throw: Callable[[int, str], int], size: int, purpose: str
    ) -> int:
        asked, used = (way, size, purpose), self._effort.rolls_used
        earlier, place = self._effort.rolled[asked], used[asked]
        if place == len(earlier):
            earlier.append(throw(size, purpose))
        used[asked] = place + 1
        self._left_to_remember -= 1
        return earlier[place]
