"""The days ahead, as the clock, the preview and the board all see them: rest days and events.

Days are counted from today, which is 0. So `day` is also how many have gone by before it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.calendar.events import CalendarEvent, EventModifier, under
from rules.dates.almanac import Almanac
from rules.dates.workdays import Workdays
from rules.tasks.task import Target, Task

EXACT_CHANGES, DAYS_BETWEEN_LOOKS = 100, 37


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

    def under_way(self, day: int) -> list[CalendarEvent]:
        """The events whose modifiers count on that day."""
        return [event for event in self._modifying if self._state(event, day)[0]]

    def in_force(self, day: int) -> list[CalendarEvent]:
        """Those, summed, for the rolls that nobody is shown. Like days then give equal lists."""
        sums: Counter[tuple[tuple[str, ...], Target | None]] = Counter()
        for event in self.under_way(day):
            for each in event.modifiers:
                sums[event.projects, each.on] += each.value
        terms = sorted((each for each in sums.items() if each[1]), key=repr)
        return [_sum_of_events(projects, on, value) for (projects, on), value in terms]

    def as_on(self, day: int, project: Task) -> Task:
        """A project with that day's modifiers, each by its name."""
        return under(project, self.under_way(day))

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


class CoarseAgenda(Agenda):
    """For the board, to which each change of modifiers is dear. After so many, it looks at them
    only now and then, at an interval that falls on every weekday in turn."""

    def __init__(self, almanac: Almanac, events: Sequence[CalendarEvent], now: int) -> None:
        super().__init__(almanac, events, now)
        self._exact_until: int | None = 0
        for _ in range(EXACT_CHANGES):
            if self._exact_until is not None:
                self._exact_until = super().next_change(self._exact_until)

    def in_force(self, day: int) -> list[CalendarEvent]:
        return super().in_force(day - self._since_last_look(day))

    def next_change(self, day: int) -> int | None:
        if self._exact_until is None or day < self._exact_until:
            return super().next_change(day)
        return day - self._since_last_look(day) + DAYS_BETWEEN_LOOKS

    def _since_last_look(self, day: int) -> int:
        exact_until = day if self._exact_until is None else self._exact_until
        return max(day - exact_until, 0) % DAYS_BETWEEN_LOOKS


@lru_cache(maxsize=512)
def _sum_of_events(projects: tuple[str, ...], on: Target | None, value: int) -> CalendarEvent:
    modifiers = (EventModifier(name="events", value=value, on=on),)
    key = repr((projects, on, value))
    return CalendarEvent(key=key, name="events", first=0, modifiers=modifiers, projects=projects)
