"""/recap and its Post button."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.journal.actions import recaps
from bot.cogs.journal.player_views import recaps as views
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message


class RecapCommands(Cog):
    @for_everyone
    @app_commands.command(
        description="The story in this channel since the last recap, ready to post"
    )
    async def recap(self, interaction: Interaction) -> None:
        await flow.look(interaction, recaps.so_far, views.preview)


@handles("recap.post")
async def post(interaction: Interaction) -> None:
    posted = Message("Posted. The next `/recap` starts from here.")
    await flow.act(interaction, recaps.post, lambda _: posted, replace=True)
