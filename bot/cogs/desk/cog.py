from discord.ext.commands import Bot

from bot.cogs.desk.commands.desk import DeskCommands


class DeskCog(DeskCommands):
    """What waits for a GM, and messages that could not be delivered."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(DeskCog())
