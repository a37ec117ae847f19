"""Making an option's autocomplete from the action that lists its names."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord import Interaction

from bot.core.interactions import flow
from bot.core.play import Play

Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, flow.Choices]]


def suggesting(names: Callable[[Play], Iterable[str]]) -> Autocomplete:
    """Where the names depend on what is typed, or on another option, call `flow.suggest`."""

    async def autocomplete(interaction: Interaction, typed: str) -> flow.Choices:
        return await flow.suggest(interaction, typed, names)

    return autocomplete
