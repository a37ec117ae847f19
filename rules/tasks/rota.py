"""A team's rounds as chances, for the forecast: who takes part in each, and what they make."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from rules.tasks.odds import ForecastQuestion, ForecastWorker, led_chance
from rules.tasks.spread import ZERO, Spread, either
from rules.tasks.tables import SETBACK
from rules.tasks.workforce import CYCLE, takes_part

# From each worker's progress and chance of a setback, in their order, to the team's.
Together = Callable[[list[Spread], list[float]], Spread]


class RoundKind(NamedTuple):
    """One kind of round."""

    present: frozenset[float]  # the hours of those who take part
    led_chance: float


class Rota:
    def __init__(self, question: ForecastQuestion) -> None:
        self._question = question
        hours, led = {hand.hours for hand in question.hands}, led_chance(question)
        self.cycle = [  # from the next round on
            RoundKind(
                frozenset(each for each in hours if takes_part(each, number)),
                led * (question.leadership is None or takes_part(question.leader_hours, number)),
            )
            for number in range(question.rounds_played + 1, question.rounds_played + 1 + CYCLE)
        ]
        self.turns = {turn: count / CYCLE for turn, count in Counter(self.cycle).items()}
        works = [(self._round(turn, _summed), share) for turn, share in self.turns.items()]
        self.work = either(*(work.times(share) for work, share in works)).trimmed()
        # The turns come in a fixed order, so the differences between them are no part of the luck.
        self.variance = sum(work.deviation**2 * share for work, share in works)

    def any_round(self, together: Together) -> Spread:
        rounds = (self._round(turn, together).times(share) for turn, share in self.turns.items())
        return either(*rounds).trimmed()

    def _round(self, turn: RoundKind, together: Together) -> Spread:
        """When the leader fails, everyone else's progress is halved."""
        hands = [hand for hand in self._question.hands if hand.hours in turn.present]
        risks = [self._question.table_of(hand).chances[SETBACK] for hand in hands]

        def team_work(badly_led: bool) -> Spread:
            each = {hand: self._work(hand, badly_led and not hand.leads) for hand in set(hands)}
            return together([each[hand] for hand in hands], risks)

        cases = (False, turn.led_chance), (True, 1 - turn.led_chance)
        return either(*(team_work(is_bad).times(chance) for is_bad, chance in cases if chance))

    def _work(self, hand: ForecastWorker, halved: bool) -> Spread:
        return Spread.of(self._question.table_of(hand).amounts(halved=halved))


def _summed(works: list[Spread], _risks: list[float]) -> Spread:
    return reduce(Spread.plus, works, ZERO)
