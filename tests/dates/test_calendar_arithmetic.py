import datetime
from random import Random

import pytest

from rules.dates.almanac import Almanac
from rules.dates.calendars import OURS, Calendar, Date
from rules.dates.periods import read_period
from rules.spans import DAY, HOUR
from tests.dates.worlds import VALE, any_calendar, month, starting


def test_our_calendar_agrees_with_pythons_over_its_whole_range():
    """At the turn of every year and of every February, and on a day at random between."""
    random, almanac = Random(1), Almanac(first_day=0)
    for year in range(1, 10_000):
        march = datetime.date(year, 3, 1).toordinal()
        for ordinal in (march - 1, march + random.randint(0, 304), march + 305):
            real = datetime.date.fromordinal(ordinal)
            date = Date(real.year, real.month - 1, real.day)
            assert OURS.date_of(ordinal - 1) == date
        assert OURS.number_of(date) == ordinal - 1
        assert almanac.weekday_of(date) == OURS.weekdays[real.weekday()]


@pytest.mark.parametrize("seed", range(20))
def test_dates_and_day_numbers_are_inverses_in_any_calendar(seed):
    random = Random(seed)
    calendar = any_calendar(random)
    start = random.randint(-(10**6), 10**6)
    numbers = [*range(-20, 20), *range(start, start + 500)]
    dates = [calendar.date_of(number) for number in numbers]
    assert [calendar.number_of(date) for date in dates] == numbers
    assert all(map(calendar.has, dates))
    counts = [n for date in dates[40:] if (n := calendar.weekdays_before(date)) is not None]
    assert not counts or counts == list(range(counts[0], counts[0] + len(counts)))


@pytest.mark.parametrize(
    ("almanac", "span", "reached"),
    [
        (starting(2024, 1, 31), "1 month", "29 February 2024"),
        (starting(1900, 2, 28), "1 day", "1 March 1900"),
        (starting(2024, 2, 29), "a year", "28 February 2025"),
        (starting(2989, 3, 1), "1y 2mo 3d", "4 May 2990"),
        (starting(2989, 3, 1), "1.5 months", "16 April 2989"),
        (starting(412, 2, 15, VALE), "1 month", "15 Harvest 412 V.R."),
        (starting(412, 3, 1, VALE), "1 month", "30 Harvest 412 V.R."),
        (starting(412, 4, 1, VALE), "1 year", "Midsummer 413 V.R."),
        (starting(1105, 1, 1, Calendar(months=(month("Day", 365),))), "1 month", "31 Day 1105"),
        (Almanac(), "1 year 1 month", "day 396"),
    ],
)
def test_a_month_later_is_the_same_day_or_the_last(almanac, span, reached):
    assert almanac.day_text(almanac.after(0, read_period(span))) == reached


def test_twelve_months_of_30_days_and_five_festivals_make_a_year_of_365():
    months = [month(f"M{n}", 30) for n in range(12)] + [month(f"F{n}", 1) for n in range(5)]
    almanac = starting(7, 1, 1, Calendar(months=tuple(months)))
    assert almanac.after(0, read_period("year")) == 365 * DAY
    assert almanac.after(0, read_period("12 months")) == 365 * DAY


@pytest.mark.parametrize("seed", range(10))
def test_a_span_is_worded_so_that_it_can_be_typed_back(seed):
    random = Random(seed)
    almanac = Almanac(own_calendar=any_calendar(random), first_day=random.randint(0, 10**6))
    for _ in range(20):
        start, span = random.randint(0, 900) * HOUR, random.randint(1, 9_000) * HOUR
        assert almanac.after(start, read_period(almanac.span_text(start, span))) == start + span


def test_rest_days_are_weekdays_or_festivals():
    sundays = starting(2989, 3, 1, rest=("Sunday",))
    assert [day for day in range(15) if sundays.is_rest_day(day)] == [0, 7, 14]
    assert [sundays.usual_working_days(days) for days in (1, 7, 28)] == [1, 6, 24]
    vale = starting(413, 2, 30, VALE, rest=("Midsummer",))
    assert [vale.is_rest_day(day) for day in range(3)] == [False, True, False]
