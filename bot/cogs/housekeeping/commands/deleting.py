"""Deleting a character, a crew or a source, each of which other subjects refer to."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.commands import options
from bot.cogs.characters.commands.characters import character
from bot.cogs.characters.commands.crews import crew, crew_names
from bot.cogs.characters.gm_views import crews as views
from bot.cogs.housekeeping.actions import deleting
from bot.cogs.research.commands import sources
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.messages.parts import Message
from bot.core.messages.text import UNDO_HINT, bold, plain
from rules.text.names import listed


class DeletingCommands(Cog):
    @for_everyone
    @character.command(name="delete", description="Delete a character")
    @app_commands.describe(name="Who")
    @app_commands.autocomplete(name=options.characters)
    async def delete_character(self, interaction: Interaction, name: str) -> None:
        await flow.act(
            interaction,
            lambda play: deleting.delete_character(play, name),
            lambda gone: Message(
                f"Deleted {bold(gone.name)}. A GM can bring it back with `/undo`."
            ),
        )

    @crew.command(name="delete", description="Delete a crew and its numbered members")
    @app_commands.describe(name="The crew")
    @app_commands.autocomplete(name=crew_names)
    async def delete_crew(self, interaction: Interaction, name: str) -> None:
        await flow.act(interaction, lambda play: deleting.delete_crew(play, name), views.deleted)

    @sources.group.command(name="delete", description="Delete a source and its topics")
    @app_commands.describe(name=sources.NAME)
    @sources.by_name
    async def delete_source(self, interaction: Interaction, name: str) -> None:
        def deleted(gone: deleting.DeletedSource) -> Message:
            told = f" Called off what {plain(listed(gone.waiting))} had asked of it, and told them."
            return Message(
                f"Deleted {bold(gone.source.name)}.{told if gone.waiting else ''} {UNDO_HINT}"
            )

        await flow.act(interaction, lambda play: deleting.delete_source(play, name), deleted)
