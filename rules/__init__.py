"""The game: pure functions and frozen models. No I/O or clock; dice are passed in."""

from rules.released import old_paths

old_paths.serve()
