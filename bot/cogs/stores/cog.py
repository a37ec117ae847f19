from discord.ext.commands import Bot

from bot.cogs.stores.commands.stores import StoreCommands
from bot.cogs.stores.commands.upkeep import UpkeepCommands


class StoresCog(StoreCommands, UpkeepCommands):
    """Goods, purses and upkeep."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(StoresCog())
