"""Deleting a character, a crew or a source, each of which other subjects refer to."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.commands import options
from bot.cogs.characters.commands.characters import character
from bot.cogs.characters.commands.crews import crew, crew_names
from bot.cogs.housekeeping.actions import deleting
from bot.cogs.research.commands import sources
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.messages.parts import Message
from bot.core.messages.text import UNDO_HINT, bold, clip, plain
from rules.characters import Character
from rules.stores.amounts import Amounts, amounts_text
from rules.text.names import counted, listed


def _goods_left(goods: Amounts) -> str:
    had = clip(plain(amounts_text(goods)), 600)
    return f" What they had has gone to the GM's secret store: {had}." if goods else ""


def _character_deleted(gone: tuple[Character, Amounts]) -> Message:
    who, goods = gone
    return Message(
        f"Deleted {bold(who.name)}.{_goods_left(goods)} A GM can bring it back with `/undo`."
    )


def _crew_deleted(deleted: deleting.DeletedCrew) -> Message:
    its_crew, gone, kept, goods = deleted
    members = f" and its {counted(gone, 'numbered member')}" if gone else ""
    others = f" Kept {counted(kept, 'NPC')}." if kept else ""
    return Message(
        f"Deleted {bold(its_crew.name)}{members}.{_goods_left(goods)}{others} {UNDO_HINT}"
    )


class DeletingCommands(Cog):
    @for_everyone
    @character.command(name="delete", description="Delete a character")
    @app_commands.describe(name="Who")
    @app_commands.autocomplete(name=options.characters)
    async def delete_character(self, interaction: Interaction, name: str) -> None:
        await flow.act(
            interaction, lambda play: deleting.delete_character(play, name), _character_deleted
        )

    @crew.command(name="delete", description="Delete a crew and its numbered members")
    @app_commands.describe(name="The crew")
    @app_commands.autocomplete(name=crew_names)
    async def delete_crew(self, interaction: Interaction, name: str) -> None:
        await flow.act(interaction, lambda play: deleting.delete_crew(play, name), _crew_deleted)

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
