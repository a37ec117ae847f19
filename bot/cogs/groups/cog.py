from discord.ext.commands import Bot

from bot.cogs.groups.commands.groups import GroupCommands


class GroupsCog(GroupCommands):
    """Checks that several people make together."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(GroupsCog())
