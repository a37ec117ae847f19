"""The scenes as the demo's page offers them."""

import importlib
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.demo import scenes
from bot.demo.table import Table


class Scene(NamedTuple):
    name: str
    title: str
    about: str
    steps: Sequence[tuple[str, str]]  # who, and what they might try
    is_seated: bool  # whether it begins with a campaign and two characters
    play: Callable[[Table], Awaitable[None]]


def scene_named(name: str) -> Scene:
    module = importlib.import_module(f"{scenes.__name__}.{name}")
    title, _, about = " ".join((module.__doc__ or "").split()).partition(". ")
    return Scene(name, title, about, module.STEPS, getattr(module, "SEATED", True), module.play)
