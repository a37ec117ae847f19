"""/privacy: what is kept, and having it deleted."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.housekeeping.actions import privacy
from bot.cogs.housekeeping.player_views import privacy as views
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.play import Play
from storage import drafts
from storage.backups import KEEP_OCCASIONAL_DAYS


class PrivacyCommands(Cog):
    @app_commands.command(
        name="privacy", description="See what I keep about you, or have it deleted"
    )
    async def show_kept(self, interaction: Interaction) -> None:
        settings = flow.bot_of(interaction).settings
        in_backups = max(settings.backups_kept, KEEP_OCCASIONAL_DAYS)
        await flow.show(interaction, views.kept(settings.keep_removed_days, in_backups))


@handles("privacy.ask")
async def ask(interaction: Interaction) -> None:
    await flow.show(interaction, views.confirm(), replace=True)


@handles("privacy.delete")
async def delete(interaction: Interaction, scope: str) -> None:
    bot, caller = flow.bot_of(interaction), flow.caller_of(interaction)

    async def forget_in(campaign_ids: list[int]) -> Message:
        still_running = []
        for campaign_id in campaign_ids:  # one transaction each, so that others play in between
            there = caller._replace(campaign_id=campaign_id)
            outcome = await bot.store.write_long(
                there, lambda u: Play(u, bot.dice).run(privacy.forget)
            )
            still_running += [outcome.result] if outcome.result else []
        guild_id = None if scope == views.EVERYWHERE else caller.guild_id
        await bot.store.chore(partial(drafts.erase, user_id=caller.user_id, guild_id=guild_id))
        bot.courier.wake()
        return views.forgotten(scope, still_running)

    await flow.look(
        interaction,
        lambda play: privacy.campaigns_knowing(play, everywhere=scope == views.EVERYWHERE),
        forget_in,
        long=True,
        replace=True,
    )
