"""Who may use Luck on a roll, and when. Each kind of roll then puts the new dice to use."""

import math
from collections.abc import Collection, Iterable
from functools import singledispatch

from bot.cogs.characters.actions import cast
from bot.core.lookups import standing_entry
from bot.core.play import Play
from bot.core.questions import ask, ask_if_several
from rules.characters import Character
from rules.errors import Refusal
from rules.model import Event
from rules.rolling.calls import CallChanged
from rules.rolling.contests import Contested, RolledAtHiddenLevel
from rules.rolling.luck import WAIT_MINUTES, LuckSpent, LuckyRoll, best_luck, roll_twice_more
from rules.rolling.rolls import Rolled, RolledInSecret
from rules.text.names import counted
from storage import journal
from storage.journal import Entry

NOT_OFFERED = "You have no failed roll here on which to use Luck."
TAKEN_BACK = "That roll was taken back, so it needs no Luck."


def entry_of(play: Play, entry_id: int) -> Entry:
    return standing_entry(play, entry_id, TAKEN_BACK)


def whose(play: Play, keys: Iterable[str]) -> Character:
    """Which of these characters the caller uses Luck for. A GM is asked before using another's."""
    found = {c.name: c for c in play.records.many(Character, keys) if cast.may_play(play, c)}
    if not found:
        raise Refusal(NOT_OFFERED)
    prompt = "Whose Luck do you use?"
    if own := [name for name, each in found.items() if each.owner_id == play.caller.user_id]:
        return found[ask_if_several(play, prompt, own)]
    return found[ask(play, prompt, list(found))]


def spend(play: Play, who: Character, entry: Entry, was: int) -> LuckyRoll:
    """Roll twice more for the roll in this entry, and start the wait."""
    kind = best_luck(who.traits)
    if kind is None:
        raise Refusal(f"{who.name} no longer has Luck. Add it with /character set.")
    play.once(f"luck {entry.id} {who.key}", f"{who.name} has already used Luck on that roll.")
    if _has_rolled_since(play, who, entry):
        raise Refusal(f"{who.name} has rolled again since, so that roll stands.")
    now, spent = _real_time(play), play.records.get(LuckSpent, who.key)
    if spent and now < spent.back_at(kind):
        wait = counted(math.ceil((spent.back_at(kind) - now) / 60), "minute")
        raise Refusal(
            f"{who.name} can use {kind} again in {wait}. "
            f"It works once in {WAIT_MINUTES[kind]} minutes of real time."
        )
    play.records.save(LuckSpent(key=who.key, at=now))
    return roll_twice_more(was, play.dice)


def forget_waits(play: Play, keys: Collection[str]) -> None:
    play.records.delete(*play.records.many(LuckSpent, keys))


def _real_time(play: Play) -> int:
    """Discord's ids start with the millisecond at which they were made."""
    return (play.caller.interaction_id >> 22) // 1000


def _has_rolled_since(play: Play, who: Character, entry: Entry) -> bool:
    """Only a roll that the player knows of counts, or the refusal would tell of a secret one."""
    return any(
        event.told() and has_a_roll_of(event, who)
        for later in journal.mentioning(play.unit, [who.key, who.name], after=entry.position)
        if later.user_id == who.owner_id or later.channel_id == entry.channel_id
        for event in later.events
    )


@singledispatch
def has_a_roll_of(event: Event, who: Character) -> bool:
    """Another subject whose events hold rolls registers its own case."""
    match event:
        case Rolled():
            return event.character_key == who.key
        case Contested() | RolledInSecret() | RolledAtHiddenLevel():
            return event.rolled.character_key == who.key
        case CallChanged():
            return any(each.character == who.key and each.rolled for each in event.call.called)
    return False
