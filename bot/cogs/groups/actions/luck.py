"""Luck on a group check that the table saw."""

from bot.cogs.groups.actions.posted import leadership_of
from bot.cogs.rolls.actions import luck
from bot.core.play import Play
from rules.characters import Character
from rules.errors import Refusal
from rules.groups.luck import failure_of, with_luck
from rules.groups.records import Group, GroupRolled
from rules.groups.rolls import GroupRolls
from rules.rolling.luck import has_luck
from storage import journal
from storage.records import address_of


def lucky_members(play: Play, rolls: GroupRolls) -> tuple[str, ...]:
    keys = dict.fromkeys(attempt.character for attempt in rolls.attempts)
    return tuple(who.key for who in play.records.many(Character, keys) if has_luck(who))


def use_luck(play: Play, key: str) -> None:
    """It builds on the newest result, which a teammate's Luck may have changed."""
    group = play.records.get(Group, key)
    results = [
        (entry, event)
        for entry in (journal.about(play.unit, address_of(group)) if group else ())
        for event in entry.events
        if isinstance(event, GroupRolled)
    ]
    if not (group and results):
        raise Refusal(luck.TAKEN_BACK)
    (_, newest), (first_entry, _) = results[0], results[-1]
    result = newest.result
    failures = {key: failure_of(result.rolls, key) for key in result.may_use_luck}
    failed = {key: attempt for key, attempt in failures.items() if attempt}
    who = luck.whose(play, failed)
    lucky = luck.spend(play, who, first_entry, min(failed[who.key].rolls))
    leadership = leadership_of(play, who)
    result = result.but(
        rolls=with_luck(result.rolls, group.terms, failed[who.key], lucky, leadership, play.dice),
        may_use_luck=tuple(each for each in result.may_use_luck if each != who.key),
        luck=lucky,
        luck_of=who.name,
    )
    play.claim(str(address_of(group)))  # undoing the check, or an earlier Luck, takes this too
    play.announce(newest.but(result=result), about=group, channel_id=group.channel_id)


@luck.has_a_roll_of.register
def _has_a_roll_of(rolled: GroupRolled, who: Character) -> bool:
    attempts = rolled.result.rolls.attempts
    return not rolled.result.luck and any(each.character == who.key for each in attempts)
