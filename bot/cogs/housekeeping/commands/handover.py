"""/character rename and /character give."""

import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.commands import options
from bot.cogs.characters.commands.characters import character
from bot.cogs.housekeeping.actions import handover
from bot.cogs.points.player_views.points import renamed_line
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.messages.parts import Message
from bot.core.messages.text import bold

WHO = "Who, if not your usual character"


class HandoverCommands(Cog):
    @for_everyone
    @character.command(description="Give a character a new name")
    @app_commands.describe(to="Their new name", name=WHO)
    @app_commands.autocomplete(name=options.characters)
    async def rename(self, interaction: Interaction, to: str, name: str | None = None) -> None:
        await flow.act(
            interaction,
            lambda play: handover.rename(play, name, to),
            lambda renamed: Message(f"✅ {renamed_line(renamed.change)}"),
        )

    @for_everyone
    @character.command(description="Give a character to another player")
    @app_commands.describe(to="Their new player", name=WHO)
    @app_commands.autocomplete(name=options.characters)
    async def give(
        self, interaction: Interaction, to: discord.User, name: str | None = None
    ) -> None:
        await flow.act(
            interaction,
            lambda play: handover.give(play, name, to.id, is_bot=to.bot),
            lambda given: Message(
                f"✅ Gave {bold(given.name)} away. A GM can take that back with `/undo`."
                if given
                else "Nothing was changed."
            ),
        )
