"""Thousands of records held as JSON, which takes a fifth of the memory.

Python returns memory only in whole arenas, so one large peak would leave the bot larger for good.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, overload

from rules.model import Frozen, Record
from rules.stored.versions import decode

R = TypeVar("R", bound=Record)


class SharedParts:
    """Lets many records hold one copy of each part that they have in common, such as a skill."""

    def __init__(self) -> None:
        self._parts: dict[tuple[Any, ...], Frozen] = {}

    def of(self, record: R) -> R:
        lists = {
            name: tuple(map(self._one_copy, value))
            for name, value in vars(record).items()
            if type(value) is tuple and value and isinstance(value[0], Frozen)
        }
        return record.but(**lists) if lists else record

    def _one_copy(self, part: Frozen) -> Frozen:
        try:
            return self._parts.setdefault((type(part), *vars(part).values()), part)
        except TypeError:  # it holds a dictionary, so it cannot be looked up
            return part


class Packed(Sequence[R]):
    """Each record is parsed when it is looked at, and is not kept."""

    def __init__(self, kind: type[R], bodies: Iterable[str]) -> None:
        self._kind, self._bodies = kind, list(bodies)

    def __len__(self) -> int:
        return len(self._bodies)

    @overload
    def __getitem__(self, at: int) -> R: ...

    @overload
    def __getitem__(self, at: slice) -> list[R]: ...

    def __getitem__(self, at: int | slice) -> R | list[R]:
        if isinstance(at, slice):
            return [decode(self._kind, body) for body in self._bodies[at]]
        return decode(self._kind, self._bodies[at])

    def ordered_by(self, key: Callable[[R], str]) -> "Packed[R]":
        kind = self._kind
        return Packed(kind, sorted(self._bodies, key=lambda body: key(decode(kind, body))))
