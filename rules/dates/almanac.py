"""A campaign's dates: what each day of its clock is called, and on which of them people rest.

A *moment* is seconds on the clock, and a *day* is `moment // DAY`. With no date set, all of this
works on days that are only counted.
"""

from typing import Annotated

from pydantic import Field

from rules.campaigns import CAMPAIGN_SHELF, ONLY
from rules.dates.calendars import OURS, Calendar, Date
from rules.dates.periods import Period
from rules.marks import RecordKey, Writing
from rules.model import Record
from rules.spans import DAY, MONTH, calendar_text, span_text


class Almanac(Record, stored_as="almanac"):
    key: RecordKey = ONLY
    own_calendar: Calendar | None = None
    # The calendar's number for the clock's day 0. None while days are only counted.
    first_day: Annotated[int, Field(ge=-(10**11), le=10**11)] | None = None
    first_weekday: int = 0  # of the calendar's day 0
    rest: tuple[Writing, ...] = ()  # the names of weekdays and festivals

    @property
    def shelf(self) -> str:
        return CAMPAIGN_SHELF

    @property
    def name(self) -> str:
        return "Calendar"

    @property
    def calendar(self) -> Calendar:
        return self.own_calendar or OURS

    @property
    def has_date(self) -> bool:
        return self.first_day is not None

    def date_on(self, day: int) -> Date:
        return self.calendar.date_of((self.first_day or 0) + day)

    def day_of(self, date: Date) -> int:
        """For a day that its month lacks, the month's last."""
        return self.calendar.nearest(date) - (self.first_day or 0)

    def weekday_of(self, date: Date) -> str | None:
        names, before = self.calendar.weekdays, self.calendar.weekdays_before(date)
        return None if before is None else names[(before + self.first_weekday) % len(names)]

    def is_rest_day(self, day: int) -> bool:
        if not self.rest:
            return False
        date = self.date_on(day)
        month = self.calendar.months[date.month]
        return self.weekday_of(date) in self.rest or (month.is_festival and month.name in self.rest)

    def usual_working_days(self, days: int) -> int:
        """Of so many days, whenever they start: 24 of 28 with Sundays off."""
        calendar, resting = self.calendar, 0.0
        weekly = sum(name in self.rest for name in calendar.weekdays) / (
            len(calendar.weekdays) or 1
        )
        for month in calendar.months:
            if month.is_festival and month.name in self.rest:
                resting += month.days
            elif not month.outside_week:
                resting += month.days * weekly
        share = resting / sum(month.days for month in calendar.months)
        return max(round(days * (1 - share)), min(days, 1))

    def after(self, moment: int, period: Period, times: int = 1) -> int:
        """A month or a year later is the same day of that month or year, or the month's last."""
        if self.first_day is None or not (period.years or period.months):
            return moment + times * period.usual_span
        day, time = divmod(moment, DAY)
        months, seconds = times * period.months, times * period.seconds
        if not self._counts_months:
            months, seconds = 0, seconds + months * MONTH
        number = self.calendar.later(self.first_day + day, times * period.years, months)
        return (number - self.first_day) * DAY + time + seconds

    def times_until(self, start: int, period: Period, moment: int) -> int:
        """How many whole periods fit between the two. It costs little, however many they are."""
        fits = max((moment - start) // period.usual_span, 0)
        if fits > 1:  # this calendar's months and years may be far from the usual
            fits = fits * (moment - start) // max(self.after(start, period, fits) - start, DAY)
        while fits and self.after(start, period, fits) > moment:
            fits -= 1
        while self.after(start, period, fits + 1) <= moment:
            fits += 1
        return fits

    @property
    def _counts_months(self) -> bool:
        """Where the days of a year are only numbered, a month stays 30 days."""
        return len(self.calendar.true_months) > 1

    def day_text(self, moment: int, *, seen_from: int | None = None) -> str:
        """ "1 March 2989", or "day 12" with no date. It has no year if that is `seen_from`'s."""
        if not self.has_date:
            return f"day {moment // DAY + 1:,}"
        date = self.date_on(moment // DAY)
        is_this_year = seen_from is not None and self.date_on(seen_from // DAY).year == date.year
        return self.calendar.text(date, with_year=not is_this_year)

    def full_day_text(self, moment: int) -> str:
        """ "Sunday, 1 March 2989"."""
        weekday = self.has_date and self.weekday_of(self.date_on(moment // DAY))
        return f"{weekday}, {self.day_text(moment)}" if weekday else self.day_text(moment)

    def clock_text(self, now: int) -> str:
        if not self.has_date:
            return f"{calendar_text(now)} since the start" if now else "at the start"
        hours = f", {span_text(now % DAY)} into the day" if now % DAY else ""
        return self.full_day_text(now) + hours

    def span_text(self, start: int, span: int) -> str:
        """From 1 March, 31 days are "1 month"."""
        if not self.has_date:
            return calendar_text(span)
        end = start + span
        years, months = self.times_until(start, Period(years=1), end), 0
        whole = Period().but(years=years)
        while self.after(start, whole.but(months=months + 1)) <= end:
            months += 1
        whole = whole.but(months=months)
        return str(whole.but(seconds=end - self.after(start, whole)))
