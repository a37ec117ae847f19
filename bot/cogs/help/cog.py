from discord.ext.commands import Bot

from bot.cogs.help.commands.help import HelpCommands
from bot.cogs.help.commands.tour import TourCommands


class HelpCog(HelpCommands, TourCommands):
    """The help pages and the tour."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(HelpCog())
