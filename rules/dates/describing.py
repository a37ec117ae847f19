"""A world's calendar and today's date, as a GM types them into a command, a form or a file."""

import re

from rules.dates.almanac import Almanac
from rules.dates.calendars import (
    MAX_MONTH_DAYS,
    MAX_MONTHS,
    MAX_WEEKDAYS,
    OUR_LEAP_RULE,
    OURS,
    YEAR_NUMBER,
    Calendar,
    Date,
    LeapRule,
    Month,
)
from rules.dates.reading import Pick, read_date, refuse_to_guess
from rules.errors import Refusal
from rules.marks import Writing
from rules.model import Frozen
from rules.spans import DAY
from rules.text.lists import split_outside_brackets
from rules.text.names import choose, clean_name, fold, plain_dashes

LONGEST_NAME = 30
NONE = "none"
OUTSIDE = "outside the week"
GREGORIAN = "gregorian"
_MONTH = re.compile(
    r"(?P<name>.*?[^\s:=(-])[\s:=(-]+(?:(?P<first>[0-9]{1,6})-)?(?P<days>[0-9]{1,6})"
    rf"(?: ?/ ?(?P<leap>[0-9]{{1,6}}))?(?: ?days?)?\)?(?P<outside> ?\(?{OUTSIDE}\)?)?\.?",
    re.IGNORECASE,
)
_LEAP = re.compile(r"(?:every )?([1-9][0-9]{0,4})(?:th)?(?: years?)?(?:,? from (-?[0-9]{1,6}))?")


class CalendarOptions(Frozen):
    """None leaves a part as it is."""

    date: Writing | None = None
    months: Writing | None = None
    weekdays: Writing | None = None
    leap: Writing | None = None
    years: Writing | None = None  # their label
    rest: Writing | None = None


