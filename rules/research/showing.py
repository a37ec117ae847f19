"""One character shows another what they have found in a source."""

from rules.marks import CharacterName
from rules.model import Told
from rules.research.requests import Report
from rules.research.searches import Search
from rules.research.topics import Find, SourceTopic


class FindShown(Told, stored_as="research.shown"):
    by: CharacterName
    to: CharacterName
    report: Report


def shown(search: Search, topic: SourceTopic, find: Find) -> Search:
    """They need not look for it themselves. A search of theirs for anything else goes on."""
    if search.next_find(topic) == find:
        search = search.but(attempt=None, spent=0, time_set=None)
    return search.but(found=(*search.found, find.name), is_public=False)
