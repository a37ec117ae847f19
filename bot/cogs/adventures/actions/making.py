"""The real thing for a piece of any kind, and what to call it if its name is taken."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import TypeVar

from bot.cogs.adventures.actions import dates, lookup, lore, people, sources, stores, tasks
from bot.cogs.adventures.actions.lookup import LIVE_KINDS, Live
from bot.cogs.characters.actions import characters
from bot.cogs.knowledge.actions import topics
from bot.cogs.tasks.actions import goods
from bot.core.play import Play
from rules.adventures.pieces import (
    CalendarPiece,
    CrewPiece,
    EventPiece,
    LorePiece,
    NpcPiece,
    Piece,
    PieceName,
    SourcePiece,
    StoresPiece,
    TaskPiece,
    UpkeepPiece,
)
from rules.adventures.records import piece_key
from rules.calendar.events import CalendarEvent
from rules.characters import NPC_SHELF, Character, Crew
from rules.knowledge.topics import LoreTopic
from rules.research.sources import Source
from rules.stores.records import COMMON
from rules.stores.upkeep import Upkeep
from rules.tasks.task import Task
from rules.text.names import MAX_NAME, key_for, shortened

T = TypeVar("T")


class Maker:
    """Makes many pieces in one action. The campaign's limits are checked once, by `finish`."""

    def __init__(self, play: Play, adventure_key: str, coming: Mapping[str, Piece]) -> None:
        """`coming` has the pieces that are being opened, under the names that they will have."""
        self.play, self.adventure_key, self.coming = play, adventure_key, coming
        self.topics = topics.TopicBatch(play)
        self.not_made: list[str] = []  # what a file says, and what is in play did not take

    def put(self, new: Piece, old: Piece | None, live: Live | None) -> Live:
        """Make the real thing or, given `live`, change what the file has changed since `old`."""
        left: list[str] = []
        made = self._put(new, old, live, left)
        if old and old.name != new.name != (name := lookup.name_of(new.label, made)):
            left.append(f"keeps the name {name}")
        self.not_made += [f"{new.label}, in play, {each}." for each in dict.fromkeys(left)]
        return made

    def _put(self, new: Piece, old: Piece | None, live: Live | None, left: list[str]) -> Live:
        play = self.play
        match new:
            case LorePiece():
                topic = _of(LoreTopic, live)
                return lore.put_lore(play, new, _of(LorePiece, old), topic, self.topics, left)
            case SourcePiece():
                was, source = _of(SourcePiece, old), _of(Source, live)
                return sources.put_source(play, new, was, source, self._source_name, left)
            case CalendarPiece():
                return dates.put_calendar(play, new, _of(CalendarPiece, old), left)
            case EventPiece():
                event = _of(CalendarEvent, live)
                return dates.put_event(play, self.adventure_key, new, _of(EventPiece, old), event)
            case StoresPiece():
                return stores.put_stores(play, new, _of(StoresPiece, old), self._name_in_play, left)
            case UpkeepPiece():
                before, upkeep = _of(UpkeepPiece, old), _of(Upkeep, live)
                return stores.put_upkeep(play, new, before, upkeep, self._name_in_play, left)
            case NpcPiece():
                return people.put_npc(play, new, _of(NpcPiece, old), _of(Character, live))
            case CrewPiece():
                crew = _of(Crew, live)
                return people.put_crew(play, new, _of(CrewPiece, old), crew, self._npc, left)
        assert isinstance(new, TaskPiece)  # noqa: S101
        assert isinstance(old, TaskPiece)  # noqa: S101
        assert isinstance(live, Task)  # noqa: S101
        if old.store != new.store:
            store = stores.store_in_play(new.store or COMMON, self._name_in_play)
            live = live if live.status.is_over else goods.with_store(play, live, store)
        return tasks.revise(play, new, old, live, left)

    def finish(self) -> None:
        topics.require_room(self.play)
        characters.save_npcs(self.play, [])

    def _in_play(self, label: PieceName) -> Live | None:
        found = lookup.prepared(self.play, self.adventure_key, [label])
        return next((made for each in found for made in lookup.made_from(self.play, each)), None)

    def _source_name(self, name: str) -> str:
        return self._name_in_play(PieceName("source", name))

    def _name_in_play(self, label: PieceName) -> str:
        if live := self._in_play(label):
            return lookup.name_of(label, live)
        return self.coming.get(piece_key(self.adventure_key, label), label).name

    def _npc(self, name: str) -> Character | None:
        return _of(Character, self._in_play(PieceName("npc", name)))


def _of(kind: type[T], value: object) -> T | None:
    return value if isinstance(value, kind) else None


def namesake(play: Play, piece: Piece) -> Live | None:
    if isinstance(piece, CalendarPiece | EventPiece | StoresPiece | UpkeepPiece):
        return None  # events may share a name, and the others have none
    if isinstance(piece, LorePiece):
        found = (topics.find(play, name) for name in (piece.name, *piece.aliases))
        return next(filter(None, found), None)
    if isinstance(piece, SourcePiece):
        return play.records.get(Source, key_for(piece.name))
    kind, shelf = LIVE_KINDS[piece.kind], NPC_SHELF if piece.kind == "npc" else ""
    keys = [each.key for each in play.records.names(kind, shelf).called(piece.name)]
    return next(iter(play.records.many(kind, keys)), None)


def renamed(play: Play, piece: Piece, taken: set[tuple[str, str]]) -> Piece:
    """Lore that clashes only in one of its other names keeps its own."""
    alone = piece.but(aliases=()) if isinstance(piece, LorePiece) else piece
    for name in names_after(piece.name, lettered=isinstance(piece, CrewPiece)):
        other = alone.but(name=name)
        if (name == piece.name or other.label.identity not in taken) and not namesake(play, other):
            break
    taken.add(other.label.identity)
    return piece.but(name=other.name)


def names_after(name: str, *, lettered: bool = False) -> Iterable[str]:
    """Door, Door 2, Door 3. A crew's members are numbered, so crews have letters."""
    yield name
    for number in count(2):
        mark = chr(ord("A") + number - 1) if lettered and number <= 26 else number
        yield f"{shortened(name, MAX_NAME - 10).rstrip()} {mark}"
