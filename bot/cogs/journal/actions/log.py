"""Reading the journal. Players are given only the told part of what they could have seen."""

from dataclasses import dataclass

from bot.core.play import Play
from rules.errors import Refusal
from rules.model import Event, Said
from storage import journal
from storage.journal import Entry

PAGE = 12
MAX_IN_FILE = 10_000
WITHDRAWN = Said(text="The GM took this back.")


@dataclass(frozen=True)
class Seen:
    """A journal entry as one person may see it."""

    id: int
    events: tuple[Event, ...]
    undone: bool


@dataclass(frozen=True)
class LogPage:
    entries: list[Seen]  # newest first
    page: int
    has_more: bool
    is_full: bool  # with the GM's secrets


def seen(entry: Entry, *, full: bool) -> Seen:
    if full:
        return Seen(entry.id, entry.events, entry.undone)
    if entry.undone:
        return Seen(entry.id, entry.left_after_undo or (WITHDRAWN,), undone=True)
    return Seen(entry.id, entry.told, undone=False)


def recap(play: Play, page: int = 0, *, as_player: bool = False) -> LogPage:
    full = play.is_gm and not as_player
    if full:
        entries = journal.newest(play.unit, PAGE + 1, page * PAGE)
    else:  # a GM asks for this to show it to others, so it leaves out their private entries
        entries = journal.newest_seen(play.unit, PAGE + 1, page * PAGE, with_own=not play.is_gm)
    return LogPage([seen(e, full=full) for e in entries[:PAGE]], page, len(entries) > PAGE, full)


def full_log(play: Play) -> list[Seen]:
    play.require_gm()
    return [seen(entry, full=True) for entry in journal.newest(play.unit, MAX_IN_FILE)]


def why(play: Play, entry_id: int) -> Seen:
    is_gm = play.is_gm
    entry = journal.find(play.unit, entry_id)
    if entry and not is_gm:
        entry = entry.part_for(play.caller.user_id, play.caller.channel_id)
    if entry and entry.events:
        return seen(entry, full=is_gm)
    raise Refusal("There is no record of that for you. See /log for what there is.")
