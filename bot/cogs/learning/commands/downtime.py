"""/downtime: opening one, and making plans. The calendar previews and plays it."""

from collections.abc import Iterable

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.actions import cast
from bot.cogs.characters.commands import options
from bot.cogs.learning.actions import downtime
from bot.cogs.learning.gm_views import downtime as gm_views
from bot.cogs.learning.player_views import downtime as views
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.interactions.tree import CommandGroup
from bot.core.messages.parts import Message
from bot.core.play import Play
from rules.learning.downtime import Downtime
from rules.waits import DUE_OPTION

group = CommandGroup(name="downtime", description="Months of study and work in one step")

cards.gm_card(Downtime, lambda play, record: gm_views.card(downtime.roll_call(play, record)))


@options.searching
def planners(play: Play, search: cast.Search) -> Iterable[str]:
    return (cast.character_and_crew_names if play.is_gm else cast.playable_names)(play, search)


class DowntimeCommands(Cog):
    @group.command(name="open", description="Open a span of time for everyone's plans")
    @app_commands.describe(
        span="How long, such as 6 months", due=f"{DUE_OPTION}. You are then told that it is ready"
    )
    async def open_downtime(
        self, interaction: Interaction, span: str, due: str | None = None
    ) -> None:
        await flow.act(
            interaction, lambda play: downtime.open_downtime(play, span, due), gm_views.card
        )

    @for_everyone
    @group.command(description="Make or change a plan for the open downtime")
    @app_commands.describe(who="A character, if not your usual one. A GM may name a crew")
    @app_commands.autocomplete(who=planners)
    async def plan(self, interaction: Interaction, who: str | None = None) -> None:
        await flow.look(
            interaction, lambda play: downtime.plan_to_change(play, who), views.plan_or_form
        )

    @group.command(description="Call off the open downtime and drop its plans")
    async def cancel(self, interaction: Interaction) -> None:
        called_off = Message("The downtime is called off. `/undo` brings it back, with its plans.")
        await flow.act(interaction, downtime.cancel, lambda _: called_off)


@handles("downtime.stop")
async def stop_plan(interaction: Interaction, key: str) -> None:
    await flow.act(
        interaction, lambda play: downtime.stop_plan(play, key), views.plan_stopped, replace=True
    )


@handles("downtime.plan")
async def open_plan(interaction: Interaction, key: str, who: str | None = None) -> None:
    await flow.look(interaction, lambda play: downtime.planner_of(play, key, who), views.plan_form)


@handles("downtime.submit")
async def submit(interaction: Interaction, values: dict[str, str], key: str, who: str) -> None:
    announced, carries_on = (values.get(box) == "yes" for box in ("announced", "carries_on"))
    await flow.act(
        interaction,
        lambda play: downtime.submit(
            play, key, who, values.get("plan", ""), announced=announced, carries_on=carries_on
        ),
        views.plan_kept,
        replace="announced" not in values,  # a crew's form may have come from the GM's card
    )
