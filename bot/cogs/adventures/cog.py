from discord.ext.commands import Bot

from bot.cogs.adventures.commands.adventures import AdventureCommands


class AdventuresCog(AdventureCommands):
    """Adventure files: a GM's notes, loaded and opened piece by piece."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(AdventuresCog())
