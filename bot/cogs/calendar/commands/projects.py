"""/project: tasks on the calendar."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.calendar.actions import projects, proposals
from bot.cogs.calendar.gm_views import projects as views
from bot.cogs.calendar.player_views.calendar import proposal_sent
from bot.cogs.characters.commands import options
from bot.cogs.research.actions.manuscripts import SHAPE_NAMES
from bot.cogs.tasks.actions.options import Options, Sizing
from bot.cogs.tasks.commands import tasks
from bot.cogs.tasks.commands.tasks import AFTER, HOURS, RACES, SETTINGS, PolicyName, VisibilityName
from bot.cogs.tasks.gm_views.tasks import card
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.context import ChannelOrThread
from bot.core.interactions.router import handles
from bot.core.interactions.tree import CommandGroup
from bot.core.play import Play
from rules.calendar.proposals import Proposal

project = CommandGroup(name="project", description="Work that goes on as game time passes")

cards.gm_card(Proposal, lambda _, proposal: views.proposal_card(proposal), gone=views.ANSWERED)

MAKES = "A book: textbook, tutorial or reference, with its skills if you like: textbook: History"


async def book_shapes(interaction: Interaction, typed: str) -> flow.Choices:
    return await flow.suggest(interaction, typed, lambda _: list(SHAPE_NAMES))


class ProjectCommands(Cog):
    @project.command(description="GM: Make a project, which is worked whenever the clock moves")
    @app_commands.describe(
        name="What players will call it",
        preset="Start from a preset, such as build-house",
        skill="The skill that is rolled; leave out for plain labour",
        attribute="The attribute that drives progress",
        duration="Instead of points: how long it should take its crew, such as 3 weeks",
        interval="The length of a round: hour, day, or any span of an hour or more",
        crew="A crew to put on it, or a new one such as 12 x Masonry-12 ST 11",
        after=AFTER,
        makes=MAKES,
        races=RACES,
        leader="Who leads it. More than five people need a leader",
        hours=HOURS,
        character="Whom the duration is for, if not the crew; a book's author",
        hidden="Keep it from the players. It is worked all the same",
        channel="Where it is played, if not here",
        modifier="In force from the start, and counted in a duration: "
        "frost -2, or curse -2 (hidden)",
        **{
            option: SETTINGS[option]
            for option in (
                "points",
                "visibility",
                "setbacks",
                "crew_size",
                "regeneration",
                "ending",
            )
        },
    )
    @app_commands.autocomplete(
        preset=tasks.preset_names,
        skill=tasks.skill_names,
        attribute=tasks.attribute_names,
        crew=options.characters_and_crews,
        after=tasks.awaitable_names,
        makes=book_shapes,
        races=tasks.task_names,
        leader=options.characters,
        character=options.characters,
    )
    async def new(
        self,
        interaction: Interaction,
        name: str,
        preset: str | None = None,
        skill: str | None = None,
        attribute: str | None = None,
        points: int | None = None,
        duration: str | None = None,
        interval: str | None = None,
        crew: str | None = None,
        after: str | None = None,
        makes: str | None = None,
        races: str | None = None,
        leader: str | None = None,
        hours: float | None = None,
        visibility: VisibilityName | None = None,
        setbacks: PolicyName | None = None,
        character: str | None = None,
        crew_size: int | None = None,
        regeneration: str | None = None,
        modifier: str | None = None,
        ending: str | None = None,
        hidden: bool = False,
        channel: ChannelOrThread | None = None,
    ) -> None:
        typed = Options(
            skill, attribute, points, interval, visibility, setbacks,
            None, crew_size, regeneration, None, ending, modifier, races,
        )  # fmt: skip
        sizing = Sizing(duration, character, None, crew, hours)

        def make(play: Play) -> projects.NewProject:
            placing = projects.Placing(
                after, leader, hidden, tasks.own_channel(play, channel), makes=makes
            )
            return projects.new(play, name, preset, typed, sizing, placing)

        await flow.act(interaction, make, views.made)

    @project.command(description="Ask the GM for a project of your own")
    @app_commands.describe(
        name="What you want to make or do",
        skill="The skill that you would use",
        about="Anything else that the GM should know",
        character=options.CHARACTER,
        makes=MAKES,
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
