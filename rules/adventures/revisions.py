"""An edited file meets a game in progress: what the edit changed is changed, and nothing else."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from rules.adventures.pieces import Piece, by_identity
from rules.model import Frozen

T = TypeVar("T")


class Revision(NamedTuple):
    added: list[Piece]
    changed: list[tuple[Piece, Piece]]  # each as it was, and as it is now
    removed: list[Piece]

    @property
    def counts(self) -> tuple[int, int, int]:
        return len(self.added), len(self.changed), len(self.removed)


def revision(old: Iterable[Piece], new: Iterable[Piece]) -> Revision:
    was, now = by_identity(old), by_identity(new)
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
    """A list in play, with the entries that the file has added, changed or dropped."""
    if tuple(live) == tuple(old):
        return tuple(new)
    was, now = {key(each): each for each in old}, {key(each): each for each in new}
    kept = {key(each): each for each in live if key(each) in now or key(each) not in was}
    return tuple((kept | {at: each for at, each in now.items() if was.get(at) != each}).values())
