"""Finds such as "Seek Plant-13", which their finder can study from the source."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator

from bot.core.play import Play
from readers.sources.entries import read_subject
from rules.errors import Refusal
from rules.research.searches import Search
from rules.research.sources import Source, Subject
from rules.research.topics import SourceTopic
from rules.text.names import plain_dashes

_ENDS_IN_A_LEVEL = re.compile(r"- ?[0-9]+\.?$")


class FoundSkills:
    """Reads each source's searches once, however large a crew studies from it."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._searches: dict[str, dict[str, list[Search]]] = {}

    def of(self, source: Source, character_key: str) -> tuple[Subject, ...]:
        searches = self._searches_in(source).get(character_key, [])
        found = {search.topic: search.found for search in searches}
        topics = self._play.records.many(SourceTopic, found) if found else []
        return tuple(skill for topic in topics for skill in _skills_in(topic, found[topic.key]))

    def _searches_in(self, source: Source) -> dict[str, list[Search]]:
        if source.key not in self._searches:
            by_character = self._searches[source.key] = defaultdict(list)
            for search in self._play.records.shelf(Search, f"searches:{source.key}"):
                if search.found:
                    by_character[search.character].append(search)
        return self._searches[source.key]


def _skills_in(topic: SourceTopic, found: tuple[str, ...]) -> Iterator[Subject]:
    """A find's name, or its whole answer, may be a skill with a level."""
    for find in topic.finds:
        if find.name not in found:
            continue
        # A topic that the source rolled for bears a player's words, with any level they chose.
        is_the_gms = find in topic.series or topic.presence is None
        for text in (find.name if is_the_gms else "", find.answer):
            if _ENDS_IN_A_LEVEL.search(plain_dashes(text)):
                with contextlib.suppress(Refusal):  # then it is an ordinary find
                    yield read_subject(text)
