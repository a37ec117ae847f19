from discord.ext.commands import Bot

from bot.cogs.stores.commands.stores import StoreCommands


class StoresCog(StoreCommands):
    """Goods, purses and upkeep."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(StoresCog())
