"""/gm and /inbox: what is live, and what could not be delivered."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.desk.actions import desk
from bot.cogs.desk.commands import from_dms, starting
from bot.cogs.desk.gm_views import desk as views
from bot.core import inbox
from bot.core.delivery import cards
from bot.core.desk import undelivered
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.messages.inbox import letter, opened
from bot.core.messages.parts import Message
from storage.records import Address


class DeskCommands(Cog):
    @app_commands.command(description="Your desk: see what waits for you, and start anything")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def gm(self, interaction: Interaction) -> None:
        await from_dms.open_anywhere(interaction, "gm")

    @for_everyone
    @app_commands.command(name="inbox", description="Read the messages that I could not DM you")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def show_inbox(self, interaction: Interaction) -> None:
        await from_dms.open_anywhere(interaction, "inbox")


@from_dms.opens("gm")
@handles("desk.page")
async def turn_page(interaction: Interaction, page: str = "0") -> None:
    async def shown(found: desk.Desk) -> Message:
        around = await from_dms.look_around(interaction)
        menu = starting.menu(interaction, is_gm=True) if around.can_act else None
        return from_dms.placed(interaction, "gm", around, views.desk(found, int(page), menu))

    interaction.extras["shows_mail"] = True
    await flow.look(interaction, desk.desk, shown, replace=True)


@handles("card.open")
async def open_card(interaction: Interaction, address: str) -> None:
    card = Address(*address.split("/", 1))
    await flow.look(
        interaction, lambda play: cards.draw_for_gm(play, card), lambda message: message
    )


@from_dms.opens("inbox")
@handles("inbox")
async def read_inbox(interaction: Interaction) -> None:
    interaction.extras["shows_mail"] = True
    await flow.look(interaction, undelivered, opened)


@handles("inbox.next")
async def next_letter(interaction: Interaction, entry: str) -> None:
    interaction.extras["shows_mail"] = True
    await flow.act(interaction, lambda play: inbox.dismiss(play, int(entry)), letter, replace=True)


@handles("inbox.retry")
async def retry(interaction: Interaction) -> None:
    sending = Message("Sending again. Anything that still fails will wait in `/inbox` and `/gm`.")
    await flow.act(interaction, inbox.send_again, lambda _: sending)
