"""The names by which one piece refers to another."""

import re
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from typing import Literal

from readers.adventures import Mistakes
from readers.adventures.drafts import PieceDraft
from readers.adventures.kinds import KINDS
from rules.adventures.pieces import (
    KIND_TITLES,
    CrewPiece,
    FurtherCrew,
    Kind,
    LorePiece,
    Piece,
    PieceName,
    SourcePiece,
    StoresPiece,
    TaskPiece,
    UpkeepPiece,
)
from rules.calendar.moves import SHORTEST_BOOKING
from rules.calendar.projects import MAX_AWAITED
from rules.errors import Refusal
from rules.knowledge.topics import name_key
from rules.stores.records import is_purse
from rules.tasks.task import PROJECT_HOURS
from rules.text.names import MAX_NAME, fold, near_matches

MAX_SUGGESTIONS = 20
_WITH_HOURS = re.compile(r"(.+)\( ?([0-9]{1,3}(?:\.[0-9]{1,9})?) ?(?:h|hours?) ?\)", re.IGNORECASE)
_NAMED_BY: dict[str, Kind] = {"leader": "npc", "character": "npc", "races": "task"}


class Cast:
    """The names of all the pieces, so that one can refer to another."""

    def __init__(self, drafts: Iterable[PieceDraft], mistakes: Mistakes) -> None:
        self.mistakes = mistakes
        self.drafts: dict[tuple[str, str], PieceDraft] = {}
        self.lore_names: dict[str, tuple[str, int]] = {}
        self.every_name: dict[str, str] = {}
        self.suggestions = MAX_SUGGESTIONS
        for draft in drafts:
            label = PieceName(draft.kind, draft.name)
            self.every_name |= {fold(draft.name): draft.name, fold(str(label)): draft.name}
            first = self.drafts.setdefault(label.identity, draft)
            if first is not draft:
                mistakes.file = draft.file
                self._used_twice(
                    draft.name, draft.line_of("name"), first.file, first.line_of("name")
                )

    def _used_twice(self, name: str, line: int, file: str, first: int) -> None:
        where = f"line {first}" + (f" of {file}" if file != self.mistakes.file else "")
        self.mistakes.add(line, f"The name “{name}” is used on {where} too. Change one.")

    def require_piece(self, typed: str) -> None:
        if fold(typed) not in self.every_name:
            self.suggestions -= 1
            names = set(self.every_name.values()) if self.suggestions >= 0 else ()
            near = "".join(f" Did you mean {each}?" for each in near_matches(typed, names, limit=1))
            raise Refusal(f"The file has no piece of that name.{near}")

    def linked(self, piece: Piece, draft: PieceDraft) -> Piece:
        """With each name that it refers to spelt as that piece spells it."""
        if isinstance(piece, TaskPiece):
            return self._linked_task(piece, draft)
        if isinstance(piece, StoresPiece):
            typed = dict.fromkeys(line.store for line in piece.lines)
            stores = {each: self._store(each, draft.line_of(f"store {each}")) for each in typed}
            return piece.but(
                lines=tuple(each.but(store=stores[each.store]) for each in piece.lines)
            )
        if isinstance(piece, UpkeepPiece):
            return self._linked_upkeep(piece, draft)
        if isinstance(piece, CrewPiece):
            npcs = (self._name("npc", n, draft.line_of(f"npc {n}")) for n in piece.npcs)
            return piece.but(npcs=tuple(dict.fromkeys(npcs)))
        if isinstance(piece, SourcePiece):
            topics = [
                topic.but(reveals=self._name("source", topic.reveals, line))
                if topic.reveals
                else topic
                for topic in piece.topics
                for line in [draft.line_of(f"reveals {fold(topic.name)}")]
            ]
            return piece.but(topics=tuple(topics))
        for name in (piece.name, *piece.aliases) if isinstance(piece, LorePiece) else ():
            line = draft.line_of("name" if name == piece.name else "aliases")
            place = draft.file, line
            if (first := self.lore_names.setdefault(name_key(name), place)) != place:
                self._used_twice(name, line, *first)
        return piece

    def _store(self, typed: str, line: int) -> str:
        word = fold(typed).removesuffix(" store")
        return self._name("npc", typed, line) if is_purse(word) else word

    def _linked_upkeep(self, piece: UpkeepPiece, draft: PieceDraft) -> UpkeepPiece:
        piece = piece.but(store=piece.store and self._store(piece.store, draft.line_of("store")))
        known = self._crew_or_npc(piece.who)
        if not known and fold(piece.who).removeprefix("the ") == "party":
            return piece
        kind = known or "crew"
        return piece.but(who_kind=kind, who=self._name(kind, piece.who, draft.line_of("who")))

    def _linked_task(self, piece: TaskPiece, draft: PieceDraft) -> TaskPiece:
        whole = ", ".join(piece.after)  # one name may have commas in it
        after = [whole] if ("task", fold(whole)) in self.drafts else piece.after
        names = (self._name("task", name, draft.line_of("after")) for name in after)
        piece = piece.but(after=tuple(dict.fromkeys(islice(names, MAX_AWAITED + 1))))
        for field, named in _NAMED_BY.items():
            if typed := getattr(piece, field):
                piece = piece.but(**{field: self._name(named, typed, draft.line_of(field))})
        piece = piece.but(store=piece.store and self._store(piece.store, draft.line_of("store")))
        piece = piece.but(also=tuple(self._further(e.name, draft) for e in piece.also))
        if not piece.crew:
            return piece
        known = self._crew_or_npc(piece.crew)
        if not known and re.match(r"[0-9]+ ?[x×*]", piece.crew, re.IGNORECASE):
            return piece
        kind = known or "crew"
        return piece.but(crew_kind=kind, crew=self._name(kind, piece.crew, draft.line_of("crew")))

    def _further(self, typed: str, draft: PieceDraft) -> FurtherCrew:
        """Such as "Porters" or "Porters (4 h)"."""
        line, hours = draft.line_of("also"), None
        if not self._crew_or_npc(typed) and (found := _WITH_HOURS.fullmatch(typed)):
            typed, hours = found[1].strip(), float(found[2])
            if draft.kind != "project" or not SHORTEST_BOOKING <= hours <= PROJECT_HOURS:
                limits = f"from {SHORTEST_BOOKING} to {PROJECT_HOURS} a day"
                self.mistakes.add(line, f"Hours are for a project, and are {limits}.")
                hours = None
        kind = self._crew_or_npc(typed) or "crew"
        return FurtherCrew(name=self._name(kind, typed, line), kind=kind, hours=hours)

    def _crew_or_npc(self, name: str) -> Literal["crew", "npc"] | None:
        """Which the file has by this name. A crew comes first."""
        if ("crew", fold(name)) in self.drafts:
            return "crew"
        return "npc" if ("npc", fold(name)) in self.drafts else None

    def _name(self, kind: Kind, typed: str, line: int) -> str:
        """A link to a heading, such as [[#Crew: Novices]], has the kind in it."""
        said_kind, _, rest = typed.partition(":")
        for name in (typed, rest if fold(said_kind) in KINDS else ""):
            if found := self.drafts.get((kind, fold(name))):
                return found.name
        near = []
        if len(self.mistakes) < MAX_SUGGESTIONS:
            names = [draft.name for (each, _), draft in self.drafts.items() if each == kind]
            near = near_matches(typed[:MAX_NAME], names, limit=1)
        title = KIND_TITLES[kind]
        advice = f"Did you mean {near[0]}?" if near else f"Add it, under ## {title}: and its name."
        self.mistakes.add(line, f"The file has no {title} called “{typed[:MAX_NAME]}”. {advice}")
        return typed

    def require_no_circle(self, pieces: Iterable[Piece]) -> None:
        waits: Mapping[str, Iterable[str]] = {
            piece.name: piece.earlier_tasks for piece in pieces if isinstance(piece, TaskPiece)
        }
        try:
            TopologicalSorter(waits).prepare()
        except CycleError as circle:
            name = circle.args[1][0]
            draft = self.drafts["task", fold(name)]
            self.mistakes.file = draft.file
            field = "after" if "after" in draft.lines else "races"
            self.mistakes.add(
                draft.line_of(field), f"“{field}” leads in a circle back to {name}. Break it."
            )

    def with_hidden(self, pieces: list[Piece]) -> tuple[Piece, ...]:
        """A source that a topic reveals is hidden, unless it says that it is not."""
        revealed = {need for piece in pieces for need in piece.needs if need.kind == "source"}
        return tuple(
            piece.but(hidden=True)
            if piece.label in revealed and "hidden" not in self.drafts[piece.label.identity].lines
            else piece
            for piece in pieces
        )
