from discord.ext.commands import Bot

from bot.cogs.calendar.commands.board import BoardCommands
from bot.cogs.calendar.commands.clock import ClockCommands
from bot.cogs.calendar.commands.dates import DateCommands
from bot.cogs.calendar.commands.projects import ProjectCommands
from bot.cogs.calendar.commands.roster import RosterCommands


class CalendarCog(BoardCommands, ClockCommands, DateCommands, ProjectCommands, RosterCommands):
    """The campaign's clock, and the projects and people that it moves."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(CalendarCog())
