"""What is said of the date and of events, in full for the GM, and how much of it players hear."""

from typing import Literal

from rules.calendar.events import CalendarEvent, Occurrence
from rules.checks import Modifier
from rules.dates.almanac import Almanac
from rules.marks import Writing
from rules.model import Event, Frozen, Told
from rules.stores.amounts import Amounts


class EventSeen(Frozen):
    """A secret event has only its day and its text here."""

    name: Writing = ""
    first: int  # a day of the clock, as `end` is
    end: int | None = None
    times: int = 1
    text: Writing = ""
    modifiers: tuple[Modifier, ...] = ()
    is_for_some: bool = False  # of the projects


def seen_ahead(event: CalendarEvent, when: Occurrence) -> EventSeen:
    """For a public event. Its text waits until it comes."""
    shown = (Modifier(name=m.name, value=m.value) for m in event.modifiers if not m.hidden)
    return EventSeen(
        name=event.name,
        first=when.first,
        end=when.end if event.lasts else None,
        modifiers=(modifiers := tuple(shown)),
        is_for_some=bool(modifiers and event.projects),
    )


class EventCame(Frozen):
    event: CalendarEvent
    when: Occurrence  # the first time in the span
    times: int = 1
    opening: Writing = ""  # what came of opening its piece
    lacked: Amounts = ()  # what it was to take and the store did not have, in all

    def seen(self) -> EventSeen | None:
        event = self.event
        if event.secret and not event.text:
            return None
        seen = EventSeen(first=self.when.first) if event.secret else seen_ahead(event, self.when)
        return seen.but(times=self.times, text=event.text)


class EventsHeard(Told, stored_as="calendar.events_heard"):
    almanac: Almanac
    events: tuple[EventSeen, ...]


class EventsCame(Event, stored_as="calendar.events_came"):
    almanac: Almanac
    events: tuple[EventCame, ...]

    def told(self) -> EventsHeard | None:
        seen = tuple(filter(None, (each.seen() for each in self.events)))
        return EventsHeard(almanac=self.almanac, events=seen) if seen else None


class EventHandled(Event, stored_as="calendar.event_handled"):
    name: Writing
    how: Literal["made", "changed", "deleted"]


class DateSet(Told, stored_as="calendar.date_set"):
    almanac: Almanac
    now: int


class DateSeen(Frozen):
    """What /date shows a player."""

    almanac: Almanac
    now: int
    events: tuple[EventSeen, ...]  # under way or ahead, the soonest first
