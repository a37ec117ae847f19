"""Events on the calendar: when each comes, how long it lasts, and what it does to projects.

Days here are the clock's own, `moment // DAY`. An event comes on the morning of its day.
"""

from collections.abc import Iterable
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from rules.checks import Modifier
from rules.dates.almanac import Almanac
from rules.dates.calendars import Date
from rules.dates.periods import Period
from rules.marks import RecordKey, Writing
from rules.model import Record
from rules.spans import DAY
from rules.stores.amounts import Amounts
from rules.tasks.modifiers import usual_target
from rules.tasks.task import Target, Task, TaskModifier
from rules.text.names import fold

MAX_EVENTS = 200
_ONE_DAY = Period(seconds=DAY)


class EventModifier(Modifier):
    on: Target | None = None  # None is wherever is usual for each project


class Occurrence(NamedTuple):
    first: int
    end: int  # the first day after it


class CalendarEvent(Record, stored_as="calendar_events"):
    name: Writing
    first: Annotated[int, Field(ge=-(10**11), le=10**11)]  # the day on which it first comes
    every: Period | None = None
    lasts: Period | None = None
    text: Writing = ""  # what the table is told when it comes
    secret: bool = False
    modifiers: tuple[EventModifier, ...] = ()
    projects: tuple[Writing, ...] = ()  # the names of those that it modifies, if not all
    opens: Writing = ""  # the name of a prepared piece
    opens_key: RecordKey = ""
    stores: Amounts = ()  # its change to the common store. It takes what there is.

    @model_validator(mode="after")
    def _takes_days(self) -> Self:
        if any(each and each.usual_span < DAY for each in (self.every, self.lasts)):
            raise ValueError("an event repeats and lasts by whole days")
        return self

    @property
    def is_noticed(self) -> bool:
        """Only such a one stops the clock, since a stop for no reason would give a secret away."""
        return bool(not self.secret or self.text or self.opens)

    def times_by(self, day: int, almanac: Almanac) -> int:
        """How often it has come by that day's morning."""
        if day < self.first or not self.every:
            return int(day >= self.first)
        return almanac.times_until(self.first * DAY, self.every, day * DAY) + 1

    def last_by(self, day: int, almanac: Almanac) -> Occurrence | None:
        times = self.times_by(day, almanac)
        return self._occurrence(times - 1, almanac) if times else None

    def next_after(self, day: int, almanac: Almanac) -> Occurrence | None:
        times = self.times_by(day, almanac)
        return self._occurrence(times, almanac) if self.every or not times else None

    def now_or_next(self, day: int, almanac: Almanac) -> Occurrence | None:
        """None once it is over for good."""
        times = self.times_by(day, almanac)
        if times and day < (last := self._occurrence(times - 1, almanac)).end:
            return last
        return self._occurrence(times, almanac) if self.every or not times else None

    def _occurrence(self, earlier: int, almanac: Almanac) -> Occurrence:
        start = almanac.after(self.first * DAY, self.every or _ONE_DAY, earlier)
        end = almanac.after(start, self.lasts or _ONE_DAY)
        return Occurrence(start // DAY, max(end // DAY, start // DAY + 1))

    def modifiers_for(self, project: Task) -> Iterable[TaskModifier]:
        """Those of a secret event are hidden. Plain labour has no skill to modify."""
        if self.projects and fold(project.name) not in map(fold, self.projects):
            return
        for each in self.modifiers:
            on, hidden = each.on or usual_target(project), each.hidden or self.secret
            if project.skill or on != "skill":
                yield TaskModifier(name=each.name, value=each.value, on=on, hidden=hidden)


def under(task: Task, in_force: Iterable[CalendarEvent]) -> Task:
    """A task with the modifiers of the events that are under way. Only a project has any."""
    found = tuple(each for event in in_force for each in event.modifiers_for(task))
    found = found if task.schedule else ()
    return task if found == task.event_modifiers else task.but(event_modifiers=found)


def redated(event: CalendarEvent, old: Almanac, new: Almanac) -> CalendarEvent:
    """It keeps its date. With no date before, or no such month now, it keeps its distance."""
    if not old.has_date:
        return event
    year, month, day = old.date_on(event.first)
    places = {fold(each.name): at for at, each in enumerate(new.calendar.months)}
    place = places.get(fold(old.calendar.months[month].name))
    return event if place is None else event.but(first=new.day_of(Date(year, place, day)))
