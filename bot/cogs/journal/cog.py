from discord.ext.commands import Bot

from bot.cogs.journal.commands.log import LogCommands
from bot.cogs.journal.commands.recaps import RecapCommands


class JournalCog(LogCommands, RecapCommands):
    """The log, Why, undo and recaps."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(JournalCog())
