"""What splitting a job, leading and helping are worth. The rolls and the odds both use these."""

import math

from rules.checks import Modifier
from rules.groups.team import GroupMethod, GroupTerms

MAX_SPLIT_BONUS = 5
SUPPORT_LIMIT = 5
_COORDINATION = ((2, 0), (5, -2), (10, -4), (20, -6))  # up to this many people, this penalty
_COORDINATION_OF_A_CROWD = -10


def split_bonus(workers: int) -> int:
    """Each doubling of the workers makes every part easier by one."""
    return min(math.ceil(math.log2(workers)), MAX_SPLIT_BONUS)


def coordination_penalty(people: int) -> int:
    rows = (penalty for most, penalty in _COORDINATION if people <= most)
    return next(rows, _COORDINATION_OF_A_CROWD)


def leadership_effect(workers: int, leadership_margin: int, cap: int) -> int:
    """A leader's margin can at best cancel the coordination penalty, unless the cap is raised."""
    return min(leadership_margin, cap - coordination_penalty(workers))


def support_bonus(supporters: int, margins: int, leadership_margin: int | None) -> int:
    """What helpers give, from the sum of their margins."""
    together = margins + coordination_penalty(supporters)
    if leadership_margin is None:
        return max(-SUPPORT_LIMIT, min(together, SUPPORT_LIMIT))
    return min(together + leadership_margin, leadership_margin)


def flat_support(terms: GroupTerms, supporters: int) -> int | None:
    """The bonus that a lone helper gives without rolling, if the GM named one."""
    return terms.flat_bonus if supporters == 1 else None


def shared_modifiers(
    method: GroupMethod, terms: GroupTerms, workers: int, leadership_margin: int | None
) -> tuple[Modifier, ...]:
    """The modifiers on every worker's roll, apart from support."""
    named = {}
    if method is GroupMethod.INDEPENDENT and workers > 1:
        named["crowding"] = terms.crowding
    if method is GroupMethod.SPLIT:
        given = terms.split_bonus is not None and workers > 1
        named["split"] = (terms.split_bonus or 0) if given else split_bonus(workers)
        named["coordination"] = coordination_penalty(workers)
        if leadership_margin is not None:
            named["leader"] = leadership_effect(workers, leadership_margin, terms.leader_cap)
    return (
        *terms.modifiers,
        *(Modifier(name=name, value=value) for name, value in named.items() if value),
    )
