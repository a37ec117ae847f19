"""/campaign export, import and delete."""

import asyncio

import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.campaigns.actions import campaigns
from bot.cogs.campaigns.commands.campaigns import campaign
from bot.cogs.housekeeping.actions import archives
from bot.cogs.housekeeping.gm_views import archives as views
from bot.core.interactions import flow, uploads
from bot.core.interactions.context import places_of
from bot.core.interactions.offers import Users, offered_to
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from rules.campaigns import Campaign
from rules.errors import Refusal
from storage import detached_campaigns
from storage.archive import MAX_UPLOAD, MIB
from storage.unpacking import Destination


class ArchiveCommands(Cog):
    @campaign.command(description="Save the whole campaign as a file")
    async def export(self, interaction: Interaction) -> None:
        await send_file(interaction)

    @offered_to(Users.MANAGERS)
    @campaign.command(name="import", description="Restore an exported campaign")
    @app_commands.describe(file="A file that /campaign export made")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        async with flow.slow_start(interaction):
            campaigns.server_managed_by(flow.caller_of(interaction))  # refuse before any download
            if file.size > MAX_UPLOAD:
                raise Refusal(
                    f"That file is over {MAX_UPLOAD // MIB} MiB. Attach the export as it came."
                )
            here, store = await _destination(interaction), flow.bot_of(interaction).store
            store.disk.require_room(interaction.guild_id)
            shipment: archives.Shipment = await uploads.read_with(
                "bot.cogs.housekeeping.actions.archives:ship", interaction, file, here
            )
            members = await _members_among(interaction, shipment.head.gm_ids)
            await detached_campaigns.bring_in(store, interaction.id, shipment.parts)
            await flow.act(
                interaction, lambda play: archives.receive(play, shipment, members), views.imported
            )
            await detached_campaigns.clear(store, interaction.id)  # only if it was refused
            store.disk.measure(interaction.guild_id)

    @offered_to(Users.GMS_OR_MANAGERS)
    @campaign.command(description="Delete this campaign and all in it")
    async def delete(self, interaction: Interaction) -> None:
        await flow.look(
            interaction, archives.to_delete, lambda found: views.confirm_deletion(*found)
        )


@handles("campaign.export")
async def send_file(interaction: Interaction) -> None:
    names = _channel_names(interaction)
    await flow.look(interaction, lambda play: archives.export(play, names), views.exported)


@handles("campaign.delete")
async def confirm(interaction: Interaction) -> None:
    async def cleared(gone: tuple[Campaign, int]) -> Message:
        deleted, campaign_id = gone
        await detached_campaigns.clear(flow.bot_of(interaction).store, campaign_id)
        return views.deleted(deleted)

    await flow.act(interaction, archives.delete, cleared, replace=True)


async def _destination(interaction: Interaction) -> Destination:
    guild, names = interaction.guild, _channel_names(interaction)
    places = {
        key: places_of(guild and guild.get_channel_or_thread(key), key, interaction.guild_id)
        for key in names
    }
    covered = await flow.peek(interaction, lambda play: archives.channels_to_cover(play, places))
    return Destination(interaction.channel_id or 0, {key: names[key] for key in covered or ()})


def _channel_names(interaction: Interaction) -> dict[int, str]:
    guild = interaction.guild
    places = [*guild.channels, *guild.threads] if guild else []
    return {p.id: p.name for p in places if isinstance(p, discord.abc.Messageable)}


async def _members_among(interaction: Interaction, user_ids: tuple[int, ...]) -> set[int]:
    """A file could name anyone as a GM, and the bot would then DM them."""
    guild, others = interaction.guild, set(user_ids) - {interaction.user.id}
    asked = [guild.fetch_member(user_id) for user_id in others] if guild else []
    found = await asyncio.gather(*asked, return_exceptions=True)
    return {member.id for member in found if isinstance(member, discord.Member)}
