"""What a stored field holds. Erasure and import follow these marks, and never a field's name.

Write `owner_id: UserId | None` or `helpers: tuple[CharacterKey, ...]`. Text with no mark is taken
for a sentence that may name people, so it can lose their names when they ask to be forgotten.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated


class Holds(Enum):
    USER = auto()
    CHANNEL = auto()
    CHARACTER_KEY = auto()
    CHARACTER_NAME = auto()
    RECORD_KEY = auto()
    SKILL_NAME = auto()
    WRITING = auto()
    KEYWORD = auto()


UserId = Annotated[int, Holds.USER]
ChannelId = Annotated[int, Holds.CHANNEL]
CharacterKey = Annotated[str, Holds.CHARACTER_KEY]
CharacterName = Annotated[str, Holds.CHARACTER_NAME]
RecordKey = Annotated[str, Holds.RECORD_KEY]  # of any kind; it may have a character's key in it
SkillName = Annotated[str, Holds.SKILL_NAME]  # or an attribute's
# A title or text as somebody typed it. In a record, no character's name is taken out of it, or a
# player could spoil the GM's work by calling a character "vault".
Writing = Annotated[str, Holds.WRITING]
Keyword = Annotated[str, Holds.KEYWORD]  # the program's own word, as any Literal or enum is


@dataclass(frozen=True)
class NameOf:
    """Marks the name of the character whose key is in another field of the same model."""

    key_field: str


@dataclass(frozen=True)
class Ceiling:
    """An import refuses any number in this field that is larger. Set it far above what commands
    allow, on numbers that decide how long a rule runs, or one file could hold up every server."""

    most: int


LEVEL_CEILING = Ceiling(10_000)
AMOUNT_CEILING = Ceiling(1_000_000)
