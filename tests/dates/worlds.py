"""Calendars and almanacs for the tests of dates."""

import json

from rules.dates.almanac import Almanac
from rules.dates.calendars import OURS, Calendar, Date, LeapRule, Month


def month(name, days, leap_days=None, **more):
    return Month(name=name, days=days, leap_days=days if leap_days is None else leap_days, **more)


VALE = Calendar(
    months=(
        month("Thaw", 30),
        month("Sowing", 30),
        month("Midsummer", 1, outside_week=True),
        month("Moot", 0, 1, outside_week=True),
        month("Harvest", 30),
        month("Deep Frost", 30),
    ),
    weekdays=("Anvil", "Bellows", "Coal", "Rest"),
    leap=LeapRule(every=4),
    year_label="# V.R.",
)


def starting(year, month, day, calendar=None, rest=()):
    """An almanac whose clock starts on that day. Months are counted from 1."""
    first = (calendar or OURS).number_of(Date(year, month - 1, day))
    return Almanac(own_calendar=calendar, first_day=first, rest=rest)


def any_calendar(random):
    months = [month("First", random.randint(1, 40))]
    for number in range(random.randint(0, 14)):
        days, name = random.choice([0, 1, 5, 28, 30, 45]), f"Moon{'abcdefghijklmn'[number]}"
        leap_days = max(days + random.choice([-1, 0, 0, 1]), 1 - min(days, 1))
        months.append(month(name, days, leap_days, outside_week=random.random() < 0.2))
    random.shuffle(months)
    leap = LeapRule(every=random.randint(1, 9), since=random.randint(-5, 5))
    return Calendar(
        months=tuple(months),
        weekdays=tuple(f"Day{letter}" for letter in "abcdefghij"[: random.randint(0, 10)]),
        leap=random.choice([leap, OURS.leap])
        if any(m.days != m.leap_days for m in months)
        else None,
    )


def foundry_export(days=30):
    """A file in the shape that Simple Calendar exports."""
    lantern = {"name": "Lantern", "numberOfDays": 1, "numberOfLeapYearDays": 2, "intercalary": True}
    months = [{"name": "Dry", "numberOfDays": days}, lantern, {"name": "Wet", "numberOfDays": 30}]
    calendar = {
        "months": months,
        "weekdays": [{"name": "Flood"}, {"name": "Ebb"}, {"name": "Slack", "restday": True}],
        "year": {"prefix": "AF", "yearZero": 0, "firstWeekday": 1},
        "leapYear": {"rule": "custom", "customMod": 4},
        "currentDate": {"year": 1, "month": 0, "day": 0, "seconds": 7},
        "moons": [{"name": "Pale"}],
    }
    calendars = [calendar, {"name": "Old", "months": months}]
    export = {"exportVersion": 2, "calendars": calendars, "notes": {"default": [{}, {}]}}
    return json.dumps(export).encode()
