"""The pieces that an event on the calendar can open."""

from collections.abc import Iterator
from functools import partial

from bot.cogs.adventures.actions import lookup, opening, scenes
from bot.cogs.calendar.actions.events import Openable, on_events_open
from bot.core.play import Play
from rules.adventures.records import piece_key
from rules.errors import Refusal
from rules.text.names import listed


@on_events_open
def _pieces(play: Play) -> Iterator[Openable]:
    for adventure in lookup.adventures(play).values():
        for label in lookup.contents_of(play, adventure).pieces:
            key = piece_key(adventure.key, label)
            yield Openable(key, label.name, f"{label} ({adventure.name})", partial(_open, key))


def _open(key: str, play: Play) -> str:
    piece = lookup.piece_at(play, key)
    if piece.piece.label.is_scene:
        scenes.go_to(play, key)
        return f"Your place is now {piece.piece.name}. Read it from /adventure show."
    opened = opening.open_piece(play, piece)
    if not isinstance(opened, opening.Opened):
        raise Refusal("Its adventure waits to be checked. See /gm.")
    return f"Opened {listed(lookup.name_of(*each) for each in opened.made)}."
