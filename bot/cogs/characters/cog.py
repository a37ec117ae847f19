from discord.ext.commands import Bot

from bot.cogs.characters.commands.characters import CharacterCommands
from bot.cogs.characters.commands.conditions import ConditionCommands
from bot.cogs.characters.commands.crews import CrewCommands


class CharactersCog(CharacterCommands, ConditionCommands, CrewCommands):
    """Characters, crews and the levels at which they roll."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(CharactersCog())
