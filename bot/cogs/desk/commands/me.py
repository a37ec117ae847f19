"""/me: the one command that a player needs."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.desk.actions import me
from bot.cogs.desk.commands import from_dms, starting
from bot.cogs.desk.player_views import me as views
from bot.core.interactions import flow
from bot.core.interactions.context import seat_of
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message


class MeCommands(Cog):
    @for_everyone
    @app_commands.command(name="me", description="What waits for you, and all that you can do")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def show_me(self, interaction: Interaction) -> None:
        await from_dms.open_anywhere(interaction, "me")


@from_dms.opens("me")
@handles("me.open")
async def open_desk(interaction: Interaction) -> None:
    interaction.extras["shows_mail"] = True
    await flow.look(interaction, me.desk, partial(_shown, interaction), replace=True)


@handles("me.mentions")
async def turn_mentions(interaction: Interaction, turn: str) -> None:
    interaction.extras["shows_mail"] = True
    action = partial(me.with_mentions, on=turn == "on")
    await flow.act(interaction, action, partial(_shown, interaction), replace=True)


async def _shown(interaction: Interaction, found: me.PlayersDesk) -> Message:
    around = await from_dms.look_around(interaction)
    here = seat_of(interaction).channel_id
    seen = await around.access.channels(found.channel_ids - {here})
    menu = starting.menu(interaction, is_gm=False) if around.can_act else None
    desk = views.desk(found.only_in({here, *seen}), menu)
    return from_dms.placed(interaction, "me", around, desk)
