"""The two ways to roll a round: die by die, so that it can be shown, or quickly, on tables."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import zip_longest
from operator import getitem
from typing import NamedTuple

from rules.caching import cached_property
from rules.checks import RollOutcome
from rules.dice import Dice
from rules.tasks.progress import BOT_ROLLS, RealDice, work_roll
from rules.tasks.seen import Roll
from rules.tasks.tables import SETBACK, draws, round_table
from rules.tasks.workforce import Labourer

_ROUNDS_KEPT = 32


class Gang:
    """Those who roll together, each with only the rust that is still on them."""

    def __init__(self, labourers: Sequence[Labourer], leader: str | None) -> None:
        self.labourers, self.leader = labourers, leader
        self.keys = [each.worker.character for each in labourers]
        self.everyone = frozenset(self.keys)
        self._rounds: list[list[int]] = []

    def count(self, made: list[int]) -> None:
        """Keep what each has made in a round. Adding up many rounds at once is quicker."""
        self._rounds.append(made)
        if len(self._rounds) > _ROUNDS_KEPT:
            self._rounds = [self.made]

    @property
    def made(self) -> list[int]:
        """In all its rounds so far, for as many of them as have rolled."""
        return list(map(sum, zip_longest(*self._rounds, fillvalue=0)))

    @cached_property
    def columns(self) -> tuple[list[tuple[int, ...]], ...]:
        """Their tables side by side: the bounds, and the progress when well led and when not."""
        tables = [round_table(one.rusty_level, one.score, one.in_team) for one in self.labourers]
        badly_led = [
            table.progress if key == self.leader else table.halved
            for key, table in zip(self.keys, tables, strict=True)
        ]
        return [table.bounds for table in tables], [table.progress for table in tables], badly_led


class Thrown(NamedTuple):
    """What a gang rolled, in its order."""

    made: list[int]
    setbacks: Sequence[int]  # the places of those who failed critically
    rolls: Sequence[Roll] = ()  # if each die was thrown


Rolling = Callable[[Gang, bool, Dice], Thrown]  # the second is whether they are badly led


def die_by_die(gang: Gang, badly_led: bool, dice: Dice, real: RealDice = BOT_ROLLS) -> Thrown:
    rolls = [
        work_roll(
            place,
            each.rusty_level,
            each.score,
            dice,
            in_team=each.in_team,
            halved=badly_led and each.worker.character != gang.leader,
            real=real,
        )
        for place, each in enumerate(gang.labourers)
    ]
    setbacks = [roll.hand for roll in rolls if roll.outcome is RollOutcome.CRITICAL_FAILURE]
    return Thrown([roll.progress for roll in rolls], setbacks, rolls)


def on_tables(gang: Gang, badly_led: bool, dice: Dice) -> Thrown:
    """One draw for each worker. A year of a large colony has millions of them."""
    bounds, whole, halved = gang.columns
    results = list(map(bisect_right, bounds, draws(len(bounds), dice)))
    made: list[int] = list(map(getitem, halved if badly_led else whole, results))
    if SETBACK not in results:
        return Thrown(made, ())
    return Thrown(made, [place for place, result in enumerate(results) if result == SETBACK])
