from discord.ext.commands import Bot

from bot.cogs.rolls.commands.calls import CallCommands
from bot.cogs.rolls.commands.rolls import RollCommands


class RollsCog(CallCommands, RollCommands):
    """Single rolls, called rolls, contests and Luck."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(RollsCog())
