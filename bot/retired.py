"""Released functions that the bot no longer needs. Each calls its successor."""

from bot.actions import leaving
from bot.actions.play import Play
from rules.research.sources import Source


def delete_source(play: Play, typed: str) -> Source:
    return leaving.delete_source(play, typed).source
