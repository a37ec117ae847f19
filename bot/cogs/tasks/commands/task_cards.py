"""Changing a task that is under way: the GM's card, and the /task commands that do the same."""

from collections.abc import Callable
from typing import Any, Literal

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.tasks.actions import adjust, create, find, setbacks, work
from bot.cogs.tasks.actions.scheduling import Scheduling
from bot.cogs.tasks.commands.tasks import (
    AFTER,
    WHICH,
    awaitable_names,
    own_channel,
    task,
    task_names,
    with_task_options,
)
from bot.cogs.tasks.gm_views import tasks as views
from bot.cogs.tasks.gm_views.work import setback_due
from bot.core.delivery import cards
from bot.core.interactions import flow, router
from bot.core.interactions.context import ChannelOrThread
from bot.core.interactions.router import handles
from bot.core.messages.parts import Button, Form, Message
from bot.core.messages.text import bold, dotted, plain
from bot.core.play import Play
from rules.tasks.options import TakenBy, TaskOptions
from rules.tasks.setbacks import Setback
from rules.tasks.task import Target, Task
from storage.records import address_of

cards.gm_card(Task, lambda _, shown: views.card(shown))

CHANGES: dict[str, Callable[[Play, Task], Task]] = {
    "pause": adjust.pause,
    "resume": adjust.resume,
    "finish": adjust.finish,
    "abandon": adjust.abandon,
}
FORMS: dict[str, Callable[[Task], Form]] = {
    "modifier": views.modifier_form,
    "milestones": views.milestones_form,
    "goals": views.goals_form,
}


async def change(interaction: Interaction, key: str, how: Callable[[Play, Task], Task]) -> None:
    def changed_card(play: Play) -> Message:
        return cards.draw_for_gm(play, address_of(how(play, find.by_key_for_gm(play, key))))

    await flow.act(interaction, changed_card, lambda card: card, replace=True)


class TaskCardCommands(Cog):
    @task.command(name="set", description="Change a task's numbers or settings")
    @app_commands.describe(
        task=WHICH,
        progress="Its true progress",
        channel="Move it to this channel",
        calendar="Whether it is a project, which is worked whenever the clock moves",
        after=AFTER,
        order="Its place among the projects. Where hours clash, the first gets them",
    )
    @app_commands.autocomplete(task=task_names, after=awaitable_names)
    @with_task_options(TakenBy.TASK_SET)
    async def set_options(
        self,
        interaction: Interaction,
        task: str | None = None,
        *,
        progress: int | None = None,
        channel: ChannelOrThread | None = None,
        calendar: bool | None = None,
        after: str | None = None,
        order: int | None = None,
        **typed: Any,
    ) -> None:
        await flow.act(
            interaction,
            lambda play: adjust.set_options(
                play,
                task,
                TaskOptions(**typed),
                progress,
                own_channel(play, channel),
                Scheduling(calendar, after, order),
            ),
            views.card,
        )

    @task.command(description="Put a named modifier in force on a task, or remove one")
    @app_commands.describe(
        modifier="Such as dark -3. A value of 0 removes it",
        task=WHICH,
        on="Whether it changes the skill, as usual, or the progress score",
        hidden="Keep it from the players, who then see no levels",
    )
    @app_commands.autocomplete(task=task_names)
    async def modifier(
        self,
        interaction: Interaction,
        modifier: str,
        task: str | None = None,
        on: Target | None = None,
        hidden: bool | None = None,
    ) -> None:
        await flow.act(
            interaction,
            lambda play: adjust.set_modifiers(
                play, find.for_gm(play, task), modifier, on, hidden=hidden
            ),
            views.card,
        )

    @task.command(description="Write lines that the table hears as the work goes on")
    @app_commands.describe(task=WHICH)
    @app_commands.autocomplete(task=task_names)
    async def milestones(self, interaction: Interaction, task: str | None = None) -> None:
        await flow.look(interaction, lambda play: find.for_gm(play, task), views.milestones_form)

    @task.command(description="Give a task several goals, in your secret order")
    @app_commands.describe(task=WHICH)
    @app_commands.autocomplete(task=task_names)
    async def goals(self, interaction: Interaction, task: str | None = None) -> None:
        await flow.look(interaction, lambda play: find.for_gm(play, task), views.goals_form)

    @task.command(name="round", description="End the round, or let one pass")
    @app_commands.describe(task=WHICH)
    @app_commands.autocomplete(task=task_names)
    async def next_round(self, interaction: Interaction, task: str | None = None) -> None:
        await flow.act(
            interaction, lambda play: work.end_round(play, find.for_gm(play, task)), views.card
        )

    @task.command(description="Abandon a task, or finish it at once")
    @app_commands.describe(task=WHICH, how="How it ends")
    @app_commands.autocomplete(task=task_names)
    async def end(
        self,
        interaction: Interaction,
        task: str | None = None,
        how: Literal["abandon", "finish"] = "abandon",
    ) -> None:
        await flow.act(
            interaction, lambda play: CHANGES[how](play, find.for_gm(play, task)), views.card
        )


