"""An adventure in a campaign. Its pieces are records of their own kind, which no player's command
reads. Opening one makes the real task, topic, source or character from it."""

from typing import Literal

from rules.adventures.pieces import Piece, PieceName
from rules.marks import RecordKey, Writing
from rules.model import Event, Record, Told
from rules.text.names import key_for

MAX_ADVENTURES = 50
COPIES_REMEMBERED = 50


class Adventure(Record, stored_as="adventures"):
    name: Writing
    pieces: int
    scene: Writing = ""  # the GM's place
    is_checked: bool = False  # whether what it would tell has none of the GM's own text


class AdventureContents(Record, stored_as="adventure_contents"):
    """Apart from the adventure, whose key it has, so that listing adventures loads little."""

    notes: Writing = ""
    pieces: tuple[PieceName, ...]  # in the order of the file

    @property
    def scenes(self) -> list[str]:
        return [label.name for label in self.pieces if label.is_scene]


class PreparedPiece(Record, stored_as="adventure_pieces"):
    adventure: RecordKey
    piece: Piece
    rivals: tuple[Writing, ...] = ()  # the tasks that race it, and so come in with it
    made: tuple[RecordKey, ...] = ()  # what opening it has made, oldest first

    @property
    def shelf(self) -> str:
        return piece_shelf(self.adventure)

    def having_made(self, key: str) -> "PreparedPiece":
        return self.but(made=(*self.made, key)[-COPIES_REMEMBERED:])


def piece_shelf(adventure_key: str) -> str:
    return f"adventure:{adventure_key}"


def piece_key(adventure_key: str, label: PieceName) -> str:
    return key_for(adventure_key, *label.identity)


class AdventureHandled(Event, stored_as="adventure.handled"):
    name: Writing
    how: Literal["imported", "revised", "opened", "deleted"]
    pieces: int
    first: Writing | None = None  # the name of the first of them


class SceneReached(Event, stored_as="scene.reached"):
    adventure: Writing
    scene: Writing


class ReadAloud(Told, stored_as="scene.read_aloud"):
    text: Writing
