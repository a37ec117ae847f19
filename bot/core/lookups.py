"""Finding what a button or form refers to, which may have been deleted or undone since."""

from typing import TypeVar

from bot.core.play import Play
from rules.errors import Refusal
from rules.model import Record
from storage import journal
from storage.journal import Entry

R = TypeVar("R", bound=Record)


def existing(play: Play, kind: type[R], key: str, if_gone: str) -> R:
    record = play.records.get(kind, key)
    if record is None:
        raise Refusal(if_gone)
    return record


def standing_entry(play: Play, entry_id: int, if_undone: str) -> Entry:
    entry = journal.find(play.unit, entry_id)
    if entry is None or entry.undone:
        raise Refusal(if_undone)
    return entry
