"""The people in a group check, and who does what under each way of organising them."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from rules.checks import Level, Modifier, total, visible
from rules.marks import CharacterKey
from rules.model import Frozen


class GroupMethod(StrEnum):
    INDEPENDENT = "independent"
    SPLIT = "split"
    SUPPORTED = "supported"


class GroupPlan(Frozen):
    """How a group is organised."""

    method: GroupMethod = GroupMethod.INDEPENDENT
    cross_check: bool = False
    leader: CharacterKey | None = None  # a character's key
    leader_works: bool = False

    @property
    def passes(self) -> int:
        """A cross-check repeats the rolls and doubles the time."""
        return 2 if self.cross_check and self.method is GroupMethod.SPLIT else 1


class GroupTerms(Frozen):
    """The GM's numbers. They hold however the group is organised."""

    modifiers: tuple[Modifier, ...] = ()
    crowding: int = 0
    split_bonus: int | None = None  # in place of the one that the head count gives
    leader_cap: int = 0  # the best that a leader can make of a split's coordination penalty
    flat_bonus: int | None = None  # what a lone helper gives, in place of their margin
    base_time: int | None = None
    times_as_long: float = 1  # with extra time or haste

    @property
    def time_spent(self) -> int | None:
        """On one pass."""
        return self.base_time and max(round(self.base_time * self.times_as_long), 1)


class Member(NamedTuple):
    """Someone who has joined. A level is None where they have neither skill nor default."""

    key: str
    name: str
    job: Level | None
    leadership: Level | None = None
    support: Level | None = None  # set for those who joined as supporters

    @property
    def can_lead(self) -> bool:
        return _attemptable(self.job) and _attemptable(self.leadership)


class Teammate(NamedTuple):
    """A member, with the level that their part calls for."""

    key: str
    name: str
    level: Level


class Leader(NamedTuple):
    key: str
    name: str
    job: Level
    leadership: Level


class Team(NamedTuple):
    workers: tuple[Teammate, ...]
    supporters: tuple[Teammate, ...] = ()
    leader: Leader | None = None


def line_up(plan: GroupPlan, members: Sequence[Member]) -> Team:
    """Give everyone the part that the plan has for them."""
    leader = _leader(plan, members)
    if leader:
        busy = [m for m in members if plan.leader_works or m.key != leader.key]
        team = _share_out(plan.method, busy)
        someone_to_lead = plan.method is GroupMethod.SPLIT or len(team.supporters) > 1
        if team.workers and someone_to_lead:
            return team._replace(leader=leader)
    return _share_out(plan.method, members)


def _leader(plan: GroupPlan, members: Sequence[Member]) -> Leader | None:
    for member in members:
        if member.key == plan.leader and member.job and member.leadership and member.can_lead:
            return Leader(member.key, member.name, member.job, member.leadership)
    return None


def _share_out(method: GroupMethod, members: Sequence[Member]) -> Team:
    able = [Teammate(member.key, member.name, member.job) for member in members if member.job]
    if method is not GroupMethod.SUPPORTED or not able:
        return Team(tuple(able))
    # The best of those who offered to work rolls, and everyone else helps.
    offered = {member.key for member in members if member.support is None}
    worker = max(able, key=lambda hand: (hand.key in offered, _as_seen(hand.level)))
    helpers = [
        Teammate(member.key, member.name, level)
        for member in members
        if member.key != worker.key
        and (level := member.support or member.job)
        and _attemptable(level)
    ]
    return Team((worker,), tuple(helpers))


def _attemptable(level: Level | None) -> bool:
    return level is not None and level.may_be_rolled


def _as_seen(level: Level) -> int:
    """Or who is picked would give away a hidden modifier."""
    return level.base + total(visible(level.modifiers))
