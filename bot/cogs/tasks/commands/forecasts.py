"""/task odds and /task reveal, and their buttons."""

from collections.abc import Callable
from functools import partial

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.commands import options
from bot.cogs.tasks.actions import find, forecasts, reveal
from bot.cogs.tasks.actions.forecasts import Query
from bot.cogs.tasks.commands import forecasting
from bot.cogs.tasks.commands.tasks import WHICH, task, task_names
from bot.cogs.tasks.gm_views import forecasts as views
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from bot.core.play import Play


async def ended_names(interaction: Interaction, typed: str) -> flow.Choices:
    return await flow.suggest(interaction, typed, lambda play: find.ended(play, typed))


async def _forecast(
    interaction: Interaction, ask: Callable[[Play], Query], *, replace: bool = False
) -> None:
    show = partial(forecasting.forecast, flow.bot_of(interaction).worker_process)
    await flow.look(interaction, ask, show, replace=replace)


class ForecastCommands(Cog):
    @task.command(description="Forecast how long a task will take")
    @app_commands.describe(
        task=WHICH,
        deadline="For the chance of finishing in time: a span such as 2 min, a date, or rounds",
        who="Suppose that this character or crew does it, in place of those on it",
        leader="Suppose that this character leads",
    )
    @app_commands.autocomplete(
        task=task_names, who=options.characters_and_crews, leader=options.characters
    )
    async def odds(
        self,
        interaction: Interaction,
        task: str | None = None,
        deadline: str | None = None,
        who: str | None = None,
        leader: str | None = None,
    ) -> None:
        await _forecast(
            interaction, lambda play: forecasts.by_name(play, task, deadline, who, leader)
        )

    @task.command(name="reveal", description="Show the table how a task that is over went")
    @app_commands.describe(task="Which task, if not the last to end in this channel")
    @app_commands.autocomplete(task=ended_names)
    async def reveal_task(self, interaction: Interaction, task: str | None = None) -> None:
        await flow.act(interaction, lambda play: reveal.by_name(play, task), views.revealed)


@handles("task.odds")
async def odds_button(interaction: Interaction, key: str) -> None:
    await _forecast(interaction, lambda play: forecasts.by_key(play, key))


@handles("odds.for")
async def odds_for(interaction: Interaction, key: str, who: str) -> None:
    await _forecast(interaction, lambda play: forecasts.by_key(play, key, who), replace=True)


@handles("odds.deadline")
async def ask_deadline(interaction: Interaction, key: str, who: str, leader: str) -> None:
    await flow.look(
        interaction,
        lambda play: find.by_key_for_gm(play, key),
        lambda _: views.deadline_form(key, who, leader),
    )


@handles("odds.by")
async def odds_by(
    interaction: Interaction, values: dict[str, str], key: str, who: str, leader: str
) -> None:
    deadline = values["deadline"]
    await _forecast(
        interaction, lambda play: forecasts.by_key(play, key, who, leader, deadline), replace=True
    )


@handles("task.reveal")
async def reveal_button(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: reveal.by_key(play, key), views.revealed)
