"""Rolling a group check."""

from collections.abc import Mapping, Sequence

from rules.checks import Check, Level, Modifier, roll_check
from rules.dice import Dice
from rules.errors import Refusal
from rules.groups.modifiers import flat_support, shared_modifiers, support_bonus
from rules.groups.team import GroupPlan, GroupTerms, Leader, Team, Teammate
from rules.marks import CharacterKey, CharacterName
from rules.model import Frozen


class MemberRolls(Frozen):
    """One person's part. It has two rolls after a cross-check, and none below level 3."""

    character: CharacterKey
    name: CharacterName
    level: Level
    rolls: tuple[int, ...]
    entered: bool = False  # some of them were real dice

    @property
    def checks(self) -> list[Check]:
        return [Check(self.level.value, roll) for roll in self.rolls]

    @property
    def margin(self) -> int | None:
        best = max((check.margin for check in self.checks), default=None)
        return min(best, -1) if best is not None and self.level.fails_quietly else best

    @property
    def success(self) -> bool:
        return any(self.level.outcome_of(roll).is_success for roll in self.rolls)


class GroupRolls(Frozen):
    """Every roll of a group check, in the order in which they are made."""

    plan: GroupPlan
    leader_skill: MemberRolls | None = None
    leadership: MemberRolls | None = None
    supporters: tuple[MemberRolls, ...] = ()
    support: int = 0
    workers: tuple[MemberRolls, ...]

    @property
    def attempts(self) -> list[MemberRolls]:
        every = (self.leader_skill, self.leadership, *self.supporters, *self.workers)
        return [attempt for attempt in every if attempt]

    @property
    def people(self) -> int:
        return len({attempt.character for attempt in self.attempts})

    @property
    def is_hidden(self) -> bool:
        return any(attempt.level.is_hidden for attempt in self.attempts)

    @property
    def margin(self) -> int | None:
        """The group's margin is its best worker's. None if nobody was able to roll."""
        return max((w.margin for w in self.workers if w.margin is not None), default=None)

    @property
    def success(self) -> bool:
        return any(worker.success for worker in self.workers)

    @property
    def credited(self) -> list[MemberRolls]:
        """The best margin gets the credit, and a tie shares it."""
        best = self.margin
        return [worker for worker in self.workers if worker.success and worker.margin == best]

    @property
    def time_for_success(self) -> int | None:
        """After a failure, how many base times success would have taken."""
        if self.success or self.margin is None:
            return None
        return self.plan.passes << -self.margin


class _Roller:
    """Takes each person's real dice in the order of their rolls, and rolls whatever is missing."""

    def __init__(self, dice: Dice, entered: Mapping[str, Sequence[int]]) -> None:
        self.dice = dice
        self.left = {key: list(totals) for key, totals in entered.items()}

    def attempt(
        self, who: Teammate | Leader, level: Level, purpose: str, times: int = 1
    ) -> MemberRolls:
        real = self.left.get(who.key, [])
        totals = [real.pop(0) if real else None for _ in range(times)]
        rolls = tuple(roll_check(level.value, self.dice, purpose, each).roll for each in totals)
        return MemberRolls(
            character=who.key, name=who.name, level=level, rolls=rolls, entered=any(totals)
        )


def roll_group(
    plan: GroupPlan,
    terms: GroupTerms,
    team: Team,
    dice: Dice,
    *,
    measuring: bool = False,
    entered: Mapping[str, Sequence[int]] | None = None,
) -> GroupRolls:
    """Roll the leader, then the helpers, then the workers. `entered` is real dice, by character.

    A roll that only measures, such as the time that research takes, is made at any level.
    """
    roller = _Roller(dice, entered or {})
    if not team.workers:
        raise Refusal("Nobody who can do the job has joined yet. Tap Work, or add someone.")
    leader_skill, leadership = _lead(team.leader, roller) if team.leader else (None, None)
    leadership_margin = leadership.margin if leadership else None
    supporters, support = _help(team.supporters, terms, leadership_margin, roller)
    modifiers = (
        *shared_modifiers(plan.method, terms, len(team.workers), leadership_margin),
        Modifier(name="support", value=support),
    )
    workers = []
    for worker in team.workers:
        level = worker.level.plus(*modifiers)
        times = plan.passes if measuring or level.may_be_rolled else 0
        workers.append(roller.attempt(worker, level, "group", times))
    if any(roller.left.values()):
        raise Refusal("Someone has more dice than rolls to make. Give one total for each roll.")
    return GroupRolls(
        plan=plan,
        leader_skill=leader_skill,
        leadership=leadership,
        supporters=supporters,
        support=support,
        workers=tuple(workers),
    )


def _lead(leader: Leader, roller: _Roller) -> tuple[MemberRolls, MemberRolls | None]:
    """A leader must first pass the job's own skill at +0, or the group is leaderless."""
    skill = roller.attempt(leader, leader.job, "leader_skill")
    if not skill.success:
        return skill, None
    return skill, roller.attempt(leader, leader.leadership, "leadership")


def _help(
    helpers: tuple[Teammate, ...], terms: GroupTerms, leadership_margin: int | None, roller: _Roller
) -> tuple[tuple[MemberRolls, ...], int]:
    if (flat := flat_support(terms, len(helpers))) is not None:
        return (roller.attempt(helpers[0], helpers[0].level, "support", times=0),), flat
    attempts = tuple(roller.attempt(helper, helper.level, "support") for helper in helpers)
    margins = sum(attempt.margin or 0 for attempt in attempts)
    return attempts, support_bonus(len(attempts), margins, leadership_margin) if attempts else 0
