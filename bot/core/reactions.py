"""How a lower part of the bot is served by a higher one, which it may not import."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

Reaction = TypeVar("Reaction", bound=Callable[..., Any])


class Reactions(Generic[Reaction]):
    """The lower part declares and runs these. A higher one uses it as a decorator."""

    def __init__(self) -> None:
        self._added: list[Reaction] = []

    def __call__(self, reaction: Reaction) -> Reaction:
        self._added.append(reaction)
        self._added.sort(key=lambda each: each.__module__)  # and not by which was imported first
        return reaction

    def __iter__(self) -> Iterator[Reaction]:
        return iter(self._added)
