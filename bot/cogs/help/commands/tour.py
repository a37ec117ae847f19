"""The guided tour. Its whole state is in its button, so it leaves nothing behind."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.help.gm_views import tour as views
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from rules.tasks.tour import pick, practice_lock

ROLLS = (9, 18, 8, 7, 3)  # chosen, so that a minute shows a success, a setback and the finish


class TourCommands(Cog):
    @app_commands.command(description="A one-minute practice run. Nothing is saved")
    async def tour(self, interaction: Interaction) -> None:
        await start(interaction)


@handles("tour.start")
async def start(interaction: Interaction) -> None:
    await flow.show(interaction, views.start(practice_lock()))


@handles("tour.roll")
async def roll(interaction: Interaction, progress: str, seconds: str) -> None:
    task = practice_lock(int(progress), int(seconds))
    played = pick(task, flow.bot_of(interaction).dice, ROLLS[task.rounds])
    await flow.show(interaction, views.rolled(*played), replace=True)
