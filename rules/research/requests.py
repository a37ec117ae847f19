"""A request to search, what its researcher is told, and what the GM sees behind it."""

from typing import Annotated

from rules.checks import Level
from rules.groups.records import GroupResult
from rules.marks import (
    Ceiling,
    ChannelId,
    CharacterKey,
    CharacterName,
    RecordKey,
    SkillName,
    Writing,
)
from rules.model import Event, Frozen, Record, Told
from rules.research.searches import SearchResult, Working
from rules.research.sources import Source
from rules.research.topics import Presence, SourceTopic
from rules.text.names import key_for

WAITING_SHELF = "research:waiting"


class SearchBegun(Told, stored_as="research.begun"):
    """The acknowledgement. It holds only what the player typed."""

    researcher: CharacterName
    source: Writing
    words: Writing
    budget: int | None  # None is as long as it takes


class SearchDropped(Told, stored_as="research.dropped"):
    begun: SearchBegun


class Report(Told, stored_as="research.report"):
    """All that a researcher learns from one sitting."""

    begun: SearchBegun
    inquiry: RecordKey
    outcome: SearchResult
    seconds: int
    in_all: int  # with their earlier sittings under the same words
    find: Writing | None = None  # the name of one of a series
    answer: Writing = ""
    after_others: bool = False  # something of this topic was found before
    may_be_more: bool = False
    closed: bool = False
    leads_to: Writing | None = None  # a source that the researcher may now search
    helpers: int = 0
    is_untrained: bool = False  # a player's character searched alone, and lacks Research


class Ruling(Frozen):
    """Why a source holds a topic or does not."""

    topic: Writing
    subjects: tuple[SkillName, ...]
    present: bool
    modifier: int
    presence: Presence | None
    lacks_subject: bool = False  # the source knows none of the subjects, so it had no roll


def ruling_on(topic: SourceTopic, source: Source) -> Ruling:
    unrolled = not topic.present and topic.presence is None
    known = [source.subjects_covering(title) for title in topic.subjects or ()]
    return Ruling(
        topic=topic.name,
        subjects=topic.subjects or (),
        present=topic.present,
        modifier=topic.modifier,
        presence=topic.presence,
        lacks_subject=unrolled and bool(known) and not any(known),
    )


class Searched(Event, stored_as="research.searched"):
    report: Report
    ruling: Ruling
    working: Working
    gm_only: bool = False

    def told(self) -> Report | None:
        return None if self.gm_only else self.report


class HelperTold(Event, stored_as="research.helper_told"):
    """What one more player heard of a group's secret search."""

    helper: CharacterName
    shown: Report | SearchBegun | SearchDropped

    def told(self) -> Told:
        return self.shown


class TopicDecided(Event, stored_as="research.decided"):
    source: str
    ruling: Ruling


class SearchRolled(Event, stored_as="research.rolled"):
    begun: SearchBegun
    working: Working


class GroupSearched(Event, stored_as="research.group"):
    """A group's dice, which are for the GM like all research dice."""

    result: GroupResult


class Request(Record, stored_as="research_requests"):
    """One sitting that someone has asked for. The GM's card shows it, waiting or settled."""

    source: RecordKey
    character: CharacterKey
    begun: SearchBegun
    research: Level
    asked_at: int  # on the campaign's clock
    channel_id: ChannelId
    subject: SkillName | None = None  # as the researcher named it
    topic: RecordKey | None = None  # set if the words are to be taken for a topic with another name
    commonness: int = 0  # as a GM gave it, for a topic that is still to be decided
    private: bool = False
    by_gm: bool = False
    rolled: int | None = None  # real dice, or the best roll of a group
    by_group: bool = False
    passes: Annotated[int, Ceiling(10)] = 1
    helpers: tuple[CharacterKey, ...] = ()  # the keys of the rest of a group
    result: Searched | None = None
    dropped: bool = False

    @property
    def is_waiting(self) -> bool:
        return not (self.result or self.dropped)

    @property
    def was_ruled_out(self) -> bool:
        """Whether the researcher was told that the source does not have the topic at all."""
        if self.result is None or self.result.ruling.present:
            return False
        return self.result.report.outcome is SearchResult.NOT_HERE

    @property
    def shelf(self) -> str:
        return WAITING_SHELF if self.is_waiting else f"research:{self.source}:{self.character}"


def notes_shelf(character_key: str) -> str:
    return f"research_notes:{character_key}"


class KnownSearch(Record, stored_as="inquiries"):
    """A search as its researcher knows it.

    It goes by their own words, or its hours would show which words name the same topic.
    """

    source: RecordKey
    character: CharacterKey
    begun: SearchBegun  # the latest sitting
    channel_id: ChannelId
    subject: SkillName | None = None
    private: bool = False
    helpers: tuple[CharacterKey, ...] = ()
    spent: int = 0  # since the last find, so 0 unless it is unfinished

    @property
    def shelf(self) -> str:
        return notes_shelf(self.character)


def inquiry_key(source_key: str, character_key: str, words: str) -> str:
    return key_for(source_key, character_key, words)


class Discovery(Record, stored_as="discoveries"):
    """Something that a character found, or ruled out."""

    character: CharacterKey
    report: Report
    order: int  # later ones are greater

    @property
    def shelf(self) -> str:
        return notes_shelf(self.character)
