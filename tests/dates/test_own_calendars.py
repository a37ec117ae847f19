import json
from random import Random

import pytest

from readers.simple_calendar import read_simple_calendar
from rules.dates.almanac import Almanac
from rules.dates.describing import CalendarOptions, as_typed, described
from rules.errors import Refusal
from rules.spans import DAY
from tests.dates.worlds import VALE, any_calendar, foundry_export

TYPED = CalendarOptions(
    date="Coal, 3 Harvest 412",
    months="Thaw 30\n\n- Sowing: 30 days; Midsummer 1 (outside the week)\n"
    "Moot 0/1 Outside the week, Harvest (30), Deep Frost – 30",
    weekdays="Anvil, Bellows\nCoal;Rest",
    leap="Every 4 years",
    years="V.R.",
    rest="rest and midsummer",
)


def test_a_world_is_typed_as_lists():
    almanac = described(Almanac(), TYPED, 9 * DAY)
    assert almanac.calendar == VALE
    assert almanac.full_day_text(9 * DAY) == "Coal, 3 Harvest 412 V.R."
    assert almanac.rest == ("Rest", "Midsummer")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"months": "Thaw 30, Harvest 0"}, "Harvest has no days"),
        ({"months": "Thaw 30, Harvest"}, "“Harvest” is not a month and its days"),
        ({"months": "Harvest 30, harvest 9/10"}, "Two months are called Harvest"),
        ({"months": "Harvest 5000"}, "can have 1,000 days"),
        ({"months": "Harvest 30"}, "No month is longer in a leap year"),
        ({"leap": ""}, "Say how often"),
        ({"leap": "sometimes"}, "not a rule for leap years"),
        ({"date": "3 Harvest"}, "Give the year too"),
        ({"date": None}, "Give today's date"),
        ({"date": "Coal, Midsummer 412"}, "outside the week"),
        ({"rest": "Anvil, Bellows, Coal, Rest"}, "no working day"),
        ({"rest": "Harvest"}, "no weekday or festival called"),
    ],
)
def test_a_bad_calendar_is_refused_with_its_cause(changes, cause):
    with pytest.raises(Refusal, match=cause):
        described(Almanac(), TYPED.but(**changes), 0)


@pytest.mark.parametrize("seed", range(30))
def test_any_calendar_can_be_typed_back(seed):
    random = Random(seed)
    first = random.randint(10**3, 10**5)
    almanac = Almanac(own_calendar=any_calendar(random), first_day=first, first_weekday=seed)
    again = described(Almanac(), as_typed(almanac, 0), 0)
    for day in range(0, 900, 31):
        assert again.full_day_text(day * DAY) == almanac.full_day_text(day * DAY)


def test_a_simple_calendar_is_read_and_says_what_it_left_out():
    almanac, left_out = read_simple_calendar(foundry_export())
    # Year zero begins on its second weekday, and has 60 days in the week.
    assert [almanac.full_day_text(day * DAY) for day in (0, 30, 31)] == [
        "Ebb, 1 Dry AF 1",
        "1 Lantern AF 1",
        "Ebb, 1 Wet AF 1",
    ]
    assert almanac.calendar.lengths(4) == [30, 2, 30]
    assert almanac.rest == ("Slack",)
    assert left_out == ["the other calendars (Old)", "the moons (Pale)", "2 notes"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no export"),
        (foundry_export()[:90], "cut short"),
        (b"[" * 9_000, "no export"),
        (b'{"rows": []}', "no calendar in it"),
        (json.dumps({"calendars": [{"months": [{"name": "A"}]}]}).encode(), "numberOfDays"),
        (foundry_export(days=0), "Dry has no days"),
        (json.dumps({"calendars": [{"months": []}]}).encode(), "year has no days"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_simple_calendar(data)
