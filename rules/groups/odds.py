"""The exact chance of a group check, for each way of organising the same people."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.checks import CHANCE_OF_ROLL, LOWEST_LEVEL, Check, success_chance, total
from rules.groups.modifiers import flat_support, shared_modifiers, support_bonus
from rules.groups.team import GroupMethod, GroupPlan, GroupTerms, Leader, Member, Team, line_up


class GroupApproach(NamedTuple):
    plan: GroupPlan
    team: Team
    chance: float


def chance_of_success(plan: GroupPlan, terms: GroupTerms, team: Team) -> float:
    if not team.workers:
        return 0.0
    levels = [worker.level.value for worker in team.workers]
    helpers = tuple(sorted(helper.level.value for helper in team.supporters))
    chance = 0.0
    for margin, chance_of_margin in _leadership_margins(team.leader).items():
        shared = total(shared_modifiers(plan.method, terms, len(levels), margin))
        for support, chance_of_support in _support_bonuses(helpers, terms, margin).items():
            all_fail = math.prod(1 - _attempt_chance(level + shared + support) for level in levels)
            chance += chance_of_margin * chance_of_support * (1 - all_fail**plan.passes)
    return chance


def ways_to_organise(
    plan: GroupPlan, terms: GroupTerms, members: Sequence[Member]
) -> list[GroupApproach]:
    """Each distinct way, likeliest first. With no leader yet, the best candidate is tried."""
    ways: dict[tuple[object, ...], GroupApproach] = {}
    for option in (plan, *_plans(plan.leader or _best_leader(members))):
        team = line_up(option, members)
        parts = [[hand.key for hand in hands] for hands in (team.workers, team.supporters)]
        shape = (option.method, option.passes, bool(team.leader), *map(tuple, parts))
        if team.workers and shape not in ways:
            ways[shape] = GroupApproach(option, team, chance_of_success(option, terms, team))
    return sorted(ways.values(), key=lambda way: -way.chance)


def _plans(leader: str | None) -> Iterator[GroupPlan]:
    leaderless = (
        GroupPlan(method=GroupMethod.SPLIT),
        GroupPlan(method=GroupMethod.SPLIT, cross_check=True),
        GroupPlan(method=GroupMethod.SUPPORTED),
    )
    yield GroupPlan(method=GroupMethod.INDEPENDENT)
    yield from leaderless
    for plan in leaderless if leader else ():
        yield plan.but(leader=leader)
        yield plan.but(leader=leader, leader_works=True)


def _best_leader(members: Sequence[Member]) -> str | None:
    """The one likeliest to pass both the job's skill and Leadership."""
    chances = {
        member.key: success_chance(member.job.value) * success_chance(member.leadership.value)
        for member in members
        if member.job and member.leadership and member.can_lead
    }
    return max(chances, key=chances.__getitem__, default=None)


def _leadership_margins(leader: Leader | None) -> dict[int | None, float]:
    """The chance of each Leadership margin. None is a leaderless group."""
    if leader is None:
        return {None: 1.0}
    qualifies = success_chance(leader.job.value)
    margins = _margins(leader.leadership.value)
    return {None: 1 - qualifies, **{m: qualifies * chance for m, chance in margins.items()}}


def _support_bonuses(
    levels: tuple[int, ...], terms: GroupTerms, leadership_margin: int | None
) -> dict[int, float]:
    if not levels:
        return {0: 1.0}
    if (flat := flat_support(terms, len(levels))) is not None:
        return {flat: 1.0}
    bonuses: dict[int, float] = defaultdict(float)
    for margins, chance in _summed_margins(levels).items():
        bonuses[support_bonus(len(levels), margins, leadership_margin)] += chance
    return bonuses


@lru_cache(maxsize=2)  # every Leadership margin asks again about the same helpers
def _summed_margins(levels: tuple[int, ...]) -> dict[int, float]:
    sums = {0: 1.0}
    for level in levels:
        grown: dict[int, float] = defaultdict(float)
        for margin, chance in _margins(level).items():
            for so_far, chance_so_far in sums.items():
                grown[so_far + margin] += chance_so_far * chance
        sums = grown
    return sums


def _margins(level: int) -> dict[int, float]:
    margins: dict[int, float] = defaultdict(float)
    for roll, chance in CHANCE_OF_ROLL.items():
        margins[Check(level, roll).margin] += chance
    return margins


_CHANCE_AT = {level: success_chance(level) for level in range(LOWEST_LEVEL, 17)}


def _attempt_chance(level: int) -> float:
    """Nobody may try below level 3, and no level does better than 16."""
    return _CHANCE_AT.get(min(level, 16), 0.0)
