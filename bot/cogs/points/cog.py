from discord.ext.commands import Bot

from bot.cogs.points.commands.points import PointCommands


class PointsCog(PointCommands):
    """Awarding and spending character points."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(PointsCog())
