"""A source: a book, a library or a crowd that can be searched and perhaps studied."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.checks import MAX_MODIFIER, Level, Modifier
from rules.marks import CharacterKey, Writing
from rules.model import Frozen, Record
from rules.skills import skill_named
from rules.spans import HOUR, LONGEST_SPAN, MINUTE
from rules.text.names import MAX_NAME, fold

MAX_SOURCE_LEVEL = 50
MAX_SUBJECTS = 50

Name = Annotated[Writing, Field(pattern=r"\S", max_length=MAX_NAME)]
Adjustment = Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
SourceLevel = Annotated[int, Field(ge=1, le=MAX_SOURCE_LEVEL)]
Span = Annotated[int, Field(ge=1, le=LONGEST_SPAN)]


class Subject(Frozen):
    """One skill of a knowledge base."""

    skill: Name
    level: SourceLevel
    modifier: Adjustment = 0  # to Research, for the topics that this skill turns out to hold


class Closing(Frozen):
    """The source stays open this long, counted from a moment on the campaign's clock."""

    open_for: Annotated[int, Field(ge=0, le=LONGEST_SPAN)]
    since: int = 0


class Source(Record, stored_as="sources"):
    name: Name
    base_time: Span
    modifier: Adjustment = 0
    teaching: SourceLevel | None = None
    language_penalty: Annotated[int, Field(ge=-MAX_MODIFIER, le=0)] = 0
    knows: Annotated[tuple[Subject, ...], Field(max_length=MAX_SUBJECTS)] = ()
    hidden: bool = False  # players cannot name it until it is found
    known_to: tuple[CharacterKey, ...] = ()  # who have found it in private, while it is hidden
    answers_itself: bool = False
    closing: Closing | None = None
    opening: int = 0  # counts the closing times set, so that each gives everyone fresh hours
    notes: Annotated[Writing, Field(max_length=1000)] = ""  # the GM's own, from an adventure

    @property
    def teaching_level(self) -> Level | None:
        """Its Teaching, after any language penalty. None if it has no Teaching."""
        if self.teaching is None:
            return None
        language = Modifier(name="language", value=self.language_penalty)
        return Level(name="Teaching", base=self.teaching).plus(language)

    def is_known_to(self, character_keys: Iterable[str]) -> bool:
        """Whether a player who has these characters may know of it."""
        return not self.hidden or any(key in self.known_to for key in character_keys)

    def found_by(self, character_keys: Iterable[str]) -> "Source":
        known_to = tuple(dict.fromkeys((*self.known_to, *character_keys)))
        return self.but(known_to=known_to) if self.hidden else self

    def subjects_fitting(self, title: str) -> list[Subject]:
        """The skills that a title could mean. "History" fits every specialisation of it."""
        exact = [subject for subject in self.knows if fold(subject.skill) == fold(title)]
        wanted = skill_named(title)
        return exact or [each for each in self.knows if skill_named(each.skill).fits(wanted)]

    def subjects_covering(self, title: str) -> list[Subject]:
        """The skills that could hold a topic of this subject. Plain History covers any History."""
        name = fold(skill_named(title).name)
        general = [subject for subject in self.knows if fold(subject.skill) == name]
        return self.subjects_fitting(title) or general

    def level_in(self, title: str) -> int | None:
        """Its best level in a skill, or None if the skill is not in its knowledge base."""
        return max((subject.level for subject in self.subjects_fitting(title)), default=None)

    def closing_in(self, span: int | None, now: int) -> "Source":
        """This source with a new closing time, or with none."""
        closing = None if span is None else Closing(open_for=span, since=now)
        return self.but(closing=closing, opening=self.opening + 1)


class Shape(NamedTuple):
    """A starting point, which the GM's own lines override."""

    base_time: int
    modifier: int
    teaching: int | None


SHAPES = {
    "reference": Shape(base_time=HOUR, modifier=+2, teaching=8),
    "textbook": Shape(base_time=2 * HOUR, modifier=0, teaching=12),
    "tutorial": Shape(base_time=2 * HOUR, modifier=-2, teaching=14),
    "crowd": Shape(base_time=45 * MINUTE, modifier=-5, teaching=None),
}
