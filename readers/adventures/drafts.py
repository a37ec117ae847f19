"""A piece while it is being read: its sections, the line of each field, and its mistakes."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from readers.adventures import Mistakes
from readers.adventures.bodies import (
    Body,
    ListItem,
    names_a_field,
    notes_in,
    read_body,
    read_fields,
    tidied,
)
from readers.adventures.inline import bare
from readers.adventures.outline import HeadedText
from rules.adventures.pieces import Kind
from rules.characters import Sheet
from rules.text.names import fold

M = TypeVar("M", bound=BaseModel)
PARTS = {
    "milestones": "a task or project",
    "goals": "a task or project",
    "facts": "lore",
    "topic": "a source",
    "absent": "a source",
    "series": "a source",
}
NAMED_PARTS = ("topic", "absent", "series")


class Heading(NamedTuple):
    kind: str  # folded; the whole heading, if it has no colon
    name: str
    text: str


def heading_of(section: HeadedText) -> Heading:
    text = " ".join(section.heading.words().split())
    kind, *name = re.split(r":| [-–—] ", text, maxsplit=1)
    return Heading(re.sub(r"^[\W\d]+", "", fold(kind)), bare("".join(name).strip()), bare(text))


def misspelt(word: str, kinds: Iterable[str]) -> str | None:
    """The kind that is one slip of the fingers away, or two if it is a long word."""
    from rapidfuzz.distance import OSA

    near = (k for k in kinds if OSA.distance(word[:30], k, score_cutoff=2) <= 1 + (len(k) > 6))
    return next(near, None)


@dataclass
class StatsAllowance:
    """Stat blocks are slow to read. Those past a file's allowance are read when they are opened."""

    characters: int = 160_000
    read: dict[str, Sheet] = field(default_factory=dict)


@dataclass
class PieceDraft:
    kind: Kind
    name: str
    file: str  # in a zip
    section: HeadedText
    mistakes: Mistakes
    allowance: StatsAllowance
    subsections: list[HeadedText] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)  # of its fields
    require_piece: Callable[[str], None] = lambda _: None  # refuses a name that the file lacks

    def line_of(self, name: str) -> int:
        return self.lines.get(name, self.section.heading.line)

    def body(self, section: HeadedText, is_item: Callable[[str], bool], about: str = "") -> Body:
        body = Body(section.heading.line, notes=self.notes, about=about)
        return read_body(section, body, self.mistakes, is_item)

    def fields(
        self, names: Mapping[str, str], repeatable: Iterable[str], told: str | None = None
    ) -> tuple[Body, dict[str, ListItem]]:
        """The piece's own fields, whose lines are noted for any later mistake."""
        body = self.body(self.section, lambda text: names_a_field(text, names))
        fields = read_fields(body, names, self.mistakes, repeatable, told)
        self.lines |= {name.lower(): item.line for name, item in fields.items()}
        return body, fields

    def parts(self, *kinds: str) -> Iterator[tuple[Heading, HeadedText]]:
        """Its parts of these kinds. Under any other heading is the GM's prose."""
        for section in self.subsections:
            heading, line = heading_of(section), section.heading.line
            wanted = [kind for kind in kinds if heading.name or kind not in NAMED_PARTS]
            if heading.kind in wanted:
                yield heading, section
            elif heading.kind in kinds:
                self.mistakes.add(line, f"Give it a name, as in ### {heading.kind.title()}: eels.")
            elif heading.kind in PARTS:
                self.mistakes.add(line, f"“{heading.text}” belongs under {PARTS[heading.kind]}.")
            elif meant := misspelt(heading.kind, wanted):
                self.mistakes.add(
                    line, f"“{heading.text}” looks misspelt. Write {meant.title()}, or reword it."
                )
            else:
                title = [] if fold(heading.text) == "notes" else [section.heading.in_full()]
                self.notes += [*tidied(title), *notes_in(section.passages)]

    def finished(self, model: type[M], values: Mapping[str, Any]) -> M | None:
        notes = "\n\n".join(self.notes)
        return self.checked(model, {"kind": self.kind, "name": self.name, "notes": notes, **values})

    def checked(
        self, model: type[M], values: Mapping[str, Any], line: int | None = None
    ) -> M | None:
        try:
            return model.model_validate(values)
        except ValidationError as error:
            for each in error.errors():
                name = str(each["loc"][0])
                cause = each["msg"].replace("Input", "It").partition(", unable")[0]
                self.mistakes.add(line or self.line_of(name), f"{name.replace('_', ' ')}: {cause}.")
        return None
