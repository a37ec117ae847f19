from discord.ext.commands import Bot

from bot.cogs.research.commands.planting import PlantingCommands
from bot.cogs.research.commands.research import SearchCommands
from bot.cogs.research.commands.sources import SourceCommands


class ResearchCog(PlantingCommands, SearchCommands, SourceCommands):
    """Sources, searches and the books that characters write."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(ResearchCog())
