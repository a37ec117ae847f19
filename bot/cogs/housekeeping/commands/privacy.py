"""/privacy: what is kept, and having it deleted."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.housekeeping.actions import privacy
from bot.cogs.housekeeping.player_views import privacy as views
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.play import Play
from bot.core.runtime.host import Host
from rules.campaigns import Campaign
from storage import drafts, retention
from storage.erasure.person import erasing
from storage.unit import Caller


class PrivacyCommands(Cog):
    @for_everyone
    @app_commands.command(
        name="privacy", description="See what I keep about you, or have it deleted"
    )
    async def show_kept(self, interaction: Interaction) -> None:
        settings = flow.bot_of(interaction).settings
        in_backups = retention.days_kept(settings.backups_kept)
        await flow.show(interaction, views.kept(settings.keep_removed_days, in_backups))


@handles("privacy.ask")
async def ask(interaction: Interaction) -> None:
    await flow.show(interaction, views.confirm(), replace=True)


@handles("privacy.delete")
async def delete(interaction: Interaction, scope: str) -> None:
    bot, caller = flow.bot_of(interaction), flow.caller_of(interaction)

    async def forget_in(campaign_ids: list[int]) -> Message:
        left = [await _forget(bot, caller._replace(campaign_id=each)) for each in campaign_ids]
        guild_id = None if scope == views.EVERYWHERE else caller.guild_id
        await bot.store.chore(partial(drafts.erase, user_id=caller.user_id, guild_id=guild_id))
        await retention.empty_wal(bot.store.database)
        bot.courier.wake()
        return views.forgotten(scope, list(filter(None, left)))

    await flow.look(
        interaction,
        lambda play: privacy.campaigns_knowing(play, everywhere=scope == views.EVERYWHERE),
        forget_in,
        replace=True,
    )


async def _forget(bot: Host, caller: Caller) -> Campaign | None:
    """Gives the campaign if it has to be left as it is."""
    if campaign := await bot.store.read(caller, lambda u: privacy.run_alone(Play(u, bot.dice))):
        return campaign
    async with erasing(bot.store, caller.campaign_id or 0, caller.user_id) as survey:
        forget = partial(privacy.forget, survey=survey)
        return (await bot.store.write(caller, lambda u: Play(u, bot.dice).run(forget))).result
