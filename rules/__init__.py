"""The game: pure functions and frozen models. No I/O or clock; dice are passed in."""
