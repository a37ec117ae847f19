"""The different words in which one topic is searched for, and the notes kept under them."""

from bot.cogs.research.actions import sources
from bot.core.play import Play
from rules.research.names import gist
from rules.research.requests import Discovery, KnownSearch, notes_shelf
from rules.research.sources import Source
from rules.research.topics import SourceTopic


def is_name_of(play: Play, source: Source, topic: SourceTopic, words: str) -> bool:
    if gist(words) not in map(gist, topic.names):
        return False
    named = sources.topic_in(play, source, words)
    return named is None or named.key == topic.key


def close_searches(play: Play, source: Source, topic: SourceTopic, character_key: str) -> None:
    """A character's search for a topic is no longer unfinished, under any of its names."""
    for known in play.records.shelf(KnownSearch, notes_shelf(character_key)):
        is_open = known.spent and known.source == source.key
        if is_open and is_name_of(play, source, topic, known.begun.words):
            play.records.save(known.but(spent=0))


def discoveries_of(
    play: Play, source: Source, topic: SourceTopic, character_key: str
) -> list[Discovery]:
    return [
        each
        for each in play.records.shelf(Discovery, notes_shelf(character_key))
        if each.report.begun.source == source.name
        and is_name_of(play, source, topic, each.report.begun.words)
    ]
