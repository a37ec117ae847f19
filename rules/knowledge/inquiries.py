"""What a character has asked, and what they and the GM are told of it."""

from enum import StrEnum

from rules.checks import Level
from rules.knowledge.recall import Recall
from rules.knowledge.topics import name_key
from rules.marks import ChannelId, CharacterKey, CharacterName, RecordKey, SkillName, Writing
from rules.model import Event, Frozen, Record, Told
from rules.text.names import key_for

WAITING = "inquiries:waiting"


class Inquiry(Record, stored_as="knowledge_inquiries"):
    """A question in the asker's own words, which are the only name they are ever shown."""

    character: CharacterKey
    words: Writing
    channel_id: ChannelId
    skill: SkillName | None = None  # the one that the player named
    topic: RecordKey | None = None
    waiting: bool = False  # for the GM

    @property
    def shelf(self) -> str:
        return WAITING if self.waiting else inquiry_shelf(self.character)


class AskedAgain(Event, stored_as="knowledge.asked_again"):
    """Tells the GM that a question which they had answered is with them once more."""

    inquiry_key: RecordKey
    name: CharacterName
    words: Writing
    skill: SkillName | None


def inquiry_shelf(character: str) -> str:
    return f"inquiries:{character}"


def inquiry_key(character: str, words: str) -> str:
    return key_for(character, name_key(words))


class Knows(Told, stored_as="knowledge.knows"):
    """What one player is told. With no facts it is the same whatever the GM has prepared."""

    inquiry: RecordKey
    character: CharacterName
    words: str
    facts: tuple[str, ...] = ()
    skill: Level | None = None  # that gave the facts, without the GM's modifiers
    waiting: bool = False


class PartyRecalled(Told, stored_as="knowledge.party"):
    words: str


class Shared(Told, stored_as="knowledge.shared"):
    character: CharacterName
    words: str
    facts: tuple[str, ...]


class NoRoll(StrEnum):
    NO_TOPIC = "no_topic"
    NO_SKILL = "no_skill"
    LEVEL_UNKNOWN = "level_unknown"
    SKILL_NOT_LISTED = "skill_not_listed"
    SPECIALISATION_UNDECIDED = "specialisation_undecided"
    TOO_LOW = "too_low"


class Recollection(Frozen):
    """How one character did, for the GM."""

    character: CharacterKey
    name: CharacterName
    roll: Recall | NoRoll
    is_new: bool = False  # otherwise any roll is the stored one
    facts: tuple[str, ...] = ()


class KnowledgeRolled(Event, stored_as="knowledge.rolled"):
    words: str
    topic: str | None  # its name
    facts_written: int = 0
    recollections: tuple[Recollection, ...]
    shown: Knows | PartyRecalled | None = None

    def told(self) -> Told | None:
        return self.shown
