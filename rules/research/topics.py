"""What a source holds: topics that the GM planted, and those that its own skill decided."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.checks import Check, Level, Modifier, roll_check
from rules.dice import Dice
from rules.marks import RecordKey, Writing
from rules.model import Frozen, Record
from rules.research.sources import Name, Source
from rules.text.names import fold, key_for

MAX_TOPICS = 5_000
MAX_WORDS = 100
MAX_ANSWER = 1_500
MAX_ALIASES = 10
MAX_SERIES = 100
MAX_TOPIC_SUBJECTS = 5

Words = Annotated[Writing, Field(pattern=r"\S", max_length=MAX_WORDS)]
Answer = Annotated[Writing, Field(max_length=MAX_ANSWER)]
# Wider than a typed modifier, since a presence roll adds a margin to one.
Ease = Annotated[int, Field(ge=-200, le=200)]


def topic_shelf(source_key: str) -> str:
    return f"topics:{source_key}"


def topic_key(source_key: str, words: str) -> str:
    return key_for(source_key, words)


class Find(Frozen):
    """One thing that a search can turn up."""

    name: Words
    modifier: Ease = 0
    answer: Answer = ""
    indexed: bool = False


class Presence(Frozen):
    """The source's own roll to hold a topic."""

    level: Level
    roll: Annotated[int, Field(ge=3, le=18)]

    @property
    def check(self) -> Check:
        return Check(self.level.value, self.roll)


class SourceTopic(Record, stored_as="source_topics"):
    source: RecordKey
    name: Words
    aliases: Annotated[tuple[Words, ...], Field(max_length=MAX_ALIASES)] = ()
    # None until the GM names them; empty if the topic needs no subject roll.
    subjects: Annotated[tuple[Name, ...], Field(max_length=MAX_TOPIC_SUBJECTS)] | None = None
    present: bool = True
    modifier: Ease = 0
    answer: Answer = ""
    indexed: bool = False
    series: Annotated[tuple[Find, ...], Field(max_length=MAX_SERIES)] = ()
    last_modifier: Ease = 0  # to the search which shows that a series has no more
    reveals: Name | None = None  # a hidden source that finding this topic brings to light
    presence: Presence | None = None

    @property
    def shelf(self) -> str:
        return topic_shelf(self.source)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def finds(self) -> tuple[Find, ...]:
        """All that searches for this topic turn up, in order."""
        if not self.present:
            return ()
        if self.series and not self.indexed:
            return self.series
        own = Find(name=self.name, modifier=self.modifier, answer=self.answer, indexed=self.indexed)
        return (own, *self.series)

    @property
    def may_hide_more(self) -> bool:
        """Whether a find leaves anything to look for. An index never proves that it is whole."""
        return self.present and (self.indexed or bool(self.series))

    def also_called(self, words: str) -> "SourceTopic":
        if fold(words) in map(fold, self.names) or len(self.aliases) == MAX_ALIASES:
            return self
        return self.but(aliases=(*self.aliases, words))

    def with_answer(self, find: Find, answer: str) -> "SourceTopic":
        if find not in self.series:
            return self.but(answer=answer)
        series = (each.but(answer=answer) if each == find else each for each in self.series)
        return self.but(series=tuple(series))


def new_topic(source: Source, name: str) -> SourceTopic:
    return SourceTopic(key=topic_key(source.key, name), source=source.key, name=name)


def subjects_in(source: Source, titles: Iterable[str]) -> tuple[str, ...]:
    """Subjects as the source spells them: "history" is its only History, if it has just one."""
    spelled = []
    for title in titles:
        fitting = source.subjects_fitting(title)
        spelled.append(fitting[0].skill if len(fitting) == 1 else title)
    return tuple(dict.fromkeys(spelled))


def roll_presence(source: Source, topic: SourceTopic, commonness: int, dice: Dice) -> SourceTopic:
    """The source rolls its own skill + commonness to hold a topic that nobody listed."""
    fitting = [each for title in topic.subjects or () for each in source.subjects_covering(title)]
    if not fitting:
        return topic.but(present=False, modifier=0, presence=None)
    subject = max(fitting, key=lambda each: (each.level, each.modifier))
    level = Level(name=subject.skill, base=subject.level).plus(
        Modifier(name="commonness", value=commonness)
    )
    check = roll_check(level.value, dice, "presence")
    return topic.but(
        present=check.success,
        modifier=check.margin + subject.modifier if check.success else 0,
        presence=Presence(level=level, roll=check.roll),
    )
