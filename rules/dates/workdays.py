"""Counting working days. Days are counted from today, which is 0."""

from rules.dates.almanac import Almanac
from rules.spans import DAY


class Workdays:
    """It looks at each day once, and only as far ahead as it is asked."""

    def __init__(self, almanac: Almanac, now: int) -> None:
        self.almanac, self.today = almanac, now // DAY
        self._before = [0]  # the working days before each day

    def is_rest(self, day: int) -> bool:
        return not self.working_days(day, day + 1)

    def working_days(self, first: int, end: int, *, every_day: bool = False) -> int:
        """From one day up to, but not including, another."""
        if every_day or not self.almanac.rest:
            return end - first
        while len(self._before) <= end:
            is_rest = self.almanac.is_rest_day(self.today + len(self._before) - 1)
            self._before.append(self._before[-1] + (not is_rest))
        return self._before[end] - self._before[first]

    def days_for(self, working: int, first: int, at_most: int, *, every_day: bool = False) -> int:
        """The days that it takes, from `first`, to have so many working days."""
        days = min(working, at_most)
        while days < at_most and (
            short := working - self.working_days(first, first + days, every_day=every_day)
        ):
            days = min(days + short, at_most)
        return days
