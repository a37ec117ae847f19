"""What happens in learning, and how much of it players are told."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from rules.checks import Check
from rules.dates.span_dates import SpanDates
from rules.learning.ladder import Change
from rules.learning.lessons import StudyRequest
from rules.learning.plans import Way
from rules.learning.previews import Rusting
from rules.learning.span_lived import Progress
from rules.learning.study import LearningRoll, Stint
from rules.marks import CharacterKey, CharacterName, NameOf, Writing
from rules.model import Event, Frozen, Said, Told
from rules.people.news import Absence, AbsenceSeen


def ways_of(stints: Iterable[Stint]) -> tuple[Way, ...]:
    """Stints without the levels of their teachers and sources."""
    return tuple(
        Way(hours=each.hours, mode=each.mode, teacher=each.teacher, source=each.source)
        for each in stints
    )


class StudyTold(Told, stored_as="study.told"):
    character: CharacterName
    ways: tuple[Way, ...]
    change: Change
    by_rate: bool
    attempts: tuple[LearningRoll, ...] | None  # None if they are for the GM alone
    entered: bool = False
    ledger: bool = False
    banked: float | None = None
    ceiling: str | None = None
    talent: int = 0  # the levels of it that shortened the study


class Studied(Event, stored_as="study"):
    study: StudyTold
    stints: tuple[Stint, ...]
    secret_ledger: bool = False
    npc: bool = False

    @property
    def from_source(self) -> bool:
        return any(stint.source for stint in self.stints)

    def told(self) -> StudyTold | None:
        if self.npc:
            return None
        told = self.study.but(banked=None) if self.secret_ledger else self.study
        # Even the number of rolls would show whether the source doubles the hours.
        return told.but(attempts=None, ceiling=None, entered=False) if self.from_source else told


class StudyDropped(Told, stored_as="study.dropped"):
    """A request ended unanswered, since its source was deleted."""

    character: str
    skill: str
    source: str


class StudyAsked(Event, stored_as="study.asked"):
    request: StudyRequest

    def told(self) -> Said:
        return Said(text=f"{self.request.name} asks the GM about studying {self.request.skill}.")


class DowntimeOpened(Told, stored_as="downtime.opened"):
    key: str
    span: int
    dates: SpanDates = SpanDates()


class PlanEnded(Told, stored_as="downtime.plan_ended"):
    name: CharacterName


class OtherPlans(Event, stored_as="downtime.other_plans"):
    """The lines of a plan that are no study or project, as they were written."""

    character: CharacterKey
    name: Annotated[str, NameOf("character")]
    lines: tuple[Writing, ...]


class PlanStopped(Event, stored_as="downtime.plan_stopped"):
    """Someone ended a plan that was carrying on."""

    name: CharacterName
    is_npc: bool

    def told(self) -> PlanEnded | None:
        return None if self.is_npc else PlanEnded(name=self.name)


class CrewResult(NamedTuple):
    """How those who shared a plan got on in one skill."""

    name: str
    skill: str
    people: int
    points: int
    levels: dict[int, int]  # how many end at each level; 0 for no level at all


def crew_results(progress: Iterable[Progress]) -> list[CrewResult]:
    groups: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for each in progress:
        if each.owner_id is None and each.plan and each.stints:
            groups[each.plan, each.change.skill].append(each.change)
    results = []
    for (name, skill), changes in groups.items():
        levels = sorted((change.level or 0 for change in changes), reverse=True)
        counts = {level: levels.count(level) for level in dict.fromkeys(levels)}
        points = sum(change.gain for change in changes)
        results.append(CrewResult(name, skill, len(changes), points, counts))
    return results


class ProgressTold(Frozen):
    character: CharacterName
    change: Change
    ways: tuple[Way, ...]
    learned: int
    learning_rolls: tuple[Check, ...] | None  # None if they are for the GM alone
    decay_rolls: tuple[Check, ...]
    goes_on: bool = False
    fell_back: bool = False  # the reason is for the GM, since it may be an NPC's level


class Digest(Told, stored_as="time.digest"):
    span: int
    downtime: bool
    progress: tuple[ProgressTold, ...]
    crews: tuple[CrewResult, ...]
    rusting: tuple[Rusting, ...]
    absences: tuple[AbsenceSeen, ...] = ()  # of the party
    dates: SpanDates = SpanDates()


class Unlisted(NamedTuple):
    """The NPC skills that only rolled for decay, and were too many to report one by one."""

    skills: int = 0
    decayed: int = 0
    points_lost: int = 0

    def plus(self, progress: Progress) -> "Unlisted":
        lost = progress.lost
        return Unlisted(self.skills + 1, self.decayed + bool(lost), self.points_lost + lost)


class TimePassed(Event, stored_as="time.passed"):
    span: int
    now: int
    downtime: bool = False
    progress: tuple[Progress, ...] = ()
    rusting: tuple[Rusting, ...] = ()
    announced: tuple[str, ...] = ()  # the NPC plans that the table hears of
    unlisted: Unlisted = Unlisted()
    absences: tuple[Absence, ...] = ()
    dates: SpanDates = SpanDates()

    def told(self) -> Digest:
        return Digest(
            span=self.span,
            dates=self.dates,
            downtime=self.downtime,
            progress=tuple(progress_told(each) for each in self.progress if each.owner_id),
            crews=tuple(crew_results(p for p in self.progress if p.plan in self.announced)),
            rusting=tuple(each for each in self.rusting if each.owner_id),
            absences=tuple(each.seen() for each in self.absences if not each.is_npc),
        )


def progress_told(progress: Progress) -> ProgressTold:
    from_source = any(stint.source for stint in progress.stints)
    return ProgressTold(
        character=progress.character,
        change=progress.change,
        ways=ways_of(progress.stints),
        learned=progress.learned,
        learning_rolls=None if from_source else progress.learning_rolls,
        decay_rolls=progress.decay_rolls,
        goes_on=progress.goes_on,
        fell_back=progress.fell_back,
    )
