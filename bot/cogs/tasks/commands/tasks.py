"""/task: making tasks, looking at them, and their rosters."""

from collections.abc import Callable
from enum import Enum
from inspect import Parameter, signature
from typing import Any, Literal, TypeVar

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.campaigns.actions import campaigns
from bot.cogs.characters.actions.skills import campaign_skills
from bot.cogs.characters.commands import options
from bot.cogs.stores.commands.stores import store_names
from bot.cogs.tasks.actions import create, find, forecasts, roster
from bot.cogs.tasks.actions.options import PLAIN_LABOUR, campaign_attributes
from bot.cogs.tasks.actions.scheduling import NOTHING
from bot.cogs.tasks.commands import forecasting
from bot.cogs.tasks.gm_views import tasks as gm_views
from bot.cogs.tasks.player_views import tasks as table_views
from bot.core.interactions import flow
from bot.core.interactions.context import ChannelOrThread, places_of
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.tree import CommandGroup
from bot.core.messages.parts import Message
from bot.core.messages.text import UNDO_HINT, bold
from bot.core.play import Play
from bot.core.suggesting import suggesting
from rules.tasks.options import OPTIONS, TakenBy, TaskOptions, type_of
from rules.tasks.seen import TaskSeen
from rules.tasks.task import Task

task = CommandGroup(name="task", description="Make and run long tasks")

ENDED_LISTED = 5
WHICH = "Which task, if this channel has several"
AFTER = "What must be done before it starts: tasks or projects, with commas between them"
HOURS = "On a project: the hours a day that they give it, if not all 8"
NAME = "What players will call it"
CHANNEL = "Where it is played, if not here"
Callback = TypeVar("Callback", bound=Callable[..., Any])


def own_channel(play: Play, channel: ChannelOrThread | None) -> int | None:
    """The id of the channel that a GM picked for a task, if the campaign is played there."""
    if channel is None:
        return None
    play.require_gm()
    campaigns.require_played_at(play, places_of(channel, channel.id, play.caller.guild_id))
    return channel.id


task_names = suggesting(find.reachable)
showable_names = suggesting(find.showable)
awaitable_names = suggesting(lambda play: [*find.reachable(play), NOTHING] if play.is_gm else [])
preset_names = suggesting(find.presets)
saved_presets = suggesting(create.saved_presets)
skill_names = suggesting(lambda play: [PLAIN_LABOUR, *campaign_skills(play)])
attribute_names = suggesting(campaign_attributes)


async def roster_names(interaction: Interaction, typed: str) -> flow.Choices:
    named = interaction.namespace.task
    return await flow.suggest(
        interaction, typed, lambda play: roster.on_roster(find.for_gm(play, named))
    )


_SUGGESTERS = {
    "preset": preset_names,
    "skill": skill_names,
    "attribute": attribute_names,
    "character": options.characters,
    "crew": options.characters_and_crews,
    "task": task_names,
    "store": store_names,
}


def with_task_options(command: TakenBy) -> Callable[[Callback], Callback]:
    """Give a command its options from `TaskOptions`, as its `**typed`. They come before its own
    keyword-only ones."""
    taken = {name: option for name, option in OPTIONS.items() if command in option.taken_by}
    is_project = command is TakenBy.PROJECT_NEW
    describe = app_commands.describe(
        **{name: (is_project and each.about_project) or each.about for name, each in taken.items()}
    )
    autocomplete = app_commands.autocomplete(
        **{name: _SUGGESTERS[each.suggests] for name, each in taken.items() if each.suggests}
    )

    def decorate(callback: Any) -> Any:
        own = signature(callback)
        first = [p for p in own.parameters.values() if p.kind is p.POSITIONAL_OR_KEYWORD]
        last = [p for p in own.parameters.values() if p.kind is p.KEYWORD_ONLY]
        callback.__signature__ = own.replace(parameters=[*first, *map(_parameter, taken), *last])
        return describe(autocomplete(callback))

    return decorate


def _parameter(name: str) -> Parameter:
    field, kind = TaskOptions.model_fields[name], type_of(name)
    limits = [getattr(m, end) for m in field.metadata for end in ("ge", "le") if hasattr(m, end)]
    annotation: Any = kind
    if issubclass(kind, Enum):
        annotation = Literal[tuple(each.value for each in kind)]
    elif limits:
        annotation = app_commands.Range[kind, limits[0], limits[1]]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=field.default, annotation=annotation)


