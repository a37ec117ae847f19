"""Searching a source: one roll sets the time that a search needs, and budgets wear it down."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, NamedTuple

from rules.checks import LOWEST_LEVEL, Check, Level, Modifier, roll_check
from rules.dice import Dice
from rules.errors import Refusal
from rules.marks import Ceiling, CharacterKey, RecordKey, SkillName, Writing
from rules.model import Frozen, Record
from rules.research.sources import Source
from rules.research.topics import Find, SourceTopic
from rules.spans import HOUR, LONGEST_SPAN, MINUTE
from rules.text.names import key_for

RESEARCH = "Research"
SHORTEST_SEARCH = MINUTE
MAX_BUDGET_HOURS = 100_000


class SearchResult(StrEnum):
    FOUND = "found"
    NOT_HERE = "not here"
    NOTHING_YET = "nothing yet"


class Reader(Record, stored_as="readers"):
    """The time that one character has spent with one source."""

    source: RecordKey
    character: CharacterKey
    spent: int = 0
    opening: int = 0  # the source's closing time that `reached` is counted towards
    reached: int = 0
    helping: tuple[RecordKey, ...] = ()  # the unfinished inquiries of groups that they are in

    @property
    def shelf(self) -> str:
        return f"readers:{self.source}"

    def familiar_with(self, source: Source) -> bool:
        return self.spent > source.base_time

    def time_left(self, source: Source, now: int) -> int | None:
        """How long the source stays open for this reader. None if it never closes."""
        if source.closing is None:
            return None
        return max(source.closing.open_for - self._open_time_used(source, now), 0)

    def after(self, seconds: int, source: Source, now: int) -> "Reader":
        reached = self._open_time_used(source, now) + seconds
        return self.but(spent=self.spent + seconds, opening=source.opening, reached=reached)

    def helping_with(self, inquiry: str, *, unfinished: bool) -> "Reader":
        others = tuple(key for key in self.helping if key != inquiry)
        return self.but(helping=(*others, inquiry) if unfinished else others)

    def _open_time_used(self, source: Source, now: int) -> int:
        # Readers search side by side, so only their own hours and the campaign's clock count.
        own = self.reached if self.opening == source.opening else 0
        return max(own, now - source.closing.since) if source.closing else 0


def new_reader(source_key: str, character_key: str) -> Reader:
    return Reader(
        key=key_for(source_key, character_key), source=source_key, character=character_key
    )


class SubjectRoll(Frozen):
    skill: SkillName
    level: Level | None = None  # None with no skill and no default
    roll: int | None = None  # None if there was no level to attempt

    @property
    def check(self) -> Check | None:
        return Check(self.level.value, self.roll) if self.level and self.roll else None


class SearchDice(Frozen):
    """The dice of one search. They are rolled when it starts, and never again."""

    research: Level
    roll: int
    entered: bool = False
    subjects: tuple[SubjectRoll, ...] = ()
    familiar: bool = False
    by_group: bool = False
    passes: Annotated[int, Ceiling(10)] = (
        1  # a group that cross-checks goes through everything twice
    )


class Search(Record, stored_as="searches"):
    """How far one character has got with one topic. All of it is secret."""

    source: RecordKey
    topic: RecordKey
    character: CharacterKey
    found: tuple[Writing, ...] = ()
    exhausted: bool = False  # they have learned that there is nothing, or nothing more
    attempt: SearchDice | None = None
    spent: int = 0  # on the current attempt
    time_set: int | None = None  # by the GM, in place of the rolled time
    is_public: bool = False  # the table heard all that they have learned of it

    @property
    def shelf(self) -> str:
        return f"searches:{self.source}"

    @property
    def results(self) -> int:
        return len(self.found) + self.exhausted

    def next_find(self, topic: SourceTopic) -> Find | None:
        return next((find for find in topic.finds if find.name not in self.found), None)

    def is_over(self, topic: SourceTopic) -> bool:
        """Whether the researcher already knows all that this search could tell them."""
        if self.next_find(topic):
            return False
        return self.exhausted or (topic.present and not topic.may_hide_more)

    def needs_dice(self, topic: SourceTopic) -> bool:
        find = self.next_find(topic)
        return not (self.attempt or self.is_over(topic) or (find and find.indexed))


def new_search(topic: SourceTopic, character_key: str) -> Search:
    key = key_for(topic.key, character_key)
    return Search(key=key, source=topic.source, topic=topic.key, character=character_key)


def search_of_group(keepers: Search, others: Iterable[Search]) -> Search:
    """A group looks for what any member lacks, unless the table has heard it from its keeper.

    If what one member found in private saved the group its hours, that would give it away.
    """
    if keepers.is_public:
        return keepers
    return min([keepers, *others], key=lambda search: search.results)


def read_budget(hours: float | None) -> int | None:
    """Seconds to search for. None is as long as it takes."""
    if hours is None:
        return None
    if not 0 < hours <= MAX_BUDGET_HOURS or round(hours * HOUR) < SHORTEST_SEARCH:
        raise Refusal(
            f"A search lasts from a minute (0.02 hours) to {MAX_BUDGET_HOURS:,} hours. "
            "Leave hours out to search for as long as it takes."
        )
    return round(hours * HOUR)


def roll_subject(skill: str, level: Level | None, dice: Dice) -> SubjectRoll:
    if level is None or level.value < LOWEST_LEVEL:
        return SubjectRoll(skill=skill, level=level)
    return SubjectRoll(skill=skill, level=level, roll=roll_check(level.value, dice, "subject").roll)


def subject_penalty(rolls: Iterable[SubjectRoll]) -> int:
    """Any failure, or any missing skill, is −1 unless another roll is a critical success."""
    checks = [roll.check for roll in rolls]
    if any(check and check.critical_success for check in checks):
        return 0
    return 0 if all(check and check.success for check in checks) else -1


def start_attempt(
    research: Level,
    subjects: Mapping[str, Level | None],
    familiar: bool,
    dice: Dice,
    rolled: int | None = None,
) -> SearchDice:
    """Roll the subjects, then Research. That roll only measures time, so any level will do."""
    return SearchDice(
        subjects=tuple(roll_subject(skill, level, dice) for skill, level in subjects.items()),
        research=research,
        roll=roll_check(research.value, dice, "research", rolled).roll,
        familiar=familiar,
    )


def research_level(source: Source, topic_modifier: int, attempt: SearchDice) -> Level:
    return attempt.research.plus(
        Modifier(name="source", value=source.modifier),
        Modifier(name="topic", value=topic_modifier),
        Modifier(name="subject", value=subject_penalty(attempt.subjects)),
        Modifier(name="familiar", value=1 if attempt.familiar else 0),
    )


def search_time(base_time: int, margin: int) -> int:
    """Each point of success halves the base time, and each point of failure doubles it."""
    doublings = min(-margin, 64)
    return min(max(round(base_time * 2.0**doublings), SHORTEST_SEARCH), LONGEST_SPAN)


class Working(Frozen):
    """How the time of a search was reached. It is for the GM alone."""

    find: Find | None  # None if the search ends by ruling the topic out
    needed: int
    spent_before: int = 0
    base_time: int
    level: Level | None = None  # None if there is no roll: an index, or a search that is over
    attempt: SearchDice | None = None
    time_set: bool = False
    repeated: bool = False  # the researcher has been told this before

    @property
    def check(self) -> Check | None:
        return Check(self.level.value, self.attempt.roll) if self.level and self.attempt else None

    @property
    def remaining(self) -> int:
        return max(self.needed - self.spent_before, 0)


def work_out(source: Source, topic: SourceTopic, search: Search) -> Working:
    """What a search needs. The dice are kept, so a GM's later correction of a modifier counts."""
    find = search.next_find(topic)
    if search.is_over(topic):
        known = None if topic.may_hide_more or not topic.present else topic.finds[0]
        return Working(find=known, needed=0, base_time=source.base_time, repeated=True)
    working = Working(
        find=find,
        needed=search.time_set or SHORTEST_SEARCH,
        spent_before=search.spent,
        base_time=source.base_time,
        time_set=search.time_set is not None,
    )
    attempt = search.attempt
    if attempt is None or (find and find.indexed):
        return working
    to_rule_out = topic.last_modifier if topic.present else topic.modifier
    level = research_level(source, find.modifier if find else to_rule_out, attempt)
    rolled = search_time(source.base_time, Check(level.value, attempt.roll).margin)
    needed = search.time_set or rolled * attempt.passes
    return working.but(needed=needed, level=level, attempt=attempt)


class Session(NamedTuple):
    """One sitting with a source."""

    outcome: SearchResult
    seconds: int
    search: Search


def time_allowed(budget: int | None, time_left: int | None) -> int | None:
    return min((limit for limit in (budget, time_left) if limit is not None), default=None)


def search_for(allowed: int | None, working: Working, search: Search) -> Session:
    """Spend up to `allowed` seconds. If that is not enough, all of it is spent for nothing yet."""
    if allowed is not None and working.remaining > allowed:
        return Session(SearchResult.NOTHING_YET, allowed, search.but(spent=search.spent + allowed))
    ended = search.but(attempt=None, spent=0, time_set=None)
    if working.find is None:
        return Session(SearchResult.NOT_HERE, working.remaining, ended.but(exhausted=True))
    found = tuple(dict.fromkeys((*search.found, working.find.name)))
    return Session(SearchResult.FOUND, working.remaining, ended.but(found=found, exhausted=False))
