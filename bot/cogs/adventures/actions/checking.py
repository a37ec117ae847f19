"""What players could be told. The GM checks it once for an adventure that 0.2.0 imported.

That version stored spoilers as typed, which can still be taken out. It also stored callouts and
nested lists as plain words, which only the GM can tell from the rest.
"""

from dataclasses import dataclass

from bot.cogs.adventures.actions import lookup
from bot.core.play import Play
from rules.adventures.pieces import AdventureFile, Piece
from rules.adventures.records import Adventure
from rules.adventures.told import reworded
from rules.text.asides import parted


@dataclass(frozen=True)
class Tellable:
    adventure: Adventure
    file: AdventureFile


def tellable(play: Play, adventure: Adventure) -> Tellable:
    return Tellable(adventure, file_of(play, adventure))


def file_of(play: Play, adventure: Adventure) -> AdventureFile:
    contents = lookup.contents_of(play, adventure)
    pieces = [each.piece for each in lookup.prepared(play, adventure.key, contents.pieces)]
    if not adventure.is_checked:
        pieces = list(map(_with_asides_as_notes, pieces))
    return AdventureFile(name=adventure.name, notes=contents.notes, pieces=tuple(pieces))


def _with_asides_as_notes(piece: Piece) -> Piece:
    notes = [piece.notes]

    def without_asides(_when: str, text: str) -> str:
        parts = parted(text)
        notes.extend(parts.asides)
        return parts.open.strip()

    piece = reworded(piece, without_asides)
    return piece.but(notes="\n\n".join(filter(None, notes)))
