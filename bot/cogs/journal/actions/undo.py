"""Taking back any action, from what its journal entry kept."""

from dataclasses import dataclass

from bot.cogs.journal.actions.log import Seen, seen
from bot.core.play import Play
from rules.campaigns import GmChanged
from rules.errors import Refusal
from rules.model import Noted
from rules.text.names import counted
from storage import journal, taking_back
from storage.journal import MAX_REACH as MAX_REACH
from storage.journal import Entry

TOO_FAR = f"That is over {MAX_REACH} actions ago, too far to undo. Change it by hand."


@dataclass(frozen=True)
class Undo:
    entries: list[Seen]  # newest first; the last is the one that was asked for
    done: bool  # otherwise the GM must confirm
    is_anothers: bool = False


def undo(play: Play, entry_id: int | None = None, confirmed_up_to: int | None = None) -> Undo:
    """Undo an entry, or the newest. Asks first if that would take anything else with it.

    It asks too unless the newest is the GM's own, from this channel: a player's roll may have
    slipped in after the mistake that they mean.
    """
    play.require_gm()
    target = _target(play, entry_id)
    entries = _with_dependants(play, target)
    shown = [seen(entry, full=True) for entry in entries]
    is_anothers = target.user_id != play.caller.user_id
    is_unsure = entry_id is None and (is_anothers or target.channel_id != play.caller.channel_id)
    if (len(entries) > 1 or is_unsure) and confirmed_up_to != entries[0].id:
        return Undo(shown, done=False, is_anothers=is_anothers)
    gm_ids = play.campaign.gm_ids
    journal.revert(play.unit, entries)
    restored = play.campaign.gm_ids  # which is empty if its one GM has had their data deleted
    if restored != gm_ids and not (restored and _changes_gms(entries)):
        play.records.save(play.campaign.but(gm_ids=gm_ids))  # a manager's later change stands
    taking_back.follow_undo(play.unit, entries)
    play.undoable = False
    play.log(Noted(text=f"Undid {counted(len(entries), 'action')}."))
    return Undo(shown, done=True)


def recent(play: Play) -> list[Seen]:
    play.require_gm()
    return [seen(entry, full=True) for entry in journal.undoable(play.unit, 25)]


def _changes_gms(entries: list[Entry]) -> bool:
    return any(isinstance(event, GmChanged) for entry in entries for event in entry.events)


def _target(play: Play, entry_id: int | None) -> Entry:
    if entry_id is None:
        for entry in journal.undoable(play.unit, 1):
            return entry
        raise Refusal("There is nothing to undo. See /log for what has happened.")
    found = journal.find(play.unit, entry_id)
    if found and found.is_compacted:
        raise Refusal(TOO_FAR)
    if found is None or found.touched is None:
        raise Refusal("That is not something to undo. Pick an entry from the list in /undo.")
    if found.undone:
        raise Refusal("That has already been undone. See /log.")
    return found


def _with_dependants(play: Play, target: Entry) -> list[Entry]:
    later = journal.undoable(play.unit, MAX_REACH + 1, after=target.position)
    if len(later) > MAX_REACH:
        raise Refusal(TOO_FAR)
    chain, changed = [target], target.changed
    for entry in reversed(later):
        if entry.depends_on(changed):
            chain.append(entry)
            changed |= entry.changed
    return chain[::-1]
