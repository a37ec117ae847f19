"""Long lists, a page at a time."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from bot.core.messages.parts import Button

T = TypeVar("T")


class Page(Generic[T]):
    """One page of a list, counted from 0. If the list has shrunk since, it is the last."""

    def __init__(self, everything: Sequence[T], number: int, size: int) -> None:
        self.count = max(len(everything) - 1, 0) // size + 1
        self.number = min(number, self.count - 1)
        self.items = everything[self.number * size : (self.number + 1) * size]

    @property
    def footer(self) -> str:
        return f"Page {self.number + 1:,} of {self.count:,}" if self.count > 1 else ""

    def buttons(self, action: str, *args: object) -> list[Button]:
        return pager(action, args, self.number, has_more=self.number + 1 < self.count)


def pager(action: str, args: Sequence[object], page: int, *, has_more: bool) -> list[Button]:
    """Back and More buttons. The page number is their handler's last argument."""
    back = [Button("Back", action, [*args, page - 1])] if page else []
    return back + ([Button("More", action, [*args, page + 1])] if has_more else [])
