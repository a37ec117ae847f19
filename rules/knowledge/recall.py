"""The knowledge roll, made once for each character and topic."""

from rules.checks import LOWEST_LEVEL, Check, Level, Modifier, roll_check
from rules.dice import Dice
from rules.errors import Refusal
from rules.knowledge.topics import LoreTopic
from rules.marks import CharacterKey, RecordKey
from rules.model import Record
from rules.text.names import key_for

MAX_LINK = 2


class Recall(Record, stored_as="knowledge_rolls"):
    """A stored roll. There are no rerolls, and facts added later are judged against it."""

    topic: RecordKey
    character: CharacterKey
    level: Level
    roll: int
    entered: bool = False

    @property
    def shelf(self) -> str:
        return recall_shelf(self.topic)

    @property
    def check(self) -> Check:
        return Check(self.level.value, self.roll)


def recall_shelf(topic: str) -> str:
    return f"rolls:{topic}"


def recall_key(topic: str, character: str) -> str:
    return key_for(topic, character)


def knowledge_level(topic: LoreTopic, skill: Level, mismatch: int = 0, linked: int = 0) -> Level:
    """The skill + commonness + any mismatch + what the GM gives for a closely linked topic."""
    if abs(linked) > MAX_LINK:
        raise Refusal(f"A linked topic is worth up to ±{MAX_LINK}. Give -2, -1, +1 or +2.")
    return skill.plus(
        Modifier(name="commonness", value=topic.commonness),
        Modifier(name="mismatch", value=mismatch),
        Modifier(name="linked topic", value=linked),
    )


def roll_recall(
    topic: LoreTopic, character: str, level: Level, dice: Dice, entered: int | None = None
) -> Recall | None:
    """None below level 3: there is no roll to store, so they may try once they know more."""
    if level.value < LOWEST_LEVEL:
        return None
    return Recall(
        key=recall_key(topic.key, character),
        topic=topic.key,
        character=character,
        level=level,
        roll=roll_check(level.value, dice, "know", entered).roll,
        entered=entered is not None,
    )
