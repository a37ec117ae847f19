"""An action that someone has asked for, and how its result is to be shown."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.core.messages.parts import Form, Message
from bot.core.play import Play

T = TypeVar("T")
Shown = Message | Form | None
Show = Callable[[T], Shown | Awaitable[Shown]]


@dataclass(frozen=True)
class Invocation:
    action: Callable[[Play], Any]
    show: Show[Any] | None
    writes: bool
    replace: bool = False
    then: Show[Any] | None = None
    likely_token: str | None = None
    prepare: Callable[[Play], None] | None = None  # applies the answers to its questions

    def perform(self, play: Play) -> Any:
        if self.prepare:
            self.prepare(play)
        return self.action(play)
