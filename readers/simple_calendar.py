"""An export of Simple Calendar, a module of Foundry VTT. Its months and days count from 0."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from readers.text_files import text_of
from rules.dates.almanac import Almanac
from rules.dates.calendars import MAX_YEAR, OUR_LEAP_RULE, YEAR_NUMBER, Calendar, Date, LeapRule
from rules.dates.describing import checked_calendar, checked_month, with_rest
from rules.errors import Refusal
from rules.text.names import counted, listed, shortened

MAX_FILE_MIB = 2
SEND = "In Simple Calendar's configuration, use Import/Export, and attach the file that it saves."


class CalendarFile(NamedTuple):
    almanac: Almanac  # whose day 0 is the file's current date
    left_out: list[str]


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)

    name: str = ""


class _Month(_Part):
    number_of_days: int
    number_of_leap_year_days: int | None = None
    numeric_representation_offset: int | None = None
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int | None = None


class _Weekday(_Part):
    restday: bool = False


class _Year(_Part):
    numeric_representation: int = Field(1, ge=-MAX_YEAR, le=MAX_YEAR)
    year_zero: int = Field(0, ge=-MAX_YEAR, le=MAX_YEAR)
    first_weekday: int = 0
    prefix: str = ""
    postfix: str = ""
    year_names: list[str] = []


class _LeapYear(_Part):
    rule: str = "none"
    custom_mod: int | None = Field(None, ge=0, le=MAX_YEAR)
    starting_year: int | None = Field(None, ge=-MAX_YEAR, le=MAX_YEAR)


class _Today(_Part):
    year: int = Field(ge=-MAX_YEAR, le=MAX_YEAR)
    month: int = 0
    day: int = 0


class _Time(_Part):
    hours_in_day: int = 24


class _Calendar(_Part):
    months: list[_Month]
    weekdays: list[_Weekday] = []
    year: _Year = Field(default_factory=lambda: _Year.model_validate({}))
    leap_year: _LeapYear | None = None
    current_date: _Today | None = None
    time: _Time | None = None
    seasons: list[_Part] = []
    moons: list[_Part] = []


class _Export(_Part):
    calendars: list[_Calendar] = []
    calendar: _Calendar | None = None  # as in the calendars that come with the module
    notes: dict[str, list[Any]] | list[Any] = []


def read_simple_calendar(data: bytes) -> CalendarFile:
    try:
        export = _Export.model_validate_json(text_of(data) if data else "")
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        cause = (
            f"has a value that I cannot read, at {place}"
            if place
            else "is no export, or is cut short"
        )
        raise Refusal(f"That file {cause}. {SEND}") from None
    if not (found := export.calendar or next(iter(export.calendars), None)):
        raise Refusal(f"That file has no calendar in it. {SEND}")
    calendar = _calendar(found)
    today = found.current_date
    date = Date(today.year, today.month, today.day + 1) if today else None
    if not (date and 0 <= date.month < len(calendar.months) and calendar.has(date)):
        first = calendar.number_of(Date(found.year.numeric_representation, 0, 1))
        date = calendar.date_of(first)
    almanac = Almanac(
        own_calendar=calendar,
        first_day=calendar.number_of(date),
        first_weekday=_first_weekday(calendar, found.year),
    )
    rest = [
        name for name, day in zip(calendar.weekdays, found.weekdays, strict=True) if day.restday
    ]
    return CalendarFile(with_rest(almanac, rest), list(_left_out(export, found)))


def _calendar(found: _Calendar) -> Calendar:
    rule, leap = found.leap_year, None
    if rule and rule.rule == "gregorian":
        leap = OUR_LEAP_RULE.but(since=rule.starting_year or 0)
    elif rule and rule.rule == "custom" and rule.custom_mod:
        leap = LeapRule(every=rule.custom_mod, since=rule.starting_year or 0)
    months = tuple(
        checked_month(
            each.name,
            each.number_of_days,
            each.number_of_leap_year_days
            if leap and each.number_of_leap_year_days is not None
            else each.number_of_days,
            outside_week=each.intercalary and not each.intercalary_include,
            skipped=each.numeric_representation_offset or 0,
        )
        for each in found.months
    )
    label = f"{found.year.prefix} {YEAR_NUMBER} {found.year.postfix}"
    return checked_calendar(months, tuple(day.name for day in found.weekdays), leap, label)


def _first_weekday(calendar: Calendar, year: _Year) -> int:
    """The file gives the weekday with which its year zero begins."""
    starts = (Date(year.year_zero, at, 1) for at in range(len(calendar.months)))
    counts = (count for each in starts if (count := calendar.weekdays_before(each)) is not None)
    return (year.first_weekday - next(counts, 0)) % (len(calendar.weekdays) or 1)


def _left_out(export: _Export, found: _Calendar) -> Iterator[str]:
    others = {"the other calendars": export.calendars[1:]}
    for what, parts in (others | {"the seasons": found.seasons, "the moons": found.moons}).items():
        if parts:
            yield f"{what} ({listed(shortened(each.name, 30) or 'unnamed' for each in parts)})"
    notes = export.notes
    if count := sum(map(len, notes.values())) if isinstance(notes, dict) else len(notes):
        yield counted(count, "note")
    if found.year.year_names:
        yield "the names of years"
    if found.time and found.time.hours_in_day != 24:
        yield f"its day of {found.time.hours_in_day} hours"
    if fixed := [month.name for month in found.months if month.starting_weekday]:
        yield f"the fixed first weekday of {listed(fixed)}"
