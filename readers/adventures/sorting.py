"""Sorting a file's sections into pieces. Whatever is no other kind of piece is a scene."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

from readers.adventures import MAX_PIECES, MAX_SCENES, Mistakes, Unreadable
from readers.adventures.drafts import PieceDraft, StatsAllowance, heading_of, misspelt
from readers.adventures.kinds import KINDS, READERS
from readers.adventures.outline import HeadedText
from rules.adventures.pieces import KIND_TITLES, MAX_SCENE_NAME, NAMELESS, Kind, PieceName
from rules.errors import Refusal
from rules.knowledge.topics import MAX_TOPIC_NAME
from rules.text.names import MAX_NAME, clean_name, fold, printable, shortened


def fitted_name(text: str, limit: int) -> str:
    name = " ".join(printable(text).split())
    name = name if len(name) <= limit else f"{shortened(name, limit - 1).rstrip()}…"
    return name if fold(name) else ""


class Sorter:
    """Gathers the drafts of one adventure, from one file or several."""

    def __init__(self, mistakes: Mistakes, loads_cleanly: Callable[[PieceDraft], bool]) -> None:
        self.mistakes, self.loads_cleanly = mistakes, loads_cleanly
        self.drafts: list[PieceDraft] = []
        self._allowance = StatsAllowance()
        self._taken: set[tuple[str, str]] = set()
        self._numbers: dict[str, Iterator[int]] = {}  # for scenes that share a name
        self._pieces = self._scenes = 0

    def add_file(self, sections: Sequence[HeadedText], title: str, *, is_one_of_many: bool) -> None:
        """What stands above the first ## is a scene too, under the file's title."""
        first_title = next((each for each in sections if each.level == 1), None)
        has_parts = any(each.level == 2 for each in sections)
        starts = [
            at
            for at, each in enumerate(sections)
            if has_parts and each.level in (1, 2)
            if not (each is first_title and all(one.level != 2 for one in sections[:at]))
        ]
        (top, *opening), *groups = (sections[a:b] for a, b in pairwise([0, *starts, len(sections)]))
        if (
            opening
            and opening[0] is first_title
            and fold(heading_of(opening[0]).text) == fold(title)
        ):
            top.passages += opening.pop(0).passages
        self._require_no_piece(opening, first_title)
        if top.passages or opening or not groups:
            is_named = is_one_of_many or not groups
            self._add_scene(title if is_named else "Introduction", top, opening)
        above: PieceDraft | None = None
        for section, *subsections in groups:
            self._require_no_piece([section, *subsections], first_title)
            with self.mistakes.at(section.heading.line):
                above = self._add(section, subsections, above, title if is_one_of_many else "")

    def _add(
        self,
        section: HeadedText,
        subsections: list[HeadedText],
        above: PieceDraft | None,
        file_title: str,
    ) -> PieceDraft:
        heading, remarks = heading_of(section), list[str]()
        kind = KINDS.get(heading.kind) if heading.name and section.level == 2 else None
        if kind == "scene":
            return self._add_scene(heading.name, section, subsections)
        if section.level == 2 and not heading.name and KINDS.get(heading.kind) in NAMELESS:
            if piece := self._add_nameless(KINDS[heading.kind], section, subsections, remarks):
                return piece
        elif kind and kind not in NAMELESS:
            if piece := self._add_piece(kind, heading.name, section, subsections):
                return piece
            remarks.append(f"read as a scene, since it has no fields of a {KIND_TITLES[kind]}.")
        elif section.level == 2:
            _require_no_slip(section, above)
        name = f"{fitted_name(file_title, 30)}: {heading.text}" if file_title else heading.text
        scene = self._add_scene(name, section, subsections)
        scene.remarks += remarks
        return scene

    def _add_piece(
        self, kind: Kind, name: str, section: HeadedText, subsections: list[HeadedText]
    ) -> PieceDraft | None:
        """None if it has mistakes and no fields, since it is then only notes."""
        reader, limit = READERS[kind], MAX_TOPIC_NAME if kind == "lore" else MAX_NAME
        parts = sum(heading_of(each).kind in reader.parts for each in subsections)
        draft = self._draft(kind, fitted_name(name, limit), section, subsections)
        identity = PieceName(kind, draft.name).identity
        if parts or reader.has_fields(section):
            clean_name(name, limit=limit)
        elif (
            reader.is_common_word
            or not draft.name
            or identity in self._taken
            or self._faults(draft)
        ):
            return None
        self._pieces += 1 + parts
        if self._pieces > MAX_PIECES:
            cause = f"A file can hold {MAX_PIECES:,} pieces and parts. Split it."
            raise Unreadable(section.heading.line, cause)
        self._taken.add(identity)
        self.drafts.append(draft)
        return draft

    def _add_nameless(
        self, kind: Kind, section: HeadedText, subsections: list[HeadedText], remarks: list[str]
    ) -> PieceDraft | None:
        """None unless it reads as one. If it was meant to, a remark says why it does not."""
        draft = self._draft(kind, KIND_TITLES[kind], section, subsections)
        if not READERS[kind].has_fields(section):
            return None
        is_second = PieceName(kind, draft.name).identity in self._taken
        if (
            faults := [f"The file has a {draft.name} already."]
            if is_second
            else self._faults(draft)
        ):
            remarks.append(f"read as a scene. {faults[0]}")
            return None
        return self._add_piece(kind, draft.name, section, subsections)

    def _faults(self, draft: PieceDraft) -> list[str]:
        """What would keep it from loading."""
        trial = replace(draft, mistakes=Mistakes(), notes=[], left_out=[], remarks=[], lines={})
        if self.loads_cleanly(trial):
            return []
        return [each.cause for each in trial.mistakes] or ["It cannot be made."]

    def _add_scene(self, name: str, section: HeadedText, rest: list[HeadedText]) -> PieceDraft:
        self._scenes += 1
        if self._scenes > MAX_SCENES:
            cause = f"An adventure can have {MAX_SCENES:,} scenes. Split it."
            raise Unreadable(section.heading.line, cause)
        free = name = fitted_name(name, MAX_SCENE_NAME) or "Untitled"
        while PieceName("scene", free).identity in self._taken:
            number = next(self._numbers.setdefault(fold(name), count(2)))
            free = f"{fitted_name(name, MAX_SCENE_NAME - 7)} ({number})"
        self._taken.add(PieceName("scene", free).identity)
        self.drafts.append(self._draft("scene", free, section, rest))
        return self.drafts[-1]

    def _draft(
        self, kind: Kind, name: str, section: HeadedText, subsections: list[HeadedText]
    ) -> PieceDraft:
        mistakes = self.mistakes
        return PieceDraft(
            kind, name, mistakes.file, section, mistakes, self._allowance, subsections
        )

    def _require_no_piece(self, sections: Sequence[HeadedText], title: HeadedText | None) -> None:
        for section in sections:
            heading = heading_of(section)
            kind = KINDS.get(heading.kind) if heading.name and section is not title else None
            if kind and section.level != 2 and _is_meant_as(kind, section):
                cause = f"A piece starts with two # marks: ## {heading.text}."
                self.mistakes.add(section.heading.line, cause)


def _is_meant_as(kind: Kind, section: HeadedText) -> bool:
    return not READERS[kind].is_common_word and READERS[kind].has_fields(section)


def _require_no_slip(section: HeadedText, above: PieceDraft | None) -> None:
    """Refuse a heading that was meant to start a piece, or a part of the piece above."""
    heading = heading_of(section)
    first = KINDS.get(fold(heading.text).partition(" ")[0].rstrip(":"))
    if first and not heading.name and _is_meant_as(first, section):
        raise Refusal(
            f"Write a piece as ## {KIND_TITLES[first]}: its name. If this is notes, reword it."
        )
    kinds = [name for name, each in READERS.items() if name != "scene" and not each.is_common_word]
    if heading.name and (meant := misspelt(heading.kind, kinds)):
        raise Refusal(
            f"“{heading.kind}” looks misspelt. Write {KIND_TITLES[KINDS[meant]]} or, "
            f"if this is notes, ## Scene: {heading.text}."
        )
    has_entries = any(each.kind != "prose" for each in section.passages[:1])
    if above and has_entries and heading.kind in READERS[above.kind].parts:
        raise Refusal(f"“{heading.text}” is a part. Start it with ###, or reword it.")
