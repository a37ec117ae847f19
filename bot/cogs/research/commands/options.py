"""Options that several commands share."""

from bot.cogs.research.actions import sources
from bot.core.suggesting import suggesting

source_names = suggesting(sources.visible)
