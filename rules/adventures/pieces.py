"""The pieces of an adventure, as its file gives them. Nothing here belongs to a campaign."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.adventures.items import ITEM_KINDS
from rules.calendar.event_options import EventOptions
from rules.dates.describing import CalendarOptions
from rules.knowledge.ladder import Fact
from rules.knowledge.topics import TopicSkill
from rules.marks import LEVEL_CEILING, Keyword, Writing
from rules.model import Frozen
from rules.research.sources import MAX_SUBJECTS, Adjustment, Name, SourceLevel, Span, Subject
from rules.research.topics import (
    MAX_ALIASES,
    MAX_SERIES,
    MAX_TOPIC_SUBJECTS,
    Answer,
    Ease,
    Find,
    Words,
)
from rules.stores.records import COMMON, is_purse
from rules.tasks.goals import GoalEntry, MilestoneEntry
from rules.tasks.options import TaskOptions
from rules.tasks.task import MAX_WORKERS, PROJECT_HOURS
from rules.text.names import fold, key_for, shortened
from rules.text.pages import in_parts

Kind = Literal[
    "task", "project", "lore", "source", "crew", "npc", "calendar", "event", "stores", "upkeep",
    "scene",
]  # fmt: skip
MAX_READ_AT_ONCE = 1500
MAX_SCENE_NAME = 80
MAX_INTRODUCTION = 800  # a longer one is a scene
KIND_TITLES: dict[Kind, str] = {
    "task": "Task",
    "project": "Project",
    "lore": "Lore",
    "source": "Source",
    "crew": "Crew",
    "npc": "NPC",
    "calendar": "Calendar",
    "event": "Event",
    "stores": "Stores",
    "upkeep": "Upkeep",
    "scene": "Scene",
}
NAMELESS: tuple[Kind, ...] = ("calendar", "stores")  # a file has one, whose heading is its kind


class PieceName(NamedTuple):
    kind: Kind
    name: Writing

    @property
    def identity(self) -> tuple[str, str]:
        """What no two pieces of an adventure share. A project is a task."""
        return "task" if self.kind == "project" else self.kind, fold(self.name)

    @property
    def is_work(self) -> bool:
        """Tasks and projects need a channel, and can be brought in again and again."""
        return self.kind in ("task", "project")

    @property
    def is_scene(self) -> bool:
        return self.kind == "scene"

    @property
    def is_setting(self) -> bool:
        """Lore, sources, people, dates and goods are opened once, for the whole campaign."""
        return not (self.is_work or self.is_scene)

    def __str__(self) -> str:
        if self.name == KIND_TITLES[self.kind] and self.kind in NAMELESS:
            return self.name
        if self.is_scene and fold(self.name).startswith("scene "):  # "Scene 3: The vault"
            return self.name
        return f"{KIND_TITLES[self.kind]}: {self.name}"


def purses(*stores: str | None) -> list[PieceName]:
    """The NPCs whose purses are among these stores."""
    return [PieceName("npc", store) for store in dict.fromkeys(stores) if store and is_purse(store)]


class BasePiece(Frozen):
    kind: Kind
    name: Writing
    notes: Writing = ""  # the GM's prose

    @property
    def label(self) -> PieceName:
        return PieceName(self.kind, self.name)

    @property
    def notes_in_brief(self) -> str:
        """As much as the card of the real thing has room for."""
        return self.notes if len(self.notes) <= 1000 else f"{shortened(self.notes, 999)}…"

    @property
    def needs(self) -> list[PieceName]:
        """The other pieces that it names."""
        return []


class FurtherCrew(Frozen):
    """A crew or an NPC who joins a task once it is sized."""

    name: Writing
    kind: Literal["crew", "npc"] = "crew"
    hours: Annotated[float, Field(gt=0, le=PROJECT_HOURS)] | None = None

    def __str__(self) -> str:
        return f"{self.name} ({self.hours:g} h)" if self.hours else self.name


class TaskPiece(TaskOptions, BasePiece):
    """The options of /task new or /project new, as typed. They are read when it is opened."""

    kind: Literal["task", "project"]
    after: tuple[Writing, ...] = ()
    milestones: tuple[MilestoneEntry, ...] = ()
    goals: tuple[GoalEntry, ...] = ()
    crew_kind: Literal["crew", "npc"] | None = None  # of the piece that `crew` names
    also: Annotated[tuple[FurtherCrew, ...], Field(max_length=MAX_WORKERS)] = ()

    @property
    def needs(self) -> list[PieceName]:
        crew = [PieceName(self.crew_kind, self.crew)] if self.crew_kind and self.crew else []
        crew += [PieceName(each.kind, each.name) for each in self.also]
        npcs = (PieceName("npc", name) for name in (self.leader, self.character) if name)
        return [
            *crew,
            *npcs,
            *purses(self.store),
            *(PieceName("task", name) for name in self.earlier_tasks),
        ]

    @property
    def earlier_tasks(self) -> tuple[str, ...]:
        """Those that it waits for or races, which must be in play before it is."""
        return (*self.after, self.races) if self.races else self.after


class LorePiece(BasePiece):
    kind: Literal["lore"]
    skills: tuple[TopicSkill, ...] = ()
    aliases: tuple[Writing, ...] = ()
    commonness: Annotated[int, LEVEL_CEILING] = 0
    facts: tuple[Fact, ...] = ()


class TopicPart(Frozen):
    """One topic of a source. Its fields are those of a planted topic."""

    name: Words
    aliases: Annotated[tuple[Words, ...], Field(max_length=MAX_ALIASES)] = ()
    subjects: Annotated[tuple[Name, ...], Field(max_length=MAX_TOPIC_SUBJECTS)] | None = None
    present: bool = True
    modifier: Ease = 0
    answer: Answer = ""
    indexed: bool = False
    series: Annotated[tuple[Find, ...], Field(max_length=MAX_SERIES)] = ()
    last_modifier: Ease = 0
    reveals: Name | None = None


class SourcePiece(BasePiece):
    kind: Literal["source"]
    base_time: Span
    modifier: Adjustment = 0
    teaching: SourceLevel | None = None
    language_penalty: Adjustment = 0
    knows: Annotated[tuple[Subject, ...], Field(max_length=MAX_SUBJECTS)] = ()
    hidden: bool = False  # even once it is opened, until it is found
    answers_itself: bool = False
    closes: Span | None = None  # counted from when it is opened
    topics: tuple[TopicPart, ...] = ()

    @property
    def needs(self) -> list[PieceName]:
        return [PieceName("source", topic.reveals) for topic in self.topics if topic.reveals]


class CrewLine(Frozen):
    """So many of a crew, all alike."""

    count: int
    stats: Writing


class CrewPiece(BasePiece):
    kind: Literal["crew"]
    npcs: tuple[Writing, ...] = ()
    squads: tuple[CrewLine, ...] = ()

    @property
    def needs(self) -> list[PieceName]:
        return [PieceName("npc", name) for name in self.npcs]


class NpcPiece(BasePiece):
    kind: Literal["npc"]
    stats: Writing


class CalendarPiece(CalendarOptions, BasePiece):
    kind: Literal["calendar"]


class EventPiece(EventOptions, BasePiece):
    """The options of /event, as typed. A span in `when` is counted from when it is opened."""

    kind: Literal["event"]


class StoreLine(Frozen):
    goods: Writing  # one amount
    store: Writing = COMMON  # or the secret one, or the name of an NPC

    def __str__(self) -> str:
        return self.goods if self.store == COMMON else f"{self.goods}, store: {self.store}"


class StoresPiece(BasePiece):
    """What is added to the stores when it is opened."""

    kind: Literal["stores"]
    lines: tuple[StoreLine, ...] = ()

    @property
    def needs(self) -> list[PieceName]:
        return purses(*(line.store for line in self.lines))


class UpkeepPiece(BasePiece):
    """The options of /upkeep, as typed."""

    kind: Literal["upkeep"]
    who: Writing = ""
    who_kind: Literal["crew", "npc"] | None = None  # None for the party
    uses: Writing | None = None
    every: Writing | None = None
    store: Writing | None = None
    short: Writing | None = None

    @property
    def needs(self) -> list[PieceName]:
        kept = [PieceName(self.who_kind, self.who)] if self.who_kind else []
        return [*kept, *purses(self.store)]


class Passage(Frozen):
    kind: Keyword  # "note", "heading", "quotation" or one of ITEM_KINDS
    text: Writing

    @property
    def has_button(self) -> bool:
        return self.kind == "quotation" or self.kind in ITEM_KINDS


class ScenePiece(BasePiece):
    """A page of the GM's notes. Nothing of it reaches the table without a tap."""

    kind: Literal["scene"]
    passages: tuple[Passage, ...] = ()

    @property
    def on_its_card(self) -> Iterator[Passage]:
        """A long quotation comes in parts, so no button posts more than can be seen at once."""
        for passage in self.passages:
            if passage.kind == "quotation":
                parts = filter(None, map(str.strip, in_parts(passage.text, MAX_READ_AT_ONCE)))
                yield from (passage.but(text=part) for part in parts)
            else:
                yield passage

    @property
    def buttons(self) -> dict[str, Passage]:
        """In order, each by a key that lasts for as long as its words do."""
        keyed, times = {}, Counter[Passage]()
        for passage in self.on_its_card:
            if passage.has_button:
                times[passage] += 1
                keyed[key_for(passage.kind, passage.text, times[passage])] = passage
        return keyed

    def mentions(self, words: str) -> bool:
        paragraphs = (each for passage in self.passages for each in passage.text.split("\n\n"))
        return any(fold(words) in fold(text) for text in (self.name, *paragraphs))


Piece = Annotated[
    TaskPiece
    | LorePiece
    | CalendarPiece
    | EventPiece
    | StoresPiece
    | UpkeepPiece
    | SourcePiece
    | CrewPiece
    | NpcPiece
    | ScenePiece,
    Field(discriminator="kind"),
]


class AdventureFile(Frozen):
    """All that a file holds."""

    name: str
    notes: str = ""  # the prose under its title
    pieces: tuple[Piece, ...] = ()
    skipped: tuple[str, ...] = ()  # the files of a zip that are no notes
    left_out: tuple[str, ...] = ()  # what could not be read of stat blocks
    remarks: tuple[str, ...] = ()  # on what was kept as notes, though it looked like more


def by_identity(pieces: Iterable[Piece]) -> dict[tuple[str, str], Piece]:
    return {piece.label.identity: piece for piece in pieces}
