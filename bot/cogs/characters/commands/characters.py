import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.actions import cast, characters, crews
from bot.cogs.characters.actions.shown_sheets import shown
from bot.cogs.characters.commands import options
from bot.cogs.characters.commands.crews import crew_names, show_crew
from bot.cogs.characters.gm_views import crews as crew_views
from bot.cogs.characters.player_views import characters as views
from bot.core.interactions import flow, uploads
from bot.core.interactions.offers import Users, for_everyone, offered_to
from bot.core.interactions.router import handles
from bot.core.interactions.tree import CommandGroup
from bot.core.messages.parts import Form, Message
from bot.core.messages.text import bold
from bot.core.play import Play
from readers.sheets import check_size
from readers.sheets.blocks import read_blocks
from rules.characters import Sheet
from rules.sheets.merging import entries_of

character = CommandGroup(name="character", description="Make and keep characters")
NPC = "Make an NPC, whom any GM may play"


async def _read(interaction: Interaction, file: discord.Attachment) -> list[Sheet]:
    check_size(file.size)
    reader = "readers.sheets.files:read_file"
    found: list[Sheet] = await uploads.read_with(reader, interaction, file, file.filename)
    return found


async def entries(interaction: Interaction, typed: str) -> flow.Choices:
    who = interaction.namespace.character
    return await flow.suggest(
        interaction, typed, lambda play: entries_of(characters.named_or_usual(play, who))
    )


class CharacterCommands(Cog):
    @offered_to(Users.EVERYONE, gm_options=("npc",))
    @character.command(name="set", description="Make a character, or change some of their stats")
    @app_commands.describe(
        name="The character's name", stats="Such as: DX 13, IQ 12, Lockpicking-14", npc=NPC
    )
    @app_commands.autocomplete(name=options.characters)
    async def set_stats(
        self, interaction: Interaction, name: str, stats: str, npc: bool = False
    ) -> None:
        await flow.act(
            interaction,
            lambda play: characters.set_stats(play, name, stats, npc=npc),
            views.stats_set,
        )

    @offered_to(Users.EVERYONE, gm_options=("npc", "crew"))
    @character.command(name="import", description="Bring or update a character from a file or text")
    @app_commands.describe(
        file="From GCS, GCA5, Foundry or Fantasy Grounds, or text. Leave out to paste instead",
        name="Who to make or update, if not the name on the sheet",
        npc=NPC,
        crew="Make NPCs and put them in this crew",
    )
    @app_commands.autocomplete(name=options.characters, crew=crew_names)
    async def import_sheet(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        name: str | None = None,
        npc: bool = False,
        crew: str | None = None,
    ) -> None:
        def form(play: Play) -> Form:
            if npc or crew:
                play.require_gm()
            return views.paste_form(name, crew, is_gm=play.is_gm, npc=npc)

        if file is None or await flow.peek(interaction, form) is None:  # refuse before any download
            await flow.look(interaction, form, lambda made: made)
            return
        async with flow.slow_start(interaction):
            found = await _read(interaction, file)
            await flow.act(
                interaction,
                lambda play: crews.import_sheets(play, found, name, crew, npc=npc),
                crew_views.imported,
            )

    @for_everyone
    @character.command(description="See a character")
    @app_commands.describe(name="Who, if not your usual character")
    @app_commands.autocomplete(name=options.characters)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        await flow.look(
            interaction,
            lambda play: shown(play, characters.named_or_usual(play, name)),
            views.shown,
        )

    @for_everyone
    @character.command(description="Take a wrong skill, attribute or trait off a character")
    @app_commands.describe(skill="What to take off", who="Whose, if not your usual character's")
    @app_commands.rename(who="character")
    @app_commands.autocomplete(skill=entries, who=options.characters)
    async def remove(self, interaction: Interaction, skill: str, who: str | None = None) -> None:
        await flow.act(interaction, lambda play: characters.remove(play, skill, who), views.removed)

    @for_everyone
    @character.command(description="Choose the character that you usually play")
    @app_commands.describe(name="Who")
    @app_commands.autocomplete(name=options.characters)
    async def use(self, interaction: Interaction, name: str) -> None:
        await flow.act(
            interaction,
            lambda play: characters.use(play, name),
            lambda chosen: Message(f"You are now playing {bold(chosen.name)}."),
        )

    @for_everyone
    @character.command(name="list", description="List the characters that you may play")
    async def list_characters(self, interaction: Interaction) -> None:
        await flow.look(interaction, characters.roster, views.roster)


@handles("character.paste")
async def paste(interaction: Interaction, values: dict[str, str], npc: str) -> None:
    name, crew = values["name"].strip(), values.get("crew", "").strip()
    await flow.act(
        interaction,
        lambda play: crews.import_sheets(
            play, read_blocks(values["stats"]), name, crew, npc=npc == "1"
        ),
        crew_views.imported,
    )


@handles("character.show")
async def show_sheet(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: shown(play, cast.by_key(play, key)), views.shown)


@handles("character.page")
@handles("character.jump")
async def turn_page(interaction: Interaction, key: str, page: str) -> None:
    await flow.look(
        interaction,
        lambda play: shown(play, cast.by_key(play, key)),
        lambda found: views.shown(found, int(page)),
        replace=True,
    )


@handles("character.open")
async def open_picked(interaction: Interaction, picked: str) -> None:
    kind, _, key = picked.partition(".")
    await (show_crew if kind == "crew" else show_sheet)(interaction, key)


@handles("character.list")
async def turn_list(interaction: Interaction, page: str) -> None:
    await flow.look(
        interaction, characters.roster, lambda found: views.roster(found, int(page)), replace=True
    )
