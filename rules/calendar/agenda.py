"""The days ahead, as the clock, the preview and the board all see them: rest days and events.

Days are counted from today, which is 0. So `day` is also how many have gone by before it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.calendar.events import CalendarEvent, under
from rules.dates.almanac import Almanac
from rules.dates.workdays import Workdays
from rules.tasks.task import Task


class Coming(NamedTuple):
    """An event within some days."""

    event: CalendarEvent
    day: int  # on whose morning it first comes
    times: int


class Agenda(Workdays):
    def __init__(self, almanac: Almanac, events: Sequence[CalendarEvent], now: int) -> None:
        super().__init__(almanac, now)
        self._events = events
        # For each event that has modifiers: whether it is under way, and from and until when.
        self._states: dict[str, tuple[bool, int, int | None]] = {}
        self._modifying = [event for event in events if event.modifiers]

    def in_force(self, day: int) -> list[CalendarEvent]:
        return [event for event in self._modifying if self._state(event, day)[0]]

    def as_on(self, day: int, project: Task) -> Task:
        """A project with that day's modifiers."""
        return under(project, self.in_force(day))

    def next_change(self, day: int) -> int | None:
        """The first later day on which the modifiers may be others."""
        return min(filter(None, (self._state(e, day)[2] for e in self._modifying)), default=None)

    def comings(self, last_day: int, after: int = 0) -> list[Coming]:
        """Each event that comes after one day's morning and by another's, the soonest first."""
        return sorted(self._comings(self.today + after, self.today + last_day), key=lambda c: c.day)

    def first_stop(self, last_day: int, *, until_news: bool) -> int | None:
        """The clock always stops for an event that opens something, since that must be played."""
        stops = (
            each.day
            for each in self.comings(last_day)
            if each.event.opens or (until_news and each.event.is_noticed)
        )
        return next(stops, None)

    def _comings(self, start: int, end: int) -> Iterator[Coming]:
        for event in self._events:
            if (first := event.next_after(start, self.almanac)) and first.first <= end:
                times = event.times_by(end, self.almanac) - event.times_by(start, self.almanac)
                yield Coming(event, first.first - self.today, times)

    def _state(self, event: CalendarEvent, day: int) -> tuple[bool, int, int | None]:
        known = self._states.get(event.key)
        if known is None or day < known[1] or (known[2] is not None and day >= known[2]):
            found = event.now_or_next(self.today + day, self.almanac)
            is_on = found is not None and found.first <= self.today + day
            until = None if found is None else (found.end if is_on else found.first) - self.today
            known = self._states[event.key] = is_on, day, until
        return known