def described(
    old: Almanac, typed: CalendarOptions, now: int, pick: Pick = refuse_to_guess
) -> Almanac:
    """This only names the days. A rest day that the new calendar lacks is dropped."""
    calendar = _calendar(old.calendar, typed)
    if not (typed.date or old.has_date):
        raise Refusal("Give today's date too, such as 1 March 2989.")
    today = old.date_on(now // DAY)
    read = read_date(typed.date or old.calendar.text(today), calendar, pick)
    if read.year is None and not old.has_date:
        raise Refusal(
            f"Give the year too, as in {calendar.text(Date(1200, read.month, read.day))}."
        )
    date = Date(today.year if read.year is None else read.year, read.month, read.day)
    if not calendar.has(date):
        raise Refusal(f"There is no {calendar.text(date)}. Give another day, or its year.")
    new = Almanac(
        own_calendar=None if calendar == OURS else calendar,
        first_day=calendar.number_of(date) - now // DAY,
        first_weekday=old.first_weekday if calendar.weekdays == old.calendar.weekdays else 0,
    )
    if read.weekday:
        new = _with_weekday(new, date, read.weekday, pick)
    kept = [name for name in old.rest if name in _rest_names(calendar)]
    return with_rest(new, kept if typed.rest is None else _entries(typed.rest))


def _with_weekday(almanac: Almanac, date: Date, weekday: str, pick: Pick) -> Almanac:
    calendar, usual = almanac.calendar, almanac.but(first_weekday=0).weekday_of(date)
    before = calendar.weekdays_before(date)
    if before is None or usual is None:
        raise Refusal(f"{calendar.text(date)} is outside the week. Leave out {weekday}.")
    if calendar == OURS and usual != weekday:
        question = (
            f"In our calendar, {calendar.text(date)} is a {usual}. Which is it in your world?"
        )
        weekday = pick(question, [usual, weekday])
    shift = calendar.weekdays.index(weekday) - before
    return almanac.but(first_weekday=shift % len(calendar.weekdays))


def _rest_names(calendar: Calendar) -> list[str]:
    return [*calendar.weekdays, *(month.name for month in calendar.months if month.is_festival)]


def with_rest(almanac: Almanac, typed: list[str]) -> Almanac:
    """It takes "Sundays" and "Saturday and Sunday" too."""
    calendar = almanac.calendar
    names = {name: name for name in _rest_names(calendar)}
    exact = {fold(name) + plural: name for plural in ("s", "") for name in names}
    advice = f"Give weekdays or festivals, with commas between them, or {NONE}."
    chosen = {
        exact.get(fold(part)) or choose(part, names, "weekday or festival", advice)
        for each in typed
        for part in ([each] if fold(each) in exact else re.split(r"(?i) (?:and|&) |^and ", each))
        if part
    }
    if calendar.weekdays and chosen.issuperset(calendar.weekdays):
        raise Refusal("That would leave no working day in the week. Give fewer rest days.")
    return almanac.but(rest=tuple(name for name in names if name in chosen))


def _calendar(old: Calendar, typed: CalendarOptions) -> Calendar:
    months = old.months if typed.months is None else tuple(map(_month, _entries(typed.months)))
    weekdays = old.weekdays if typed.weekdays is None else _entries(typed.weekdays)
    has_leap_days = any(month.days != month.leap_days for month in months or OURS.months)
    leap = old.leap if typed.leap is None else _leap_rule(typed.leap)
    if has_leap_days and not leap:
        raise Refusal("A month has a second length, for leap years. Say how often those come.")
    if leap and not has_leap_days and typed.leap and leap != old.leap:
        raise Refusal("No month is longer in a leap year. Give one two lengths, as in Thaw 30/31.")
    label = old.year_label if typed.years is None else typed.years
    return checked_calendar(
        months or OURS.months, tuple(weekdays), leap if has_leap_days else None, label
    )


def checked_calendar(
    months: tuple[Month, ...], weekdays: tuple[str, ...], leap: LeapRule | None, label: str
) -> Calendar:
    """A label with no # in it goes after the year."""
    weekdays = tuple(clean_name(name, "weekday's name", LONGEST_NAME) for name in weekdays)
    for names, most, what in (
        ([month.name for month in months], MAX_MONTHS, "month"),
        (weekdays, MAX_WEEKDAYS, "weekday"),
    ):
        if len(names) > most:
            raise Refusal(f"A calendar can have {most} {what}s, and that has {len(names):,}.")
        folded = list(map(fold, names))
        if twice := [name for name in names if folded.count(fold(name)) > 1]:
            raise Refusal(f"Two {what}s are called {twice[0]}. Give each a name of its own.")
    if not all(any(getattr(month, days) for month in months) for days in ("days", "leap_days")):
        raise Refusal("That year has no days. Give its months, as in Thaw 30, Sowing 30.")
    label = "" if fold(label) in ("", NONE) else clean_name(label, "label for years", LONGEST_NAME)
    label = label if YEAR_NUMBER in label else f"{YEAR_NUMBER} {label}".strip()
    return Calendar(months=months, weekdays=weekdays, leap=leap, year_label=label)


def checked_month(
    name: str, days: int, leap_days: int, *, outside_week: bool, skipped: int = 0
) -> Month:
    name = clean_name(name, "month's name", LONGEST_NAME)
    if not any(map(str.isalpha, name)):
        raise Refusal(f"A month needs a name with a letter in it, and “{name}” has none.")
    if max(days, leap_days) < 1 or min(days, leap_days, skipped) < 0:
        raise Refusal(f"{name} has no days. Give it 1 or more, or 0/1 for a leap day.")
    if max(days, leap_days, skipped) > MAX_MONTH_DAYS:
        raise Refusal(f"{name} is too long. A month can have {MAX_MONTH_DAYS:,} days.")
    return Month(
        name=name, days=days, leap_days=leap_days, outside_week=outside_week, skipped=skipped
    )


def _month(text: str) -> Month:
    if not (found := _MONTH.fullmatch(" ".join(plain_dashes(text[:200]).split()))):
        raise Refusal(
            f"“{text[:60]}” is not a month and its days. Write Thaw 30, Thaw 30/31 if leap years "
            f"add a day, or Midsummer 1 ({OUTSIDE})."
        )
    skipped = int(found["first"] or 1) - 1
    days, leap_days = int(found["days"]) - skipped, int(found["leap"] or found["days"]) - skipped
    outside = bool(found["outside"])
    return checked_month(found["name"], days, leap_days, outside_week=outside, skipped=skipped)


def _leap_rule(text: str) -> LeapRule | None:
    words = fold(text)
    if words in ("", NONE, GREGORIAN):
        return OUR_LEAP_RULE if words == GREGORIAN else None
    if not (found := _LEAP.fullmatch(words)):
        raise Refusal(
            f"“{text}” is not a rule for leap years. Write every 4 years, every 4 years from "
            f"1201, {GREGORIAN} for ours, or {NONE}."
        )
    return LeapRule(every=int(found[1]), since=int(found[2] or 0))


def _entries(text: str) -> list[str]:
    entries = split_outside_brackets(text, ",;\n") if fold(text) != NONE else []
    return [re.sub(r"^(?:[-*•]|[0-9]{1,2}[.)]) +", "", each) for each in entries]


def as_typed(almanac: Almanac, now: int, separator: str = ", ") -> CalendarOptions:
    """The options that would describe it again."""
    calendar, leap = almanac.calendar, almanac.calendar.leap
    since = f" from {leap.since}" if leap and leap.since else ""
    weekdays = calendar.weekdays
    if weekdays and almanac.has_date and not almanac.weekday_of(almanac.date_on(now // DAY)):
        turn = almanac.first_weekday % len(weekdays)  # today has no weekday to fix the week by
        weekdays = weekdays[turn:] + weekdays[:turn]
    return CalendarOptions(
        date=almanac.full_day_text(now) if almanac.has_date else None,
        months=separator.join(map(_month_typed, calendar.months)),
        weekdays=", ".join(weekdays) or NONE,
        leap=leap and (GREGORIAN if leap.skips_centuries else f"every {leap.every} years{since}"),
        years=None if calendar.year_label == YEAR_NUMBER else calendar.year_label,
        rest=", ".join(almanac.rest) or None,
    )


def _month_typed(month: Month) -> str:
    first = f"{month.skipped + 1}-" if month.skipped else ""
    leap = f"/{month.leap_days + month.skipped}" if month.leap_days != month.days else ""
    outside = f" ({OUTSIDE})" if month.outside_week else ""
    return f"{month.name} {first}{month.days + month.skipped}{leap}{outside}"
