"""An edited file meets a game in progress: what the edit changed is changed, and nothing else."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from rules.adventures.pieces import Piece, PieceName, by_identity
from rules.model import Frozen
from rules.text.names import fold

T = TypeVar("T")
F = TypeVar("F", bound=Frozen)
Renames = Mapping[PieceName, PieceName]


class Revision(NamedTuple):
    added: list[Piece]
    changed: list[tuple[Piece, Piece]]  # each as it was, and as it is now
    removed: list[Piece]

    @property
    def counts(self) -> tuple[int, int, int]:
        return len(self.added), len(self.changed), len(self.removed)


def revision(old: Iterable[Piece], new: Iterable[Piece], renames: Renames) -> Revision:
    was = {renames.get(piece.label, piece.label).identity: piece for piece in old}
    now = by_identity(new)
    return Revision(
        [piece for key, piece in now.items() if key not in was],
        [(was[key], piece) for key, piece in now.items() if was.get(key, piece) != piece],
        [piece for key, piece in was.items() if key not in now],
    )


def edits(old: Frozen | None, new: Frozen, fields: Iterable[str] | None = None) -> dict[str, Any]:
    """The new value of each field that differs. With no `old`, they all do."""
    values = {name: getattr(new, name) for name in fields or type(new).model_fields}
    return {name: v for name, v in values.items() if old is None or getattr(old, name) != v}


def merged(
    live: Sequence[T], old: Sequence[T], new: Sequence[T], key: Callable[[T], Hashable]
) -> tuple[T, ...]:
    """A list in play, with the entries that the file has added, changed or dropped.

    They come in the file's order, and then those that were added by commands.
    """
    if tuple(old) == tuple(new):
        return tuple(live)
    was, now, kept = ({key(each): each for each in entries} for entries in (old, new, live))
    from_file = (kept.get(at) if was.get(at) == each else each for at, each in now.items())
    own = (each for at, each in kept.items() if at not in was and at not in now)
    return (*(each for each in from_file if each is not None), *own)


def under_new_names(entries: Iterable[F], renames: Mapping[str, str]) -> tuple[F, ...]:
    """`renames` has the new name for each old one, folded."""
    return tuple(
        each.but(name=renames.get(fold(name), name))
        for each in entries
        for name in [vars(each)["name"]]
    )


def place_kept(scene: str, old: Sequence[str], new: Sequence[str]) -> str:
    """The GM's scene or, if that has left the file, the nearest after it, or else before it."""
    at = old.index(scene) if scene in old else 0
    return next((name for name in (scene, *old[at:], *reversed(old)) if name in new), "")
