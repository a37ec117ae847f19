"""Options that several commands share."""

from discord import Interaction

from bot.cogs.research.actions import sources
from bot.core.interactions import flow


async def source_names(interaction: Interaction, typed: str) -> flow.Choices:
    return await flow.suggest(interaction, typed, sources.visible)
