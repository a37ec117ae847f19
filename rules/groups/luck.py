"""Luck in a group check. One roll is replaced, and everyone else's dice stand."""

from rules.checks import Level, Modifier, in_force
from rules.dice import Dice
from rules.groups.modifiers import shared_modifiers, support_bonus
from rules.groups.rolls import GroupRolls, MemberRolls
from rules.groups.team import GroupTerms
from rules.rolling.luck import LuckyRoll


def failure_of(rolls: GroupRolls, character: str) -> MemberRolls | None:
    """The last part that someone failed, since a leader may have had several."""
    theirs = (each for each in reversed(rolls.attempts) if each.character == character)
    return next((each for each in theirs if each.rolls and not each.success), None)


def with_luck(
    rolls: GroupRolls,
    terms: GroupTerms,
    failed: MemberRolls,
    luck: LuckyRoll,
    leadership: Level | None,
    dice: Dice,
) -> GroupRolls:
    """A leader's or helper's new margin changes the level that the workers' dice are read against.

    Rolls that the failure had ruled out, such as the leader's Leadership, are made now.
    """
    totals = list(failed.rolls)
    totals[totals.index(luck.was)] = luck.kept
    mended = failed.but(rolls=tuple(totals))

    def replaced(attempts: tuple[MemberRolls, ...]) -> tuple[MemberRolls, ...]:
        return tuple(mended if each is failed else each for each in attempts)

    after = rolls.but(supporters=replaced(rolls.supporters), workers=replaced(rolls.workers))
    if failed is rolls.leadership:
        after = after.but(leadership=mended)
    elif failed is rolls.leader_skill:
        after = after.but(leader_skill=mended)
        if mended.success and leadership:
            leads = mended.but(level=leadership, rolls=(dice.roll(3, "leadership"),), entered=False)
            after = after.but(leadership=leads)
    if any(helper.rolls for helper in after.supporters):
        margins = sum(helper.margin or 0 for helper in after.supporters)
        after = after.but(support=support_bonus(len(after.supporters), margins, _led_by(after)))
    was, now = _on_workers(rolls, terms), _on_workers(after, terms)
    workers = (_read_again(each, len(was), now, rolls.plan.passes, dice) for each in after.workers)
    return after.but(workers=tuple(workers))


def _led_by(rolls: GroupRolls) -> int | None:
    return rolls.leadership.margin if rolls.leadership else None


def _on_workers(rolls: GroupRolls, terms: GroupTerms) -> list[Modifier]:
    shared = shared_modifiers(rolls.plan.method, terms, len(rolls.workers), _led_by(rolls))
    return list(in_force((*shared, Modifier(name="support", value=rolls.support))))


def _read_again(
    worker: MemberRolls, shared_before: int, shared: list[Modifier], passes: int, dice: Dice
) -> MemberRolls:
    own = worker.level.modifiers[: len(worker.level.modifiers) - shared_before]
    level = worker.level.but(modifiers=(*own, *shared))
    if worker.rolls or not level.may_be_rolled:
        return worker.but(level=level)
    return worker.but(level=level, rolls=tuple(dice.roll(3, "group") for _ in range(passes)))
