"""A calendar's months, weeks and leap years. Days are numbered from the first of year 1, as 0."""

from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from rules.marks import Writing
from rules.model import Frozen

MAX_MONTHS = 50
MAX_MONTH_DAYS = 1_000
MAX_WEEKDAYS = 40
MAX_YEAR = 999_999
YEAR_NUMBER = "#"  # its place in a label for years

MonthDays = Annotated[int, Field(ge=0, le=MAX_MONTH_DAYS)]


class Date(NamedTuple):
    year: int
    month: int  # its place in the calendar's months, from 0
    day: int  # from 1


class Month(Frozen):
    name: Writing
    days: MonthDays
    leap_days: MonthDays  # its length in a leap year
    outside_week: bool = False
    skipped: MonthDays = 0  # its days are written from one more than this

    @property
    def longest(self) -> int:
        return max(self.days, self.leap_days)

    @property
    def is_festival(self) -> bool:
        return self.outside_week or self.longest == 1


class LeapRule(Frozen):
    every: Annotated[int, Field(ge=1, le=MAX_YEAR)]
    since: int = 0  # any one leap year
    skips_centuries: bool = False  # but for every fourth, as ours does

    def count_to(self, year: int) -> int:
        """A running count of leap years, which rises by one at each."""
        year -= self.since
        return year // self.every - (year // 100 - year // 400 if self.skips_centuries else 0)


class Calendar(Frozen):
    months: Annotated[tuple[Month, ...], Field(max_length=MAX_MONTHS)]
    weekdays: Annotated[tuple[Writing, ...], Field(max_length=MAX_WEEKDAYS)] = ()
    leap: LeapRule | None = None
    year_label: Writing = YEAR_NUMBER  # such as "# DR"

    @model_validator(mode="after")
    def _has_days(self) -> Self:
        if not (sum(m.days for m in self.months) and sum(m.leap_days for m in self.months)):
            raise ValueError("a year has no days")
        if self.leap and self.leap.skips_centuries and self.leap.every != 4:
            raise ValueError("only a leap year in every four skips centuries")
        return self

    @property
    def true_months(self) -> list[int]:
        """The places of those that are not festivals."""
        return [at for at, month in enumerate(self.months) if not month.is_festival]

    def lengths(self, year: int) -> list[int]:
        is_leap = self.leap is not None and self.leap.count_to(year) > self.leap.count_to(year - 1)
        return [month.leap_days if is_leap else month.days for month in self.months]

    def has(self, date: Date) -> bool:
        return 1 <= date.day <= self.lengths(date.year)[date.month]

    def number_of(self, date: Date) -> int:
        return self._days_before(date)

    def date_of(self, number: int) -> Date:
        common, leap = sum(m.days for m in self.months), sum(m.leap_days for m in self.months)

        def start_of(year: int) -> int:
            return (year - 1) * common + self._leaps_before(year) * (leap - common)

        year = 1 + number * 400_000 // start_of(400_001)
        while start_of(year + 1) <= number:
            year += 1
        while (start := start_of(year)) > number:
            year -= 1
        month, left, lengths = 0, number - start, self.lengths(year)
        while left >= lengths[month]:
            month, left = month + 1, left - lengths[month]
        return Date(year, month, left + 1)

    def weekdays_before(self, date: Date) -> int | None:
        """How many days have had a weekday since day 0. None if this one has none."""
        if not self.weekdays or self.months[date.month].outside_week:
            return None
        return self._days_before(date, in_weeks=True)

    def nearest(self, date: Date) -> int:
        """The number of that day or else of its month's last. For a festival that the year lacks,
        it is the day before."""
        return self.number_of(date._replace(day=min(date.day, self.lengths(date.year)[date.month])))

    def later(self, number: int, years: int, months: int) -> int:
        """The same day of that year or month. Festivals are not counted as months, and from one,
        months are counted as from the last day of the month before."""
        year, month, day = self.date_of(number)
        if months:
            places = self.true_months
            day = day if month in places else MAX_MONTH_DAYS
            more, at = divmod(sum(place <= month for place in places) - 1 + months, len(places))
            year, month = year + more, places[at]
        return self.nearest(Date(year + years, month, day))

    def _leaps_before(self, year: int) -> int:
        return self.leap.count_to(year - 1) - self.leap.count_to(0) if self.leap else 0

    def _days_before(self, date: Date, *, in_weeks: bool = False) -> int:
        leaps = self._leaps_before(date.year)
        days, lengths = date.day - 1, self.lengths(date.year)
        for at, month in enumerate(self.months):
            if not (in_weeks and month.outside_week):
                days += (date.year - 1 - leaps) * month.days + leaps * month.leap_days
                days += lengths[at] if at < date.month else 0
        return days

    def text(self, date: Date, *, with_year: bool = True) -> str:
        month = self.months[date.month]
        words = month.name if month.longest == 1 else f"{date.day + month.skipped} {month.name}"
        year = self.year_label.replace(YEAR_NUMBER, str(date.year))
        return f"{words} {year}" if with_year else words


_OUR_MONTHS = {
    "January": 31, "February": 28, "March": 31, "April": 30, "May": 31, "June": 30, "July": 31,
    "August": 31, "September": 30, "October": 31, "November": 30, "December": 31,
}  # fmt: skip
OUR_LEAP_RULE = LeapRule(every=4, skips_centuries=True)
OURS = Calendar(
    months=tuple(
        Month(name=name, days=days, leap_days=max(days, 29)) for name, days in _OUR_MONTHS.items()
    ),
    weekdays=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    leap=OUR_LEAP_RULE,
)
