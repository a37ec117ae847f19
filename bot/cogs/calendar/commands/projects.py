"""/project: tasks on the calendar."""

from typing import Any

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.calendar.actions import projects, proposals
from bot.cogs.calendar.gm_views import projects as views
from bot.cogs.calendar.player_views.calendar import proposal_sent
from bot.cogs.characters.commands import options
from bot.cogs.research.actions.manuscripts import SHAPE_NAMES
from bot.cogs.tasks.commands import tasks
from bot.cogs.tasks.commands.tasks import AFTER, CHANNEL, NAME, with_task_options
from bot.cogs.tasks.gm_views.tasks import card
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.context import ChannelOrThread
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.interactions.tree import CommandGroup
from bot.core.play import Play
from bot.core.suggesting import suggesting
from rules.calendar.proposals import Proposal
from rules.tasks.options import OPTIONS, TakenBy, TaskOptions

project = CommandGroup(name="project", description="Work that goes on as game time passes")

cards.gm_card(Proposal, lambda _, proposal: views.proposal_card(proposal), gone=views.ANSWERED)


book_shapes = suggesting(lambda _: list(SHAPE_NAMES))


class ProjectCommands(Cog):
    @project.command(description="Make a project, which is worked whenever the clock moves")
    @app_commands.describe(name=NAME, after=AFTER, channel=CHANNEL)
    @app_commands.autocomplete(after=tasks.awaitable_names, makes=book_shapes)
    @with_task_options(TakenBy.PROJECT_NEW)
    async def new(
        self,
        interaction: Interaction,
        name: str,
        *,
        after: str | None = None,
        channel: ChannelOrThread | None = None,
        **typed: Any,
    ) -> None:
        def make(play: Play) -> projects.NewProject:
            placing = projects.Placing(after, tasks.own_channel(play, channel))
            return projects.new(play, name, TaskOptions(**typed), placing)

        await flow.act(interaction, make, views.made)

    @for_everyone
    @project.command(description="Ask the GM for a project of your own")
    @app_commands.describe(
        name="What you want to make or do",
        skill="The skill that you would use",
        about="Anything else that the GM should know",
        character=options.CHARACTER,
        makes=OPTIONS["makes"].about,
    )
    @app_commands.autocomplete(
        skill=options.skills, character=options.characters, makes=book_shapes
    )
    async def propose(
        self,
        interaction: Interaction,
        name: str,
        skill: str | None = None,
        about: str | None = None,
        character: str | None = None,
        makes: str | None = None,
    ) -> None:
        await flow.act(
            interaction,
            lambda play: proposals.propose(play, name, skill, about, character, makes),
            proposal_sent,
        )


@handles("project.size")
async def size(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: proposals.by_key(play, key), views.sizing_form)


@handles("project.allow")
async def allow(interaction: Interaction, values: dict[str, str], key: str) -> None:
    await flow.act(interaction, lambda play: proposals.allow(play, key, values), views.made)


@handles("project.decline")
async def decline(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: proposals.decline(play, key), views.declined)


@handles("project.start")
async def start(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: projects.stop_waiting(play, key), card, replace=True)
