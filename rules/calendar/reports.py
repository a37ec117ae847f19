"""What a span did to the projects, in full for the GM, and how much each channel is told."""

from typing import NamedTuple

from rules.dates.span_dates import SpanDates
from rules.learning.events import Digest, ProgressTold, TimePassed, progress_told
from rules.learning.span_lived import Progress
from rules.marks import ChannelId, CharacterName, RecordKey, Writing
from rules.model import Event, Frozen, Told
from rules.people.news import AbsenceSeen
from rules.stores.amounts import Amounts
from rules.stores.records import COMMON
from rules.tasks.seen import News
from rules.tasks.task import Status, Visibility


class DatedNews(NamedTuple):
    day: int  # of the span, from 1
    news: News


class Tally(Frozen):
    """The sums of a project's rounds. A year has too many rolls to keep each one."""

    people: int = 0  # the most that were booked on any day
    rounds: int = 0
    rolls: int = 0
    failures: int = 0
    halved: int = 0  # rounds without good leadership
    gross: int = 0  # all the progress that was rolled
    won_back: int = 0
    setbacks: int = 0


class Output(Frozen):
    """What a project that has goods or repeats has done with them."""

    store: RecordKey = COMMON
    repeats: bool = False
    batches: int = 0
    goods: Amounts = ()  # what came and went
    stalled_days: int = 0  # on which it did no work at all
    lacked: tuple[Writing, ...] = ()
    spoiled: int = 0

    def seen(self) -> "Output":
        """Spoiled batches that players may know of are in the news."""
        if self.store == COMMON:
            return self.but(spoiled=0)
        return Output(repeats=self.repeats, batches=self.batches, stalled_days=self.stalled_days)


class ProjectSeen(Frozen):
    """What a project's channel may know. Whatever its visibility keeps back is None."""

    task_key: RecordKey
    task_name: Writing
    interval: int
    spent: int
    elapsed: int
    first_day: int
    people: int
    rolls: int | None
    successes: int | None
    halved: int | None
    setbacks: int | None
    gross: int | None
    party: tuple[tuple[CharacterName, int], ...]
    news: tuple[DatedNews, ...]
    lessons: tuple[ProgressTold, ...]
    waits_for_gm: bool
    absences: tuple[AbsenceSeen, ...] = ()
    output: Output | None = None

    @property
    def was_worked(self) -> bool:
        """Not if it had no crew, or stood stalled throughout."""
        is_stalled = self.output and self.output.stalled_days and not self.spent
        return bool(self.people) and not is_stalled


class ProjectReport(Frozen):
    task_key: RecordKey
    task_name: Writing
    channel_id: ChannelId
    visibility: Visibility
    is_hidden: bool
    interval: int
    status: Status
    first_day: int
    last_day: int
    spent: int  # the task's own time in this span, as `Task.elapsed` counts it
    elapsed: int
    tally: Tally
    party: tuple[tuple[CharacterName, int], ...]  # the progress that each player's character rolled
    news: tuple[DatedNews, ...]  # with only the first few setbacks
    progress_before: int
    progress: int
    points_before: int
    points: int
    waits_for_gm: bool
    lessons: tuple[Progress, ...] = ()  # of those who had a learning roll on the job
    absences: tuple[AbsenceSeen, ...] = ()  # of its NPCs, with no numbers
    output: Output | None = None

    def seen(self) -> ProjectSeen:
        is_open, is_blind = self.visibility is Visibility.OPEN, self.visibility is Visibility.BLIND
        tally = self.tally
        is_open &= not (self.output and self.output.repeats)  # progress would give a batch's total
        return ProjectSeen(
            task_key=self.task_key,
            task_name=self.task_name,
            interval=self.interval,
            spent=self.spent,
            elapsed=self.elapsed,
            first_day=self.first_day,
            people=tally.people,
            rolls=None if is_blind else tally.rolls,
            successes=None if is_blind else tally.rolls - tally.failures,
            halved=None if is_blind else tally.halved,
            setbacks=None if is_blind else tally.setbacks,
            gross=tally.gross if is_open else None,
            party=self.party if is_open else (),
            news=tuple(n for n in self.news if not (is_blind and n.news.kind == "setback")),
            lessons=tuple(progress_told(each) for each in self.lessons if each.owner_id),
            waits_for_gm=self.waits_for_gm,
            absences=self.absences,
            output=self.output and self.output.seen(),
        )


class ChannelDigest(Told, stored_as="calendar.digest"):
    """All that one channel hears of a span."""

    span: int
    projects: tuple[ProjectSeen, ...]
    study: Digest | None  # in the channel where the time was passed
    dates: SpanDates = SpanDates()


class ProjectsWorked(Event, stored_as="calendar.worked"):
    """The projects of one channel. That where the time was passed has the study too."""

    span: int
    projects: tuple[ProjectReport, ...]
    passed: TimePassed | None = None
    dates: SpanDates = SpanDates()

    def told(self) -> ChannelDigest | Digest | None:
        """A channel whose projects are all hidden hears just what it would without them."""
        study = self.passed.told() if self.passed else None
        seen = tuple(project.seen() for project in self.projects if not project.is_hidden)
        return (
            ChannelDigest(span=self.span, projects=seen, study=study, dates=self.dates)
            if seen
            else study
        )


class HeldUp(Event, stored_as="project.held_up"):
    """A project waits for a task that has ended without being done."""

    task_key: RecordKey
    task_name: Writing
    awaited: Writing
    status: Status


class Shorthanded(Event, stored_as="project.shorthanded"):
    """A project's leader, or its last workers, have been deleted."""

    task_key: RecordKey
    task_name: Writing
    lost_leader: bool
    workers: int