class TaskCommands(Cog):
    @task.command(description="Make a task with a hidden total")
    @app_commands.describe(name=NAME, channel=CHANNEL)
    @with_task_options(TakenBy.TASK_NEW)
    async def new(
        self,
        interaction: Interaction,
        name: str,
        *,
        channel: ChannelOrThread | None = None,
        **typed: Any,
    ) -> None:
        def make(play: Play) -> tuple[Task, forecasts.Query]:
            channel_id = own_channel(play, channel)
            made, sized_for = create.new(play, name, TaskOptions(**typed), channel_id)
            return made, forecasts.of_new(play, made, sized_for)

        worker = flow.bot_of(interaction).worker_process
        await flow.act(
            interaction,
            make,
            lambda made: gm_views.card(made[0]),
            then=lambda made: forecasting.forecast_of_new(worker, made[1]),
        )

    @for_everyone
    @task.command(description="See how a task stands, or how one ended")
    @app_commands.describe(task=WHICH)
    @app_commands.autocomplete(task=showable_names)
    async def show(self, interaction: Interaction, task: str | None = None) -> None:
        await flow.look(
            interaction,
            lambda play: find.to_show(play, task),
            lambda found: (
                table_views.task_status(found)
                if isinstance(found, TaskSeen)
                else gm_views.card(found)
            ),
        )

    @for_everyone
    @task.command(name="list", description="List the tasks that are under way")
    async def list_tasks(self, interaction: Interaction) -> None:
        def listing(play: Play) -> Message:
            if play.is_gm:
                return gm_views.task_list(find.reachable(play))
            return table_views.task_list(
                [find.seen(play, each) for each in find.here(play).values()],
                [find.seen(play, each) for each in find.ended_here(play)[:ENDED_LISTED]],
            )

        await flow.look(interaction, listing, lambda message: message)

    @task.command(description="Put a crew or a character on a task")
    @app_commands.describe(
        who="A crew, a character, or a new crew such as 12 x Masonry-12 ST 11",
        task=WHICH,
        replacing="Who comes off it at the same time",
        hours=HOURS,
    )
    @app_commands.autocomplete(
        who=options.characters_and_crews, task=task_names, replacing=roster_names
    )
    async def assign(
        self,
        interaction: Interaction,
        who: str,
        task: str | None = None,
        replacing: str | None = None,
        hours: float | None = None,
    ) -> None:
        await flow.act(
            interaction,
            lambda play: roster.assign(play, task, who, replacing, hours),
            gm_views.card,
        )

    @task.command(description="Take a crew or a character off a task")
    @app_commands.describe(who="Who", task=WHICH, count="How many of a crew, if not all")
    @app_commands.autocomplete(who=roster_names, task=task_names)
    async def remove(
        self, interaction: Interaction, who: str, task: str | None = None, count: int | None = None
    ) -> None:
        await flow.act(
            interaction, lambda play: roster.remove(play, task, who, count), gm_views.card
        )

    @for_everyone
    @task.command(description="Stop working on a task")
    @app_commands.describe(task=WHICH, character=options.CHARACTER)
    @app_commands.autocomplete(task=task_names, character=options.characters)
    async def leave(
        self, interaction: Interaction, task: str | None = None, character: str | None = None
    ) -> None:
        await flow.act(
            interaction, lambda play: roster.leave(play, find.named(play, task), character)
        )

    @for_everyone
    @task.command(description="Leave a standing order to work each round, or take it back")
    @app_commands.describe(task=WHICH, character=options.CHARACTER)
    @app_commands.autocomplete(task=task_names, character=options.characters)
    async def standing(
        self, interaction: Interaction, task: str | None = None, character: str | None = None
    ) -> None:
        await flow.act(
            interaction, lambda play: roster.standing_order(play, find.named(play, task), character)
        )

    @task.command(description="Save a task as a preset of this campaign")
    @app_commands.describe(
        task=WHICH,
        name="The preset's name",
        private="Keep it from the players; the default if it has your own text",
    )
    @app_commands.autocomplete(task=task_names)
    async def save(
        self,
        interaction: Interaction,
        task: str | None = None,
        name: str | None = None,
        private: bool | None = None,
    ) -> None:
        await flow.act(
            interaction,
            lambda play: create.save_preset(
                play, find.any_for_gm(play, task), name, private=private
            ),
            gm_views.preset_saved,
        )

    @task.command(description="Delete a preset that you saved")
    @app_commands.describe(preset="Which")
    @app_commands.autocomplete(preset=saved_presets)
    async def forget(self, interaction: Interaction, preset: str) -> None:
        await flow.act(
            interaction,
            lambda play: create.forget_preset(play, preset),
            lambda gone: Message(f"Deleted the preset {bold(gone.name)}. {UNDO_HINT}"),
        )
