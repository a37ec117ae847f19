"""A whole file: its pieces, or else all of its mistakes."""

import re
from collections.abc import Callable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from readers.adventures import MAX_PIECES, Mistake, Mistakes, Unreadable
from readers.adventures.bodies import notes_in
from readers.adventures.drafts import (
    MAX_NOTES,
    PARTS,
    Heading,
    PieceDraft,
    StatsAllowance,
    heading_of,
    misspelt,
)
from readers.adventures.knowledge import read_lore, read_source
from readers.adventures.outline import HeadedText, outline
from readers.adventures.people import read_crew, read_npc
from readers.adventures.tasks import read_task
from rules.adventures.pieces import (
    KIND_TITLES,
    AdventureFile,
    CrewPiece,
    Kind,
    LorePiece,
    Piece,
    PieceName,
    SourcePiece,
    TaskPiece,
)
from rules.calendar.projects import MAX_AWAITED
from rules.errors import Refusal
from rules.knowledge.topics import MAX_TOPIC_NAME, name_key
from rules.text.names import MAX_NAME, clean_name, fold, near_matches

# What a command's maker would refuse: each field of a piece that is wrong, and why.
Vetting = Callable[[Piece], Iterable[tuple[str, str]]]

MAX_SUGGESTIONS = 20
_KINDS: dict[str, Kind] = {kind: kind for kind in KIND_TITLES}
_NAMED_BY: dict[str, Kind] = {"leader": "npc", "character": "npc", "races": "task"}
_READERS: dict[Kind, Callable[[PieceDraft], Piece | None]] = {
    "task": read_task,
    "project": read_task,
    "lore": read_lore,
    "source": read_source,
    "crew": read_crew,
    "npc": read_npc,
}


def read_adventure(text: str, vet: Vetting = lambda _: ()) -> AdventureFile | list[Mistake]:
    mistakes = Mistakes()
    try:
        file = _read(outline(text), vet, mistakes)
    except Unreadable as stop:
        mistakes.append(stop.mistake)
    return sorted(set(mistakes)) or file


def _read(sections: list[HeadedText], vet: Vetting, mistakes: Mistakes) -> AdventureFile:
    title = next((section for section in sections if section.level == 1), None)
    name, notes = "", ""
    with mistakes.at(title.heading.line if title else 1):
        if title is None:
            raise Refusal("The adventure has no name. Start with one, as in # The Drowned Abbey.")
        name = clean_name(heading_of(title).text, "adventure's name")
        notes = "\n\n".join(notes_in([*sections[0].passages, *title.passages]))
        if len(notes) > MAX_NOTES:
            raise Refusal(
                f"The introduction can have {MAX_NOTES:,} characters. "
                "Put some of it under a heading such as ## Background."
            )
    drafts, skipped = _drafts(sections[1:], title, mistakes)
    if not (drafts or mistakes):
        mistakes.add(1, "The file has no pieces. Start one with a heading such as ## Task: Door.")
    cast, pieces = _Cast(drafts, mistakes), []
    for draft in drafts:
        if piece := _READERS[draft.kind](draft):
            pieces.append(cast.linked(piece, draft))
            for field, cause in vet(pieces[-1]):
                with mistakes.at(draft.line_of(field)):
                    raise Refusal(cause)
    cast.require_no_circle(pieces)
    return AdventureFile(
        name=name,
        notes=notes,
        pieces=cast.with_hidden(pieces),
        skipped=skipped,
        left_out=tuple(f"{draft.name}: {each}" for draft in drafts for each in draft.left_out),
    )


def _drafts(
    sections: Iterable[HeadedText], title: HeadedText | None, mistakes: Mistakes
) -> tuple[list[PieceDraft], tuple[str, ...]]:
    """The pieces, each with its subsections, and the headings of the sections that are notes."""
    drafts: list[PieceDraft] = []
    skipped, count, allowance = [], 0, StatsAllowance()
    current: PieceDraft | None = None
    is_in_mistake = is_in_introduction = False
    for section in sections:
        heading, line = heading_of(section), section.heading.line
        count += (heading.kind in _KINDS and bool(heading.name)) or heading.kind in PARTS
        if count > MAX_PIECES:
            raise Unreadable(line, f"A file can hold {MAX_PIECES:,} pieces and parts. Split it.")
        if section.level <= 2:
            current, is_in_mistake, is_in_introduction = None, False, section is title
        before = len(mistakes)
        with mistakes.at(line):
            if section is title:
                continue
            if kind := _kind_of(heading, section):
                limit = MAX_TOPIC_NAME if kind == "lore" else MAX_NAME
                name = clean_name(heading.name, limit=limit)
                current = PieceDraft(kind, name, section, mistakes, allowance)
                drafts.append(current)
            elif current:
                current.subsections.append(section)
            elif heading.kind in PARTS and drafts and not is_in_mistake and _is_part(section):
                raise Refusal(f"“{heading.text}” is a part. Start it with ###, or reword it.")
            elif section.level <= 2 or is_in_introduction:
                skipped.append(heading.text[:MAX_NAME])
        is_in_mistake |= len(mistakes) > before
    return drafts, tuple(filter(None, skipped))


