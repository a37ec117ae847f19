from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.help.player_views import help as views
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles


class HelpCommands(Cog):
    @for_everyone
    @app_commands.command(name="help", description="How to play with Spadework")
    @app_commands.describe(page="What about")
    @app_commands.choices(
        page=[
            app_commands.Choice(name=title, value=name)
            for name, (title, _) in views.pages().items()
        ]
    )
    async def show_help(self, interaction: Interaction, page: str | None = None) -> None:
        is_gm = page is None and await flow.peek(interaction, lambda play: play.is_gm)
        if is_gm is None:  # there is no campaign yet, and a manager is the one to start it
            is_gm = flow.caller_of(interaction).manages_server
        await turn_page(interaction, page or ("gms" if is_gm else "players"))


@handles("help.page")
async def turn_page(interaction: Interaction, page: str) -> None:
    await flow.show(interaction, views.page(page), replace=True)
