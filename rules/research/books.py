"""Writing a book: a project that ends in a new source."""

from typing import Annotated, Literal

from pydantic import Field

from rules.characters import Character
from rules.levels.defaults import best_default
from rules.marks import ChannelId, CharacterKey, CharacterName, NameOf, SkillName, Writing
from rules.model import Event, Frozen, Record, Told
from rules.research.sources import MAX_SOURCE_LEVEL, MAX_SUBJECTS, SHAPES, Source, Subject
from rules.text.names import key_for

WRITING, WRITING_GOES_BY, USUAL_DAYS = "Writing", "IQ", 60
MAX_DISCOVERIES = 100

BookShape = Literal["reference", "textbook", "tutorial"]
SHAPE_WORDS = {"reference": "a reference work", "textbook": "a textbook", "tutorial": "a tutorial"}
TEACHING_BY_SHAPE: dict[BookShape, int] = {"reference": -4, "textbook": 0, "tutorial": +2}


class Manuscript(Frozen):
    """The book that a project will make."""

    shape: BookShape
    author: CharacterKey
    author_name: Annotated[str, NameOf("author")]
    skills: Annotated[tuple[SkillName, ...], Field(max_length=MAX_SUBJECTS)] = ()
    discoveries: Annotated[tuple[Writing, ...], Field(max_length=MAX_DISCOVERIES)] = ()  # by name


class NewBook(Record, stored_as="new_books"):
    """A finished book that waits for the GM. It has the key of its source, which is hidden."""

    channel_id: ChannelId
    shape: BookShape
    author: CharacterName
    is_wrong: bool = False  # until the GM has said what is false in it


class BookReviewed(Event, stored_as="book.reviewed"):
    name: Writing
    step: Literal["written", "falsified", "kept hidden"]


class BookReleased(Told, stored_as="book.released"):
    name: Writing
    shape: BookShape
    author: CharacterName


def written(name: str, manuscript: Manuscript, author: Character | None) -> Source:
    """`author` is as on the day it is finished. One who has been deleted gives it no skills."""
    shape = SHAPES[manuscript.shape]
    blank = Source(
        key=key_for(name),
        name=name,
        base_time=shape.base_time,
        modifier=shape.modifier,
        hidden=True,
    )
    if author is None:
        return blank
    teaching = min(_level_or_default(author, WRITING), _level_or_default(author, "Teaching"))
    teaching += TEACHING_BY_SHAPE[manuscript.shape]
    known = {
        skill.unmarked_title: _within_limits(skill.level or 0)
        for title in manuscript.skills
        for skill in author.trained_in(title)
    }
    knows = [Subject(skill=title, level=level) for title, level in known.items()]
    return blank.but(teaching=_within_limits(teaching), knows=tuple(knows[:MAX_SUBJECTS]))


def _level_or_default(author: Character, title: str) -> int:
    default = best_default(author, title)
    own = (skill.level or 0 for skill in author.trained_in(title))
    return max(own, default=default.base if default else 0)


def _within_limits(level: int) -> int:
    return min(max(level, 1), MAX_SOURCE_LEVEL)
