from discord.ext.commands import Bot

from bot.cogs.campaigns.commands.campaigns import CampaignCommands


class CampaignsCog(CampaignCommands):
    """Starting a campaign, and where and how it is played."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(CampaignsCog())
