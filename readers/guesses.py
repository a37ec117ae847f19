"""What a reader gives back when typed text has no clear structure."""

from typing import NamedTuple


class Guess(NamedTuple):
    """A reading with one item a line. Nothing is saved from it until its writer confirms it."""

    lines: str
    reason: str  # short enough for the note of a form's box
