"""/log, /undo and Why."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.journal.actions import log, undo
from bot.cogs.journal.gm_views.undo import undone
from bot.cogs.journal.player_views import log as views
from bot.core.interactions import flow
from bot.core.interactions.mentions import named, with_names
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.messages.text import clip
from rules.text.names import fold


async def _recap(interaction: Interaction, page: log.LogPage) -> Message:
    return await with_names(interaction, views.recap(page))


async def recent_entries(interaction: Interaction, typed: str) -> flow.Choices:
    entries = await flow.peek(interaction, undo.recent) or ()
    labels = await named(interaction, [views.entry_label(entry) for entry in entries])
    return [
        app_commands.Choice(name=clip(label, 100), value=str(entry.id))
        for entry, label in zip(entries, labels, strict=True)
        if fold(typed) in fold(label)
    ]


class LogCommands(Cog):
    @for_everyone
    @app_commands.command(name="log", description="Every roll and change, newest page first")
    async def show_log(self, interaction: Interaction) -> None:
        await flow.look(interaction, log.recap, partial(_recap, interaction))

    @app_commands.command(name="undo", description="Take back the last action, or an earlier one")
    @app_commands.describe(entry="An earlier action, picked from the list")
    @app_commands.autocomplete(entry=recent_entries)
    async def undo_last(self, interaction: Interaction, entry: str | None = None) -> None:
        if entry and not (entry.isdecimal() and int(entry) < 2**63):
            await flow.refuse(interaction, "Pick the entry from the list that /undo offers.")
            return
        await _undo(interaction, int(entry) if entry else None)


@handles("log.page")
async def turn_page(interaction: Interaction, full: str, page: str) -> None:
    await flow.look(
        interaction,
        lambda play: log.recap(play, int(page), as_player=full == "0"),
        partial(_recap, interaction),
        replace=True,
    )


@handles("log.safe")
async def players_recap(interaction: Interaction) -> None:
    await flow.look(
        interaction, lambda play: log.recap(play, as_player=True), partial(_recap, interaction)
    )


@handles("log.file")
async def log_file(interaction: Interaction) -> None:
    await flow.look(
        interaction,
        lambda play: views.log_file(log.full_log(play)),
        partial(with_names, interaction),
    )


@handles("why")
async def why(interaction: Interaction, entry: str) -> None:
    await flow.look(interaction, lambda play: log.why(play, int(entry)), views.why)


@handles("undo")
async def undo_entry(interaction: Interaction, entry: str) -> None:
    await _undo(interaction, int(entry))


@handles("undo.confirm")
async def confirm_undo(interaction: Interaction, entry: str, newest: str) -> None:
    await _undo(interaction, int(entry), int(newest))


async def _undo(interaction: Interaction, entry: int | None, confirmed: int | None = None) -> None:
    taken_back: set[int] = set()

    def shown(result: undo.Undo) -> Message:
        taken_back.update(each.id for each in result.entries if result.done)
        return undone(result)

    action = partial(undo.undo, entry_id=entry, confirmed_up_to=confirmed)
    await flow.act(interaction, action, shown, replace=confirmed is not None)
    if taken_back:
        await flow.bot_of(interaction).newest_posts.go_back(interaction, taken_back)
