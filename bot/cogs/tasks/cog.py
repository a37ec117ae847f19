from discord.ext.commands import Bot

from bot.cogs.tasks.commands.forecasts import ForecastCommands
from bot.cogs.tasks.commands.task_cards import TaskCardCommands
from bot.cogs.tasks.commands.tasks import TaskCommands
from bot.cogs.tasks.commands.work import WorkCommands


class TasksCog(ForecastCommands, TaskCardCommands, TaskCommands, WorkCommands):
    """Tasks that are worked a round at a time."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(TasksCog())