@handles("task.do")
async def do(interaction: Interaction, key: str, what: str) -> None:
    if " " in what:  # a choice on the menu that stands for a button: its handler and its argument
        handler, argument = what.split(" ")
        await router.handlers[handler](interaction, key, argument)
    elif what in CHANGES:
        await change(interaction, key, CHANGES[what])
    elif what in FORMS:
        await flow.look(interaction, lambda play: find.by_key_for_gm(play, key), FORMS[what])
    elif what == "setback":
        await flow.look(interaction, lambda play: setbacks.pending(play, key), setback_due)
    elif what == "save":
        await flow.act(
            interaction,
            lambda play: create.save_preset(
                play, find.by_key_for_gm(play, key), None, private=None
            ),
            views.preset_saved,
        )
    else:
        await router.handlers["task.odds"](interaction, key)


@handles("task.points")
async def add_points(interaction: Interaction, key: str, amount: str) -> None:
    await change(interaction, key, lambda play, found: adjust.add_points(play, found, int(amount)))


@handles("task.round")
async def end_round(interaction: Interaction, key: str, entry: str) -> None:
    await change(interaction, key, lambda play, found: work.end_round(play, found, entry))


@handles("task.modifier")
async def modifier_answer(interaction: Interaction, values: dict[str, str], key: str) -> None:
    on, hidden = views.MODIFIER_KINDS[values["on"]]
    await change(
        interaction,
        key,
        lambda play, found: adjust.set_modifiers(play, found, values["text"], on, hidden=hidden),
    )


@handles("task.milestones")
async def milestones_answer(interaction: Interaction, values: dict[str, str], key: str) -> None:
    text = views.typed_lines(values)
    await change(interaction, key, lambda play, found: adjust.set_milestones(play, found, text))


@handles("task.goals")
async def goals_answer(interaction: Interaction, values: dict[str, str], key: str) -> None:
    text = views.typed_lines(values)
    await change(interaction, key, lambda play, found: adjust.set_goals(play, found, text))


@handles("setback")
async def setback(interaction: Interaction, key: str, number: str, chosen: str = "") -> None:
    if not chosen:  # picked from a list of several
        await flow.look(
            interaction, lambda play: setbacks.pending(play, key, int(number)), setback_due
        )
        return
    is_false_result = chosen == Setback.WRONG and await flow.peek(
        interaction, lambda play: setbacks.needs_false_text(play, key)
    )
    if is_false_result or chosen == Setback.OTHER:
        form = views.setback_form(key, number, chosen, is_false_result=bool(is_false_result))
        await flow.look(interaction, lambda play: setbacks.pending(play, key), lambda _: form)
    else:
        await setback_answer(interaction, {"text": ""}, key, number, chosen)


@handles("setback.text")
async def setback_answer(
    interaction: Interaction, values: dict[str, str], key: str, number: str, chosen: str
) -> None:
    def settled(result: tuple[Task, str]) -> Message:
        changed, effect = result
        if changed.awaits_setback:
            return setback_due(setbacks.due(changed))
        undo = Button("Undo", "undo", [changed.last_entry])
        return Message(dotted(bold(changed.name), plain(effect)), controls=[undo])

    await flow.act(
        interaction,
        lambda play: setbacks.choose(play, key, int(number), Setback(chosen), values["text"]),
        settled,
        replace=True,
    )
