"""Chasing those who are late: a GM's nudge, a deadline's reminder, and the deadline itself."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from bot.core import summons, waits
from bot.core.play import Play
from rules.errors import Refusal
from rules.model import Record
from rules.waits import (
    Awaited,
    Chased,
    DeadlineDropped,
    DeadlinePassed,
    LeftToGm,
    Pending,
    Wait,
    WhyLeft,
)
from storage import real_time

EVERYONE = "all"  # in place of an address
MOST_NUDGED = 24  # things at once


@dataclass(frozen=True)
class Nudged:
    """Everyone who was awaited is in at least one of these."""

    mentioned: list[Awaited]
    gone: list[Awaited]  # their players have left the server
    mentions_off: list[Awaited]
    present: list[Awaited]
    outside: dict[int, list[Awaited]]  # by the private thread that their players are not in


@dataclass(frozen=True)
class OutOfReach:
    """Players' ids."""

    gone: Collection[int]  # from the server
    outside: Mapping[int, Collection[int]]  # by the private thread that they are not in


def to_nudge(play: Play, about: str) -> list[Pending]:
    play.require_gm()
    late = [e for e in waits.everything(play) if e.awaited and about in (EVERYONE, e.about)]
    if not late:
        raise Refusal("Nobody is awaited for that any more. See /gm.")
    return late[:MOST_NUDGED]


def nudge(play: Play, about: str, shown_in: str, unreached: OutOfReach) -> Nudged:
    """`shown_in` is the desk whose control was used."""
    late, gone = to_nudge(play, about), unreached.gone
    play.once(f"{shown_in} nudge {about}", "You have just nudged them. To repeat it, open /gm.")
    mentioned: set[int] = set()
    reachable: set[int] = set()
    outside: dict[int, list[Awaited]] = {}
    for each in late:
        shut_out = unreached.outside.get(each.channel_id, ())
        members = [who for who in each.awaited if who.user_id not in gone]
        for who in members:
            if who.user_id in shut_out and who not in outside.setdefault(each.channel_id, []):
                outside[each.channel_id].append(who)
        if inside := tuple(who for who in members if who.user_id not in shut_out):
            reachable.update(who.user_id for who in inside)
            mentioned.update(_chase(play, replace(each, awaited=inside), "nudge"))
    everyone = list(dict.fromkeys(who for each in late for who in each.awaited))
    off = summons.with_mentions_off(play, reachable)
    return Nudged(
        mentioned=[who for who in everyone if who.user_id in mentioned],
        gone=[who for who in everyone if who.user_id in gone],
        mentions_off=[who for who in everyone if who.user_id in off],
        present=[who for who in everyone if who.user_id in reachable - mentioned - off],
        outside=outside,
    )


def _chase(play: Play, pending: Pending, occasion: Literal["nudge", "reminder"]) -> list[int]:
    play.log(Chased(occasion=occasion, title=pending.turn.title, awaited=pending.awaited))
    return summons.summon(play, pending, occasion) if pending.awaited else []


def ring(play: Play, about: str, *, is_played: bool) -> None:
    """Do what a wait's alarm is for. After an outage, a deadline goes without its reminder."""
    if not (wait := _silenced(play, about)):
        return
    record = waits.record_at(play, about)
    pending = waits.pending(play, record)
    was_imported_late = (wait.due or 0) < real_time.time_of(play.unit.campaign_id)
    if not (record and pending and is_played and play.is_gm) or was_imported_late:
        play.undoable = False
        play.records.save(wait.but(due=None, remind_at=None))
        play.log(DeadlineDropped(title=pending.turn.title if pending else ""))
    elif pending.due:
        play.undoable = False
        _chase(play, pending, "reminder")
    else:
        _act(play, record, pending, wait)


def _act(play: Play, record: Record, pending: Pending, wait: Wait) -> None:
    kind = waits.kinds[record.stored_as]
    passed = DeadlinePassed(title=pending.turn.title, missed_by=pending.awaited)
    (play.log if kind.has_own_post else play.announce)(passed)
    idle_turns = 0 if pending.turn.has_player_acted else wait.idle_turns + 1
    wait = wait.without_passed(play.real_time).but(idle_turns=idle_turns)
    play.records.save(wait)
    kind.at_deadline(play, record)
    if wait.is_abandoned and leave_to_gm(play, waits.record_at(play, pending.about), "abandoned"):
        play.post(passed.but(is_the_last=True), pending.channel_id)


def give_up(play: Play, about: str, why: WhyLeft, refusal: str = "") -> None:
    """The deadline could not act, so it must neither be tried for ever nor be lost in silence."""
    if wait := _silenced(play, about):
        play.undoable = False
        play.records.save(wait.but(due=None, remind_at=None))
        if not leave_to_gm(play, waits.record_at(play, about), why, refusal):
            play.log(DeadlineDropped(title=""))


def leave_to_gm(play: Play, record: Record | None, why: WhyLeft, refusal: str = "") -> bool:
    """Tell the GMs that the next step is theirs, if the record is still waiting."""
    if pending := waits.pending(play, record):
        left = LeftToGm(
            about=pending.about,
            title=pending.turn.title,
            channel_id=pending.channel_id,
            awaited=pending.awaited,
            why=why,
            refusal=refusal,
        )
        play.log(left)
        play.tell_gms(left)
    return pending is not None


def _silenced(play: Play, about: str) -> Wait | None:
    """Turn off a wait's alarm, and give the wait as it was. None if it has not gone off.

    The action's transaction covers this, so of two processes only one finds it ringing.
    """
    wait = play.records.get(Wait, about)
    if wait is None or not wait.alarm_at or wait.alarm_at > play.real_time:
        return None
    play.records.save(wait.without_passed(play.real_time))
    return wait
