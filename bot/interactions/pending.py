"""What is kept in memory between a question and its answer. No game state is here."""

from typing import Generic, TypeVar

T = TypeVar("T")
MAX_PENDING = 300


class Pending(Generic[T]):
    """The newest few of something, each for the one person it was kept for."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, str], T] = {}

    def keep(self, user_id: int, token: object, value: T) -> None:
        self._kept.pop((user_id, str(token)), None)
        self._kept[user_id, str(token)] = value
        if len(self._kept) > MAX_PENDING:
            del self._kept[next(iter(self._kept))]

    def find(self, user_id: int, token: object) -> T | None:
        return self._kept.get((user_id, str(token)))

    def take(self, user_id: int, token: object) -> T | None:
        return self._kept.pop((user_id, str(token)), None)
