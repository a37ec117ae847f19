"""/award, /spend and /character export."""

import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.actions import accounts, cast
from bot.cogs.characters.commands import options
from bot.cogs.characters.commands.characters import character
from bot.cogs.points.actions import awarding, exporting, spending
from bot.cogs.points.gm_views import points as gm_views
from bot.cogs.points.player_views import points as views
from bot.core.delivery import cards
from bot.core.interactions import flow, uploads
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.play import Play
from readers.sheets import check_size
from rules.characters import Sheet
from rules.points.accounts import MAX_AWARD
from rules.points.events import PointsSpent, notice_of
from rules.points.spending import SpendRequest

_GCS_READER = "readers.sheets.gcs_writing:read_if_gcs"

cards.gm_card(SpendRequest, lambda _, request: gm_views.request_card(notice_of(request)))


async def things_to_buy(interaction: Interaction, typed: str) -> flow.Choices:
    named = interaction.namespace.character
    return await flow.suggest(interaction, typed, lambda play: spending.for_sale(play, named))


class PointCommands(Cog):
    @app_commands.command(description="Give character points to the party, or to someone")
    @app_commands.describe(
        points="How many each gets. A negative number takes unspent points back",
        who="Characters or crews, with commas between, if not the whole party",
        reason="What they are for. It goes on the players' sheets",
    )
    @app_commands.autocomplete(who=options.characters_and_crews)
    async def award(
        self,
        interaction: Interaction,
        points: app_commands.Range[int, -MAX_AWARD, MAX_AWARD],
        who: str | None = None,
        reason: str | None = None,
    ) -> None:
        await flow.act(
            interaction, lambda play: awarding.award(play, points, who, reason), gm_views.awarded
        )

    @for_everyone
    @app_commands.command(
        description="Put unspent character points into a skill, spell, attribute or advantage"
    )
    @app_commands.describe(
        skill="What to improve or buy, such as Stealth, DX or Combat Reflexes",
        points="How many points",
        character="Whose, if not your usual character's",
    )
    @app_commands.autocomplete(skill=things_to_buy, character=options.characters)
    async def spend(
        self,
        interaction: Interaction,
        skill: str,
        points: app_commands.Range[int, 1, MAX_AWARD],
        character: str | None = None,
    ) -> None:
        def show(result: tuple[PointsSpent | SpendRequest, bool]) -> Message | None:
            outcome, is_gm = result
            if isinstance(outcome, SpendRequest):
                return views.request_sent(notice_of(outcome).asked)
            return gm_views.spent(outcome) if is_gm else None

        await flow.act(
            interaction,
            lambda play: (spending.spend(play, skill, points, character), play.is_gm),
            show,
        )

    @for_everyone
    @character.command(
        description="Get your GCS file back with what you have earned, or a stat block"
    )
    @app_commands.describe(
        file="Your own GCS file. Leave out for a stat block and a list of changes",
        name="Who, if not the one on the sheet or your usual character",
    )
    @app_commands.autocomplete(name=options.characters)
    async def export(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        name: str | None = None,
    ) -> None:
        async def show(result: exporting.BlockExport | exporting.FileExport) -> Message:
            if isinstance(result, exporting.BlockExport):
                return views.block_export(result)
            assert file is not None  # noqa: S101
            writer = "readers.sheets.gcs_writing:patched"
            data = await uploads.read_with(writer, interaction, file, result.patch)
            return views.file_export(result, file.filename, data)

        async def answer(found: list[Sheet] | None) -> None:
            await flow.look(interaction, lambda play: exporting.export(play, name, found), show)

        def may_export(play: Play) -> bool:
            return play.is_gm or bool(cast.own_keys(play))

        if file is None or not await flow.peek(
            interaction, may_export
        ):  # refuse before any download
            await answer(None)
            return
        async with flow.slow_start(interaction):
            check_size(file.size)
            await answer(await uploads.read_with(_GCS_READER, interaction, file))


@handles("spend.decide")
async def decide(interaction: Interaction, key: str, verdict: str) -> None:
    await flow.act(
        interaction,
        lambda play: spending.decide(play, key, allow=verdict == "yes"),
        lambda spent: gm_views.spent(spent) if spent else Message("The table has been told."),
        replace=True,
    )


@handles("points.lacking")
async def what_sheets_lack(interaction: Interaction) -> None:
    await flow.look(interaction, accounts.what_sheets_lack, gm_views.what_sheets_lack)
