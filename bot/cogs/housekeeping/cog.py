from discord.ext.commands import Bot

from bot.cogs.housekeeping.commands.archives import ArchiveCommands
from bot.cogs.housekeeping.commands.deleting import DeletingCommands
from bot.cogs.housekeeping.commands.handover import HandoverCommands
from bot.cogs.housekeeping.commands.privacy import PrivacyCommands


class HousekeepingCog(ArchiveCommands, DeletingCommands, HandoverCommands, PrivacyCommands):
    """What touches every subject: archives, erasure, deleting and handing over."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(HousekeepingCog())
