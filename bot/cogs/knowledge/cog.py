from discord.ext.commands import Bot

from bot.cogs.knowledge.commands.knowledge import KnowledgeCommands
from bot.cogs.knowledge.commands.topics import TopicCommands


class KnowledgeCog(KnowledgeCommands, TopicCommands):
    """What a character knows about a topic."""


async def setup(bot: Bot) -> None:
    await bot.add_cog(KnowledgeCog())
