"""A span of game time: its preview, the ticket that approves it, and its report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.cogs.learning.actions.downtime import RollCall
from rules.calendar.agenda import Coming
from rules.calendar.concerns import Concerns
from rules.calendar.event_news import EventsCame
from rules.calendar.expectations import Expectation
from rules.calendar.reports import ProjectReport
from rules.dates.span_dates import SpanDates
from rules.learning.downtime import Downtime, DowntimePlan
from rules.learning.events import TimePassed
from rules.learning.previews import Preview
from rules.people.states import PersonState
from rules.stores.amounts import Amounts
from rules.stores.events import StoresPassed
from rules.stores.stock import Stock
from rules.tasks.task import Task

OnDay = Callable[[int, int], None]  # is told how many days are played, and of how many


@dataclass(frozen=True)
class SpanToPlay:
    """A span of game time that starts now."""

    span: int
    downtime: Downtime | None = None
    until_news: bool = False  # stop after a day with a setback to choose, a milestone or a finish
    on_day: OnDay | None = None
    on_stock: Callable[[int, Stock], None] | None = None  # shown the stores as the days go by


class Ticket(NamedTuple):
    """What a button carries in order to move the clock."""

    span: int  # 0 for the open downtime
    moment: str  # stands for the clock and the downtime, so that a second tap is refused
    terms: str  # stands for all that was previewed, so that nothing else can be approved


@dataclass(frozen=True)
class Outlook:
    """The GM's one preview of a span."""

    span: int
    preview: Preview
    warnings: list[str]
    ticket: Ticket
    roll: RollCall | None = None
    expected: Expectation | None = None  # if there are projects, and a day ends in the span
    concerns: Concerns | None = None
    off_calendar: Sequence[Task] = ()  # crewed tasks that the clock will not work
    people: Sequence[tuple[str, PersonState]] = ()  # those who are not simply well
    stores: StoresPassed | None = None  # as they are expected to be
    other_plans: Sequence[DowntimePlan] = ()  # those with lines for the GM
    dates: SpanDates = field(default_factory=SpanDates)
    comings: Sequence[Coming] = ()
    events_lack: Sequence[tuple[str, Amounts]] = ()  # by name, what the store will not have
    rest_days: int = 0

    @property
    def can_stop(self) -> bool:
        return bool(self.expected) or any(each.event.is_noticed for each in self.comings)

    @property
    def needs_approval(self) -> bool:
        skills_at_stake = self.preview.prospects or self.preview.rusting
        return bool(skills_at_stake or self.warnings or self.events_lack or self.can_stop)


@dataclass(frozen=True)
class SpanReport:
    """The GM's one report of a span."""

    passed: TimePassed
    projects: Sequence[tuple[Task, ProjectReport]] = ()
    left: int = 0  # of the span, if the clock was stopped
    ticket: Ticket | None = None  # to go on or, if nothing is left, for the span as it was
    off_calendar: Sequence[Task] = ()
    is_part_of_a_day: bool = False  # so the projects were not worked
    rivals: Sequence[Task] = ()  # of those projects
    stores: StoresPassed | None = None
    came: EventsCame | None = None
