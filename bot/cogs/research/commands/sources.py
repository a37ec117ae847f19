"""/source: the GM's books, libraries and crowds."""

from functools import partial
from pathlib import PurePath
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.research.actions import source_upkeep, sources
from bot.cogs.research.actions.source_upkeep import Catalogue, for_gm
from bot.cogs.research.commands.options import source_names
from bot.cogs.research.gm_views import sources as views
from bot.cogs.research.player_views.research import source_list
from bot.core.interactions import flow, uploads
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.interactions.tree import CommandGroup
from bot.core.messages.parts import Message
from bot.core.messages.text import bold
from bot.core.play import Play
from rules.errors import Refusal

MAX_FILE_MIB = 10
NAME = "The book, library or crowd"

group = CommandGroup(name="source", description="Books, libraries and crowds to search")
by_name = app_commands.autocomplete(name=source_names)


def catalogue_at(play: Play, key: str) -> Catalogue:
    play.require_gm()
    return source_upkeep.catalogue(play, sources.source_at(play, key))


class SourceCommands(Cog):
    @group.command(description="Make a book, library or crowd")
    @app_commands.describe(
        name="Such as: Bag End",
        block="Such as: Base time: 4h; Research: -2; Knows: History-14. Leave it out for a form",
        shape="Starting numbers, which the block overrides",
    )
    async def new(
        self,
        interaction: Interaction,
        name: str,
        block: str | None = None,
        shape: Literal["reference", "textbook", "tutorial", "crowd"] | None = None,
    ) -> None:
        form = views.new_form(name, block, shape)
        if block is None and shape is None:
            await flow.look(
                interaction, lambda play: source_upkeep.free_name(play, name), lambda _: form
            )
            return
        await flow.act(
            interaction,
            lambda play: source_upkeep.new(play, name, block or "", shape),
            views.catalogue,
            retry=form,
        )

    @group.command(description="Change a source, or add topics to it")
    @app_commands.describe(
        name=NAME, block="Only the lines to change or add. Leave it out for a form"
    )
    @by_name
    async def edit(self, interaction: Interaction, name: str, block: str | None = None) -> None:
        if block is None:
            await flow.look(interaction, lambda play: for_gm(play, name), views.edit_form)
            return
        await flow.act(
            interaction,
            lambda play: source_upkeep.change(play, name, block),
            views.catalogue,
            retry=views.change_form(name, block),
        )

    @group.command(description="See a source and its topics")
    @app_commands.describe(name=NAME)
    @by_name
    async def show(self, interaction: Interaction, name: str) -> None:
        await flow.look(
            interaction,
            lambda play: source_upkeep.catalogue(play, for_gm(play, name)),
            views.catalogue,
        )

    @for_everyone
    @group.command(name="list", description="List the sources that can be searched")
    async def list_sources(self, interaction: Interaction) -> None:
        def listing(play: Play) -> Message:
            known = sources.visible(play)
            return views.source_list(known, play.now) if play.is_gm else source_list(known)

        await flow.look(interaction, listing, lambda message: message)

    @group.command(description="Set a closing time")
    @app_commands.describe(
        name=NAME, after="How much longer it stays open, such as 2h; now; or never"
    )
    @by_name
    async def close(self, interaction: Interaction, name: str, after: str) -> None:
        await flow.act(
            interaction,
            lambda play: source_upkeep.close(play, name, after),
            lambda source: Message(f"Set the closing time of {bold(source.name)}."),
        )

    @group.command(description="Hide a source from players until it is found")
    @app_commands.describe(name=NAME)
    @by_name
    async def hide(self, interaction: Interaction, name: str) -> None:
        await flow.act(
            interaction,
            lambda play: source_upkeep.set_hidden(play, name, hidden=True),
            lambda source: Message(f"{bold(source.name)} is hidden until you `/source reveal` it."),
        )

    @group.command(description="Let players search a hidden source, and tell them so")
    @app_commands.describe(name=NAME)
    @by_name
    async def reveal(self, interaction: Interaction, name: str) -> None:
        await flow.act(
            interaction,
            lambda play: source_upkeep.set_hidden(play, name, hidden=False),
            lambda source: Message(f"Players can now search {bold(source.name)}."),
        )

    @group.command(description="Save a source as a file, for another campaign")
    @app_commands.describe(name=NAME)
    @by_name
    async def export(self, interaction: Interaction, name: str) -> None:
        def saved(play: Play) -> Message:
            source, data = source_upkeep.export(play, name)
            if len(data) > min(interaction.filesize_limit, MAX_FILE_MIB * 2**20):
                raise Refusal(
                    f"{source.name} is too large to send. Drop topics with /source forget."
                )
            return views.exported(source, data)

        await flow.look(interaction, saved, lambda message: message)

    @group.command(name="import", description="Load an exported source, or a block in a text file")
    @app_commands.describe(file="From /source export, or a .txt", name="What to call it here")
    async def load(
        self, interaction: Interaction, file: discord.Attachment, name: str | None = None
    ) -> None:
        async with flow.slow_start(interaction):
            if not await flow.peek(interaction, lambda play: play.is_gm):
                raise Refusal("Only a GM of a campaign can load a source. Ask yours, or see /help.")
            if file.size > MAX_FILE_MIB * 2**20:
                raise Refusal(f"That file is over {MAX_FILE_MIB} MiB. Split the source in two.")
            stem = PurePath(file.filename).stem.replace("_", " ")
            reader = "readers.sources.files:read_upload"
            library = await uploads.read_with(reader, interaction, file, name, stem)
            action = partial(source_upkeep.load, file=library, name=name)
            await flow.act(interaction, action, views.catalogue)


@handles("source.made")
async def made(interaction: Interaction, values: dict[str, str]) -> None:
    name, block = values["name"], views.typed_block(values)
    await flow.act(interaction, lambda play: source_upkeep.new(play, name, block), views.catalogue)


@handles("source.changed")
async def changed(interaction: Interaction, values: dict[str, str]) -> None:
    name, block = values["name"], views.typed_block(values)
    await flow.act(
        interaction, lambda play: source_upkeep.change(play, name, block), views.catalogue
    )


@handles("source.edit")
async def open_edit(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: catalogue_at(play, key).source, views.edit_form)


@handles("source.edited")
async def edited(interaction: Interaction, values: dict[str, str], key: str) -> None:
    block = views.typed_block(values)
    await flow.act(
        interaction,
        lambda play: source_upkeep.rewrite(play, key, block),
        views.catalogue,
        replace=True,
    )


@handles("source.open")
async def open_source(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: catalogue_at(play, key), views.catalogue)


@handles("source.page")
async def turn_page(interaction: Interaction, key: str, page: str) -> None:
    await flow.look(
        interaction,
        lambda play: catalogue_at(play, key),
        lambda found: views.catalogue(found, int(page)),
        replace=True,
    )
