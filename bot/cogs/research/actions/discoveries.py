"""What a character has found, ruled out, left unfinished and still waits to hear of."""

from dataclasses import dataclass, field

from bot.cogs.characters.actions import cast, characters
from bot.cogs.research.actions import searching, sources
from bot.core.play import Play
from rules.errors import Refusal
from rules.research.requests import (
    WAITING_SHELF,
    Discovery,
    KnownSearch,
    Request,
    SearchBegun,
    notes_shelf,
)
from rules.research.searches import Reader, new_reader
from rules.tasks.finds import TaskFind, finds_shelf
from rules.text.names import fold


@dataclass(frozen=True)
class Notebook:
    character_key: str
    name: str
    unfinished: list[KnownSearch]
    discoveries: list[Discovery]  # newest first
    task_finds: list[TaskFind] = field(default_factory=list)
    waiting: list[SearchBegun] = field(default_factory=list)  # for the GM's answer

    @property
    def entries(self) -> list[Discovery | TaskFind]:
        """What research and tasks have turned up, newest first."""
        both: list[Discovery | TaskFind] = [*self.discoveries, *reversed(self.task_finds)]
        return sorted(both, key=lambda entry: -entry.order)


def notebook(play: Play, typed: str | None) -> Notebook:
    return notebook_of(play, characters.named_or_usual(play, typed).key)


def notebook_of(play: Play, character_key: str) -> Notebook:
    who = cast.by_key(play, character_key)
    known = {source.key for source in sources.visible(play).values()}
    inquiries = [*searching.inquiries(play, who.key), *_helped_with(play, who.key, known)]
    unfinished = [each for each in inquiries if each.spent and each.source in known]
    discoveries = play.records.shelf(Discovery, notes_shelf(who.key))
    return Notebook(
        who.key,
        who.name,
        sorted(unfinished, key=lambda inquiry: fold(inquiry.begun.words)),
        sorted(discoveries, key=lambda discovery: -discovery.order),
        play.records.shelf(TaskFind, finds_shelf(who.key)),
        [
            request.begun
            for request in play.records.shelf(Request, WAITING_SHELF)
            if request.character == who.key and request.source in known and not request.by_gm
        ],
    )


def _helped_with(play: Play, character_key: str, source_keys: set[str]) -> list[KnownSearch]:
    """A group's search is kept by one member, and the others may carry it on."""
    keys = [new_reader(source, character_key).key for source in sorted(source_keys)]
    helping = [key for reader in play.records.many(Reader, keys) for key in reader.helping]
    return [
        each for each in play.records.many(KnownSearch, helping) if character_key in each.helpers
    ]


def discovery(play: Play, key: str) -> Discovery | TaskFind:
    found = play.records.get(Discovery, key) or play.records.get(TaskFind, key)
    if found is None:
        raise Refusal("That discovery has been undone. See /discoveries.")
    cast.by_key(play, found.character)
    return found