def _is_part(section: HeadedText) -> bool:
    """A section of notes may be called Goals too, but it does not follow a piece with a list."""
    return section.level == 2 and any(each.kind != "prose" for each in section.passages[:1])


def _has_fields(section: HeadedText) -> bool:
    """Whether it starts as a piece does, and not as notes under "Project overview" would."""
    return any(
        re.search(":" if passage.kind == "list" else r"[0-9] ?[x×;]|-[0-9]", text.markdown)
        for passage in section.passages[:2]
        for text in passage.texts[:1]
    )


def _kind_of(heading: Heading, section: HeadedText) -> Kind | None:
    if heading.kind in _KINDS and heading.name:
        if section.level != 2:
            raise Refusal(f"A piece starts with two # marks: ## {heading.text}.")
        return _KINDS[heading.kind]
    if section.level != 2:
        return None
    first = fold(heading.text).partition(" ")[0].rstrip(":")
    if first in _KINDS and not heading.name and _has_fields(section):
        title = KIND_TITLES[_KINDS[first]]
        raise Refusal(f"Write a piece as ## {title}: its name. If this is notes, reword it.")
    if heading.name and (meant := misspelt(heading.kind, list(_KINDS))):
        raise Refusal(
            f"“{heading.kind}” looks misspelt. Write {KIND_TITLES[_KINDS[meant]]} or, "
            "if this is notes, reword it."
        )
    return None


class _Cast:
    """The names of all the pieces, so that one can refer to another."""

    def __init__(self, drafts: Iterable[PieceDraft], mistakes: Mistakes) -> None:
        self.mistakes = mistakes
        self.drafts: dict[tuple[str, str], PieceDraft] = {}
        self.lore_names: dict[str, int] = {}
        for draft in drafts:
            first = self.drafts.setdefault(PieceName(draft.kind, draft.name).identity, draft)
            if first is not draft:
                self._used_twice(draft.name, draft.line_of("name"), first.line_of("name"))

    def _used_twice(self, name: str, line: int, first: int) -> None:
        self.mistakes.add(line, f"The name “{name}” is used on line {first} too. Change one.")

    def linked(self, piece: Piece, draft: PieceDraft) -> Piece:
        """With each name that it refers to spelt as that piece spells it."""
        if isinstance(piece, TaskPiece):
            return self._linked_task(piece, draft)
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
            if (first := self.lore_names.setdefault(name_key(name), line)) != line:
                self._used_twice(name, line, first)
        return piece

    def _linked_task(self, piece: TaskPiece, draft: PieceDraft) -> TaskPiece:
        whole = ", ".join(piece.after)  # one name may have commas in it
        after = [whole] if ("task", fold(whole)) in self.drafts else piece.after
        names = (self._name("task", name, draft.line_of("after")) for name in after)
        piece = piece.but(after=tuple(dict.fromkeys(islice(names, MAX_AWAITED + 1))))
        for field, named in _NAMED_BY.items():
            if typed := getattr(piece, field):
                piece = piece.but(**{field: self._name(named, typed, draft.line_of(field))})
        if not piece.crew:
            return piece
        known = [kind for kind in ("crew", "npc") if (kind, fold(piece.crew)) in self.drafts]
        if not known and re.match(r"[0-9]+ ?[x×*]", piece.crew, re.IGNORECASE):
            return piece
        kind = _KINDS[known[0] if known else "crew"]
        return piece.but(crew_kind=kind, crew=self._name(kind, piece.crew, draft.line_of("crew")))

    def _name(self, kind: Kind, typed: str, line: int) -> str:
        """A link to a heading, such as [[#Crew: Novices]], has the kind in it."""
        said_kind, _, rest = typed.partition(":")
        for name in (typed, rest if fold(said_kind) in _KINDS else ""):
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
