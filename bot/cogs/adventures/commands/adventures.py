"""/adventure: a GM's notes, loaded from a file and opened piece by piece."""

from collections.abc import Callable
from functools import partial
from importlib import resources

import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.adventures.actions import checking, exporting, importing, lookup, opening, scenes
from bot.cogs.adventures.actions.checking import Tellable
from bot.cogs.adventures.actions.opening import Opened
from bot.cogs.adventures.gm_views import adventures as views
from bot.cogs.adventures.gm_views import told
from bot.cogs.adventures.gm_views.scenes import any_card, tapped
from bot.core.delivery import cards
from bot.core.interactions import flow, uploads
from bot.core.interactions.router import handles
from bot.core.interactions.tree import CommandGroup
from bot.core.messages.parts import Message
from bot.core.play import Play
from readers.adventures import Mistake, check_size
from readers.text_files import identified
from rules.adventures.pieces import AdventureFile
from rules.adventures.records import Adventure

adventure = CommandGroup(name="adventure", description="GM: Prepared material")

NAME = "The adventure"
_READ, _WRITE = "bot.cogs.adventures.actions.files:read", "bot.cogs.adventures.actions.files:write"

cards.gm_card(Adventure, lambda play, found: views.contents(lookup.contents_page(play, found)))


def shipped(name: str) -> bytes:
    return resources.files("bot.cogs.adventures").joinpath("samples", f"{name}.md").read_bytes()


async def adventure_names(interaction: Interaction, typed: str) -> flow.Choices:
    return await flow.suggest(interaction, typed, lookup.adventures)


async def piece_names(interaction: Interaction, typed: str) -> flow.Choices:
    name = interaction.namespace.name
    return await flow.suggest(interaction, typed, lambda play: lookup.piece_names(play, name))


async def names_to_open(interaction: Interaction, typed: str) -> flow.Choices:
    def headings(play: Play) -> list[str]:
        labels = lookup.piece_names(play, interaction.namespace.name)
        return [heading for heading, label in labels.items() if not label.is_scene]

    return await flow.suggest(interaction, typed, headings)


async def _load(interaction: Interaction, read: AdventureFile | list[Mistake]) -> None:
    if isinstance(read, list):
        await flow.look(interaction, Play.require_gm, lambda _: views.mistakes(read))
    else:
        await flow.act(interaction, lambda play: importing.load(play, read), views.imported)


async def _open(interaction: Interaction, action: Callable[[Play], Opened | Tellable]) -> None:
    await flow.act(interaction, action, views.opened)


class AdventureCommands(Cog):
    @adventure.command(name="import", description="Load your notes, all hidden, or get a template")
    @app_commands.describe(
        file="Your notes in Markdown, or a zip of them. Leave it out for a template"
    )
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment | None = None
    ) -> None:
        if file is None or not await flow.peek(interaction, lambda play: play.is_gm):
            starters = views.template(shipped("template"), shipped("the-ninth-bell"))
            await flow.look(interaction, Play.require_gm, lambda _: starters)
            return
        async with flow.slow_start(interaction):
            check_size(file.size, file.filename)
            await _load(
                interaction, await uploads.read_with(_READ, interaction, file, file.filename)
            )

    @adventure.command(description="Go on with an adventure, or find a scene or a piece of it")
    @app_commands.describe(
        name="Which, if there are several", part="A scene or a piece, or a word in a scene"
    )
    @app_commands.autocomplete(name=adventure_names, part=piece_names)
    async def show(
        self, interaction: Interaction, name: str | None = None, part: str | None = None
    ) -> None:
        await flow.look(
            interaction,
            lambda play: scenes.shown(play, name, part),
            any_card,
        )

    @adventure.command(name="open", description="Open its lore, sources and people, or one piece")
    @app_commands.describe(name=NAME, part="One piece. A task or project starts in this channel")
    @app_commands.autocomplete(name=adventure_names, part=names_to_open)
    async def open_named(
        self, interaction: Interaction, name: str, part: str | None = None
    ) -> None:
        await _open(interaction, lambda play: opening.open_named(play, name, part))

    @adventure.command(description="Save an adventure, or all that you made by commands, as a file")
    @app_commands.describe(name="The adventure. Leave it out for all that you made by commands")
    @app_commands.autocomplete(name=adventure_names)
    async def export(self, interaction: Interaction, name: str | None = None) -> None:
        async def written(export: exporting.SizedFile) -> Message:
            return views.exported(await uploads.write_with(_WRITE, interaction, *export))

        await flow.look(interaction, lambda play: exporting.exported(play, name), written)

    @adventure.command(description="Delete an adventure; what you have opened stays in play")
    @app_commands.describe(name=NAME)
    @app_commands.autocomplete(name=adventure_names)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await flow.act(interaction, lambda play: importing.delete(play, name), views.deleted)


@handles("adventure.example")
async def load_example(interaction: Interaction) -> None:
    async with flow.slow_start(interaction):
        worker = flow.bot_of(interaction).worker_process
        file = identified(shipped("the-ninth-bell"), "UTF-8")
        await _load(interaction, await worker.run(_READ, file, alone=True))


@handles("adventure.page")
async def turn_page(interaction: Interaction, key: str, page: str) -> None:
    await flow.look(
        interaction,
        lambda play: lookup.contents_page(play, lookup.by_key(play, key), int(page)),
        views.contents,
        replace=True,
    )


@handles("adventure.piece")
async def read_piece(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: scenes.card_at(play, key), any_card)


@handles("scene.page")
async def turn_scenes_page(interaction: Interaction, key: str, page: str) -> None:
    await flow.look(
        interaction, lambda play: scenes.card_at(play, key, int(page)), any_card, replace=True
    )


@handles("scene.at")
async def back_to_scene(interaction: Interaction, key: str, passage: str) -> None:
    await flow.look(interaction, lambda play: scenes.card_at(play, key, sought=passage), any_card)


@handles("scene.go")
async def go_to_scene(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: scenes.go_to(play, key), any_card, replace=True)


@handles("scene.tap")
async def tap_in_scene(interaction: Interaction, key: str, passage: str) -> None:
    await flow.act(interaction, lambda play: scenes.tap(play, key, passage), tapped)


@handles("scene.read")
async def read_aloud(interaction: Interaction, key: str, passage: str) -> None:
    read = partial(scenes.read_aloud, key=key, passage_key=passage, edit_first=False)
    await flow.act(interaction, read, tapped, replace=True)


@handles("scene.edit")
async def edit_and_read_aloud(interaction: Interaction, key: str, passage: str) -> None:
    read = partial(scenes.read_aloud, key=key, passage_key=passage, edit_first=True)
    await flow.act(interaction, read, tapped, replace=True)


@handles("adventure.told")
async def show_tellable(interaction: Interaction, key: str, page: str) -> None:
    await flow.look(
        interaction,
        lambda play: checking.tellable(play, lookup.by_key(play, key)),
        lambda tellable: told.page_of(tellable, int(page)),
        replace=True,
    )


@handles("adventure.checked")
async def accept_as_checked(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: importing.accept_as_checked(play, key), views.imported)


@handles("adventure.all")
async def open_all(interaction: Interaction, key: str) -> None:
    await _open(interaction, lambda play: opening.open_all(play, lookup.by_key(play, key)))


@handles("adventure.open")
async def open_piece(interaction: Interaction, key: str) -> None:
    await _open(interaction, lambda play: opening.open_piece(play, lookup.piece_at(play, key)))
