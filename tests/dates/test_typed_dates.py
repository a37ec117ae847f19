from random import Random

import pytest

from rules.dates.almanac import Almanac
from rules.dates.reading import read_any_moment, read_moment
from rules.errors import Refusal
from rules.spans import DAY, HOUR
from tests.dates.worlds import VALE, any_calendar, starting

NEW_YEAR = starting(2989, 1, 1)


@pytest.mark.parametrize(
    "typed",
    [
        *("1 March", "March 1st", "2989-03-01", "1 MARCH 2989", "the 1st of march", "Mar. 1, 2989"),
        *("to 1 March", "until  March", "1-Mar-2989", "2989/3/1", "2989 March 1", "March 2989"),
        *("Sunday, 1 March 2989", "sun 1 mar", "1march", "2989–03–01", "2 months", "in 59 days"),
    ],
)
def test_dates_as_people_type_them_read_the_same(typed):
    assert read_moment(typed, NEW_YEAR, 0) == 59 * DAY


def test_figures_that_could_be_two_dates_are_asked_about():
    with pytest.raises(Refusal, match="Which day is “3/4”\\? Write 3 April or 4 March"):
        read_moment("3/4", NEW_YEAR, 0)
    assert read_moment("3/4", NEW_YEAR, 0, lambda _, answers: answers[1]) == 62 * DAY
    assert read_moment("25/3", NEW_YEAR, 0) == read_moment("3/25/2989", NEW_YEAR, 0) == 83 * DAY
    assert read_moment("3.3.", NEW_YEAR, 0) == 61 * DAY


@pytest.mark.parametrize(
    ("almanac", "typed", "day"),
    [
        (NEW_YEAR, "29 February", "29 February 2992"),
        (NEW_YEAR, "Sunday", "4 January 2989"),
        (NEW_YEAR, "tomorrow", "2 January 2989"),
        (starting(2989, 6, 1), "1 March", "1 March 2990"),
        (starting(413, 1, 1, VALE), "moot", "Moot 416 V.R."),
        (starting(413, 1, 1, VALE), "Midsummer 414", "Midsummer 414 V.R."),
        (starting(413, 1, 1, VALE), "3 deep frost 413 v.r.", "3 Deep Frost 413 V.R."),
        (starting(413, 1, 1, VALE), "413-03-02", "2 Harvest 413 V.R."),
        (Almanac(), "to day 40", "day 40"),
    ],
)
def test_a_date_with_no_year_is_the_next(almanac, typed, day):
    assert almanac.day_text(read_moment(typed, almanac, HOUR)) == day


@pytest.mark.parametrize(
    ("almanac", "typed", "cause"),
    [
        (NEW_YEAR, "31 February", "February runs from 1 to 29"),
        (NEW_YEAR, "29 February 2989", "from 1 to 28 in 2989"),
        (NEW_YEAR, "1 March 2988", "has passed"),
        (NEW_YEAR, "1 January", "is today"),
        (NEW_YEAR, "Monday 1 March", "That day is Sunday, 1 March 2989"),
        (NEW_YEAR, "1 March 9999", "over 200 years"),
        (NEW_YEAR, "to 1 Smarch", "is not a date.*January"),
        (NEW_YEAR, "1 March or so", "not a span of time.*such as 2 January"),
        (NEW_YEAR, "13/13", "not a span of time"),
        (starting(413, 1, 1, VALE), "Moot 413", "no Moot in 413"),
        (Almanac(), "1 March", "has no date.*/campaign calendar"),
        (Almanac(), "soon", "not a span of time"),
    ],
)
def test_a_bad_date_is_refused_with_its_cause(almanac, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_moment(typed, almanac, 0)


@pytest.mark.parametrize("seed", range(10))
def test_every_date_that_is_shown_can_be_typed_back(seed):
    random = Random(seed)
    almanac = Almanac(own_calendar=any_calendar(random), first_day=random.randint(10**3, 10**5))
    for day in random.sample(range(2_000), 30):
        assert read_any_moment(almanac.full_day_text(day * DAY), almanac, 0) == day * DAY
