"""How many of each thing an archive may bring. Actions load them together, so they must be few."""

from collections import Counter
from collections.abc import Iterator

from rules.calendar.projects import MAX_PROJECTS
from rules.characters import MAX_CHARACTERS_A_PLAYER, MAX_NPCS, Character
from rules.model import Record
from rules.research.sources import Source
from rules.stores.upkeep import MAX_UPKEEPS, Upkeep
from rules.tasks.task import Task
from storage.cast_size import MAX_CAST_STATS
from storage.names import stats_of
from storage.sections import damaged

# These two are above what commands allow, since a campaign's own export must come back.
MOST_SOURCES = 400  # books that characters finish are never refused
MOST_TASKS_IN_A_CHANNEL = 500  # an import gathers the tasks of channels that have no match


class ArchiveCounts:
    def __init__(self) -> None:
        self._found: Counter[tuple[str, int | None]] = Counter()

    def add(self, record: Record) -> None:
        for what, whose, amount, most in _counted_as(record):
            self._found[what, whose] += amount
            if self._found[what, whose] > most:
                raise damaged(f"it has over {most:,} {what}, the most that a campaign can have")


def _counted_as(record: Record) -> Iterator[tuple[str, int | None, int, int]]:
    if isinstance(record, Character):
        if record.owner_id is None:
            yield "NPCs", None, 1, MAX_NPCS
        else:
            yield "characters of one player", record.owner_id, 1, MAX_CHARACTERS_A_PLAYER
        yield "attributes, skills and traits in all", None, stats_of(record), MAX_CAST_STATS
    elif isinstance(record, Source):
        yield "sources", None, 1, MOST_SOURCES
    elif isinstance(record, Upkeep):
        yield "upkeeps", None, 1, MAX_UPKEEPS
    elif isinstance(record, Task) and not record.status.is_over:
        yield "unfinished tasks for one channel", record.channel_id, 1, MOST_TASKS_IN_A_CHANNEL
        if record.schedule:
            yield "unfinished projects", None, 1, MAX_PROJECTS
