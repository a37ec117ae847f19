"""What becomes of research when its researcher or its source is deleted."""

from collections.abc import Collection
from typing import TypeVar

from bot.cogs.research.actions import search_runs, sources
from bot.core.play import Play
from rules.characters import Character
from rules.research.names import NamePage, name_shelf
from rules.research.requests import Discovery, KnownSearch, Request, SearchDropped
from rules.research.searches import Reader, Search
from rules.research.sources import Source

Asked = TypeVar("Asked", Request, KnownSearch)
Kept = TypeVar("Kept", Request, KnownSearch, Discovery, Search, Reader)


def forget_searches(play: Play, keys: Collection[str]) -> None:
    """Their notes go. If a player deleted them, their dice stay, or deleting would be a reroll."""
    records = play.records
    _drop_helpers(play, keys)
    for request in _of_characters(play, Request, keys):
        records.delete(request)
        if request.is_waiting and not request.by_gm:
            play.card(request)
    records.delete(*_of_characters(play, KnownSearch, keys), *_of_characters(play, Discovery, keys))
    searches, readers = _of_characters(play, Search, keys), _of_characters(play, Reader, keys)
    if play.is_gm:
        records.delete(*searches, *readers)
        return
    records.delete(*(search for search in searches if not search.attempt))
    records.save(*(search.but(found=(), exhausted=False) for search in searches if search.attempt))
    # The hours that a closing source has given them stay used. Familiarity with it does not pass.
    records.save(*(reader.but(spent=0, helping=()) for reader in readers))


def _of_characters(play: Play, kind: type[Kept], keys: Collection[str]) -> list[Kept]:
    return [each for each in play.records.mentioning(kind, keys) if each.character in keys]


def _drop_helpers(play: Play, keys: Collection[str]) -> None:
    searches: list[Request | KnownSearch] = [
        *play.records.mentioning(Request, keys),
        *play.records.mentioning(KnownSearch, keys),
    ]
    for search in searches:
        if (staying := tuple(key for key in search.helpers if key not in keys)) != search.helpers:
            play.records.save(search.but(helpers=staying))


def forget_source(play: Play, source: Source) -> list[str]:
    requests = _of_source(play, Request, source)
    play.records.delete(
        *requests,
        *sources.topics_of(play, source),
        *play.records.shelf(NamePage, name_shelf(source.key)),
        *play.records.shelf(Search, f"searches:{source.key}"),
        *play.records.shelf(Reader, f"readers:{source.key}"),
        *_of_source(play, KnownSearch, source),
    )
    waiting = [request for request in requests if request.is_waiting and not request.by_gm]
    for request in waiting:
        _set_aside(play, request)
    return [request.begun.researcher for request in waiting]


def _of_source(play: Play, kind: type[Asked], source: Source) -> list[Asked]:
    return [
        each for each in play.records.mentioning(kind, [source.key]) if each.source == source.key
    ]


def _set_aside(play: Play, request: Request) -> None:
    """The request is kept, so that the GM's card can say what became of it."""
    play.records.save(request.but(dropped=True))
    play.card(request)
    researcher = play.records.get(Character, request.character)
    search_runs.tell(play, request, researcher, SearchDropped(begun=request.begun))
