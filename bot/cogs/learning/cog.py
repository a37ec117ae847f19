from discord.ext.commands import Bot

from bot.cogs.learning.commands.careers import CareerCommands
from bot.cogs.learning.commands.downtime import DowntimeCommands
from bot.cogs.learning.commands.learning import LearningCommands


class LearningCog(CareerCommands, DowntimeCommands, LearningCommands):
    """Study, downtime and careers."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(LearningCog())
