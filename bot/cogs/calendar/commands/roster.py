"""/roster: who is where, and moving them."""

from collections.abc import Callable, Iterable
from functools import partial

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.calendar.actions import board, moving
from bot.cogs.calendar.actions import roster as rosters
from bot.cogs.calendar.actions.moving import Move, MoveSeen, Transfer
from bot.cogs.calendar.actions.roster import PeopleAtWork
from bot.cogs.calendar.commands.board import drawn, project_names
from bot.cogs.calendar.gm_views import roster as gm_views
from bot.cogs.calendar.player_views import roster as views
from bot.cogs.characters.actions import cast
from bot.cogs.characters.commands import options
from bot.cogs.tasks.actions.scheduling import NOTHING
from bot.core.interactions import flow
from bot.core.interactions.offers import Users, offered_to
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.play import Play
from bot.core.suggesting import suggesting
from rules.calendar.whereabouts import RosterSeen


@options.searching
def worker_names(play: Play, search: cast.Search) -> Iterable[str]:
    return cast.character_and_crew_names(play, search) if play.is_gm else rosters.names_known(play)


destinations = suggesting(lambda play: [*moving.nameable(play), *[NOTHING] * play.is_gm])


class RosterCommands(Cog):
    @offered_to(Users.EVERYONE, gm_options=("what_if",))
    @app_commands.command(description="See who is on which project and who is idle, or move people")
    @app_commands.describe(
        who="A crew or a character, if not everyone",
        count="To move them: how many of the crew, if not all",
        to="To move them: the project that they go to",
        source="The project that they leave, if not whoever is most free",
        hours="The hours a day that move, if not all",
        what_if="Forecast the move, and change nothing yet",
    )
    @app_commands.rename(source="from")
    @app_commands.autocomplete(who=worker_names, to=destinations, source=project_names)
    async def roster(
        self,
        interaction: Interaction,
        who: str | None = None,
        count: int | None = None,
        to: str | None = None,
        source: str | None = None,
        hours: float | None = None,
        what_if: bool = False,
    ) -> None:
        if what_if or any(given is not None for given in (count, to, source, hours)):
            await _move(
                interaction,
                lambda play: moving.as_typed(play, who, source, to, count, hours),
                what_if=what_if,
            )
        else:
            await flow.look(interaction, lambda play: rosters.look(play, who), _shown)


async def _move(interaction: Interaction, move: Callable[[Play], Move], *, what_if: bool) -> None:
    if what_if:
        show = partial(drawn, interaction)
        await flow.look(interaction, lambda play: board.what_if(play, move), show)
    else:
        await flow.act(interaction, lambda play: moving.make(play, move(play)), _moved)


def _shown(found: PeopleAtWork | RosterSeen, page: int = 0) -> Message:
    return (
        views.roster(found, page) if isinstance(found, RosterSeen) else gm_views.roster(found, page)
    )


def _moved(result: Transfer | MoveSeen) -> Message:
    return views.moved(result) if isinstance(result, MoveSeen) else gm_views.moved(result)


@handles("roster.open")
async def open_roster(interaction: Interaction) -> None:
    await flow.look(interaction, lambda play: rosters.look(play, None), _shown)


@handles("roster.page")
async def turn(interaction: Interaction, who: str, page: str) -> None:
    show = partial(_shown, page=int(page))
    await flow.look(interaction, lambda play: rosters.turn_to(play, who), show, replace=True)


@handles("roster.pick")
async def pick(interaction: Interaction, picked: str) -> None:
    who, source, count = picked.split("/")
    await flow.look(
        interaction, lambda play: moving.choices(play, who, source, int(count)), views.move_form
    )


@handles("roster.move")
async def move(interaction: Interaction, values: dict[str, str], who: str, source: str) -> None:
    await _move(
        interaction,
        lambda play: moving.from_form(play, who, source, values),
        what_if=values.get("when") == views.WHAT_IF,
    )


@handles("roster.let")
async def let_leader_move(interaction: Interaction, picked: str) -> None:
    key, allowed = picked.split("/")
    await flow.act(
        interaction,
        lambda play: rosters.let_leader_move(play, key, allowed=bool(allowed)),
        gm_views.roster,
        replace=True,
    )
