from discord.ext.commands import Bot

from bot.cogs.desk.commands.desk import DeskCommands
from bot.cogs.desk.commands.me import MeCommands


class DeskCog(DeskCommands, MeCommands):
    """The GM's desk and the player's, and messages that could not be delivered."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(DeskCog())
