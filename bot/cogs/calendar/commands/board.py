"""/project board: the timeline, deadlines, and what a move would change."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.calendar.actions import board as boards
from bot.cogs.calendar.actions import moving
from bot.cogs.calendar.actions.board import BoardQuestion, HeldMove, WhatIf
from bot.cogs.calendar.commands.projects import project
from bot.cogs.calendar.gm_views import board as views
from bot.cogs.calendar.gm_views.roster import moved
from bot.cogs.calendar.player_views import board as player_views
from bot.cogs.tasks.actions import find
from bot.core.interactions import flow
from bot.core.interactions.offers import Users, offered_to
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.messages.text import plain
from bot.core.play import Play
from bot.core.suggesting import suggesting
from rules.calendar.board import BoardSeen
from rules.errors import Refusal
from rules.tasks.task import Task

project_names = suggesting(moving.nameable)


async def drawn(interaction: Interaction, asked: BoardQuestion | WhatIf | BoardSeen) -> Message:
    worker = flow.bot_of(interaction).worker_process
    if isinstance(asked, BoardSeen):
        return player_views.board(asked)
    if isinstance(asked, WhatIf):
        job, changed = "bot.cogs.calendar.charts:what_if_with_chart", list(asked.transfer.after)
        timeline = await worker.run(job, asked.before, asked.after, asked.stores, changed)
        return views.what_if(asked, timeline)
    if not (asked.snapshot.projects or asked.snapshot.kept):
        return views.NO_PROJECTS
    job = "bot.cogs.calendar.charts:board_with_chart"
    timeline = await worker.run(job, asked.snapshot, asked.stores, asked.deadline, asked.page)
    return views.board(asked, timeline)


async def _with_new_deadline(interaction: Interaction, asked: BoardQuestion) -> Message:
    """The deadline is saved by now, so a refusal must not read as if it were not."""
    try:
        return await drawn(interaction, asked)
    except Refusal as refusal:
        return Message(f"The deadline is saved, but there is no board. {plain(str(refusal))}")


class BoardCommands(Cog):
    @offered_to(Users.EVERYONE, gm_options=("deadline", "project"))
    @project.command(
        description="See the projects; a GM gets a forecast of their finishes and of goods"
    )
    @app_commands.describe(
        deadline="For the chance of being done in time: a date, or a span such as 3 weeks",
        name="Keep that deadline for this project. A deadline of none takes it off",
    )
    @app_commands.rename(name="project")
    @app_commands.autocomplete(name=project_names)
    async def board(
        self, interaction: Interaction, deadline: str | None = None, name: str | None = None
    ) -> None:
        if name:
            await flow.act(
                interaction,
                lambda play: boards.set_named_deadline(play, name, deadline),
                partial(_with_new_deadline, interaction),
            )
        else:
            await _look(interaction, deadline)


async def _look(
    interaction: Interaction, deadline: str | None, page: int = 0, *, replace: bool = False
) -> None:
    await flow.look(
        interaction,
        lambda play: boards.look(play, deadline, page),
        partial(drawn, interaction),
        replace=replace,
    )


@handles("board.page")
async def turn(interaction: Interaction, days: str, page: str) -> None:
    await _look(interaction, days and f"{days} days", int(page), replace=True)


@handles("board.deadline")
async def ask_deadline(interaction: Interaction, key: str) -> None:
    def picked(play: Play) -> Task | None:
        play.require_gm()
        return None if key == views.ALL_PROJECTS else find.by_key(play, key)

    await flow.look(interaction, picked, views.deadline_form)


@handles("board.due")
async def set_deadline(interaction: Interaction, values: dict[str, str], key: str) -> None:
    if key == views.ALL_PROJECTS:
        await _look(interaction, values["deadline"], replace=True)
        return
    await flow.act(
        interaction,
        lambda play: boards.set_deadline(play, find.by_key_for_gm(play, key), values["deadline"]),
        partial(_with_new_deadline, interaction),
        replace=True,
    )


@handles("board.move")
async def make_move(interaction: Interaction, *held: str) -> None:
    await flow.act(interaction, lambda play: boards.make_held(play, HeldMove(*held)), moved)
