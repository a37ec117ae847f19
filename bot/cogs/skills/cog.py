from discord.ext.commands import Bot

from bot.cogs.skills.commands.skills import SkillCommands


class SkillsCog(SkillCommands):
    """The campaign's own skills."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(SkillsCog())
