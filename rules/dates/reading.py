"""Dates as people type them: "1 March", "March 1st, 2989", "2989-03-01", "Sunday" or "day 40"."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.dates.almanac import Almanac
from rules.dates.calendars import MAX_YEAR, YEAR_NUMBER, Calendar, Date
from rules.dates.periods import Period, read_period
from rules.errors import Refusal
from rules.spans import DAY, LONGEST_SPAN
from rules.text.names import fold, listed, matches, plain_dashes

# Is given a question and its possible answers, and gives one of those.
Pick = Callable[[str, Sequence[str]], str]

LONGEST_TYPED = 200
_YEARS_TRIED = 400  # for a day that only leap years have
_LEAD_IN = re.compile(r"(?:to|until|till|on|by) ")
_NUMBER = r"(?:(?<=\s)-)?[0-9]{1,9}"
_FIGURES = re.compile(r"([0-9]{1,6}) ?[-/.] ?([0-9]{1,6})(?: ?[-/.] ?([0-9]{1,6}))?\.?")


class NotADate(Refusal):
    """The text does not have the shape of one. A date that does not exist is a plain `Refusal`."""


class TypedDate(NamedTuple):
    year: int | None
    month: int
    day: int
    weekday: str | None = None


def refuse_to_guess(question: str, answers: Sequence[str]) -> str:
    raise Refusal(f"{question} Write {listed(answers, 'or')}.")


def without_lead_in(text: str) -> str | None:
    """What follows "to" or "until". None if the text does not start so."""
    text = " ".join(text.split())
    return text[found.end() :] if (found := _LEAD_IN.match(text.lower())) else None


def read_moment(text: str, almanac: Almanac, now: int, pick: Pick = refuse_to_guess) -> int:
    """The end of a span from now, or the start of a day that is still to come."""
    moment = read_any_moment(text, almanac, now, pick)
    if moment <= now:
        state = "is today" if moment // DAY == now // DAY else "has passed"
        raise Refusal(
            f"That day, {almanac.day_text(moment)}, {state}: it is {almanac.full_day_text(now)}. "
            "Give a later one."
        )
    return moment


def read_any_moment(
    text: str, almanac: Almanac, now: int, pick: Pick = refuse_to_guess, since: int | None = None
) -> int:
    """It may have passed. A date with no year is the first from the day `since`, or from today."""
    day_named = without_lead_in(text)
    if day_named is None:
        try:
            return almanac.after(now, _period(text))
        except Refusal as not_a_span:
            try:
                day = _read_day(text, almanac, now // DAY, pick, since)
            except NotADate as not_a_date:
                dates = (
                    f" Or give a date, such as {almanac.day_text(now + DAY, seen_from=now + DAY)}."
                )
                is_ours = not almanac.has_date and _is_a_date(text)
                raise not_a_date if is_ours else NotADate(f"{not_a_span}{dates}") from None
    else:
        day = _read_day(day_named, almanac, now // DAY, pick, since)
    if abs(day * DAY - now) > LONGEST_SPAN:
        raise Refusal(f"That day, {almanac.day_text(day * DAY)}, is over 200 years from now.")
    return day * DAY


def _period(text: str) -> Period:
    return read_period(re.sub(r"(?i)^\s*(?:in |for |\+)", "", text))


def is_a_span(text: str) -> bool:
    try:
        return bool(_period(text))
    except Refusal:
        return False


def _is_a_date(text: str) -> bool:
    try:
        return bool(read_date(text, Almanac().calendar, lambda _, answers: answers[0]))
    except Refusal:
        return False


def _read_day(text: str, almanac: Almanac, today: int, pick: Pick, since: int | None) -> int:
    words, calendar = fold(text), almanac.calendar
    if words in ("now", "today", "tomorrow"):
        return today + (words == "tomorrow")
    if not almanac.has_date:
        if counted := re.fullmatch(r"day ([0-9]{1,9})", words.replace(",", "")):
            return int(counted[1]) - 1
        raise NotADate(
            f"The campaign has no date, so “{text}” names no day. Give a span such as 3 weeks, or "
            "have a GM set the date with /campaign calendar."
        )
    if weekday := {fold(name): name for name in calendar.weekdays}.get(words.removeprefix("next ")):
        days = range(today + 1, today + sum(month.longest for month in calendar.months) + 50)
        for day in days:
            if almanac.weekday_of(almanac.date_on(day)) == weekday:
                return day
    typed = read_date(text, calendar, pick)
    date = _first_from(typed, almanac.date_on(today if since is None else since), calendar)
    if typed.weekday and typed.weekday != almanac.weekday_of(date):
        real = almanac.full_day_text(almanac.day_of(date) * DAY)
        raise Refusal(f"That day is {real}, and not {typed.weekday}. Leave out whichever is wrong.")
    return almanac.day_of(date)


def _first_from(typed: TypedDate, start: Date, calendar: Calendar) -> Date:
    if typed.year is not None:
        return Date(typed.year, typed.month, typed.day)
    for year in range(start.year, start.year + _YEARS_TRIED):
        if (date := Date(year, typed.month, typed.day)) >= start and calendar.has(date):
            return date
    raise Refusal(f"{calendar.months[typed.month].name} has no such day in the years ahead.")


def read_date(text: str, calendar: Calendar, pick: Pick = refuse_to_guess) -> TypedDate:
    """A day that the calendar has, with the year and weekday if they were typed."""
    words = fold(plain_dashes(text[:LONGEST_TYPED]))
    readings = _readings(words, calendar)
    for weekday in calendar.weekdays:
        names = f"{re.escape(fold(weekday))}|{re.escape(fold(weekday)[:3])}"
        if not readings and (start := re.match(rf"(?:{names})[,. ]+", words)):
            rest = _readings(words[start.end() :], calendar)
            readings = [each._replace(weekday=weekday) for each in rest]
    if not readings or len(text) > LONGEST_TYPED:
        example = calendar.text(Date(1200, (calendar.true_months or [0])[0], 1))
        months = listed((month.name for month in calendar.months), limit=20)
        raise NotADate(
            f"“{text}” is not a date. Write one like {example}. The months are {months}."
        )
    real = {_text_of(each, calendar): each for each in readings if not _fault(each, calendar)}
    if not real:
        raise Refusal(f"There is no “{text}”: {_fault(readings[0], calendar)}.")
    return real[pick(f"Which day is “{text}”?", list(real))] if len(real) > 1 else real.popitem()[1]


def _text_of(typed: TypedDate, calendar: Calendar) -> str:
    date = Date(typed.year or 0, typed.month, typed.day)
    return calendar.text(date, with_year=typed.year is not None)


def _fault(typed: TypedDate, calendar: Calendar) -> str | None:
    month = calendar.months[typed.month]
    if abs(typed.year or 0) > MAX_YEAR:
        return f"years go up to {MAX_YEAR}"
    days = month.longest if typed.year is None else calendar.lengths(typed.year)[typed.month]
    if 1 <= typed.day <= days:
        return None
    that_year = f" in {typed.year}" if days != month.longest else ""
    if not days:
        return f"there is no {month.name}{that_year}"
    return f"{month.name} runs from {month.skipped + 1} to {month.skipped + days}{that_year}"


def _readings(words: str, calendar: Calendar) -> list[TypedDate]:
    figures = _FIGURES.fullmatch(words)
    found = _in_figures(figures, calendar) if figures else _in_words(words, calendar)
    return [each._replace(day=each.day - calendar.months[each.month].skipped) for each in found]


def _in_figures(figures: re.Match[str], calendar: Calendar) -> list[TypedDate]:
    """A year comes last or, if it has three figures or more, first."""
    first, second, third = int(figures[1]), int(figures[2]), int(figures[3]) if figures[3] else None
    if len(figures[1]) > 2 and third is not None:
        orders: list[tuple[int | None, int, int]] = [(first, second, third)]
    else:
        orders = [(third, second, first), (third, first, second)]
    places = calendar.true_months
    return [
        TypedDate(year, places[month - 1], day)
        for year, month, day in orders
        if 1 <= month <= len(places)
    ]


def _in_words(words: str, calendar: Calendar) -> list[TypedDate]:
    if not (named := _month_in(words, calendar)):
        return []
    at, before, after = named
    month, label = calendar.months[at], fold(calendar.year_label).split(YEAR_NUMBER)
    for word in re.findall(r"[^\W0-9]+", " ".join(label)):
        before, after = (re.sub(_whole(word), " ", each) for each in (before, after))
    filler = rf"{_NUMBER}(?:st|nd|rd|th)?|\b(?:the|of)\b|\W"
    if re.sub(filler, "", f"{before} {after}"):
        return []
    ahead, behind = ([int(n) for n in re.findall(_NUMBER, each)] for each in (before, after))
    last_day = max(each.longest + each.skipped for each in calendar.months)
    match ahead, behind:
        case [], []:
            return [TypedDate(None, at, month.skipped + 1)]
        case [], [year] if year > max(last_day, 99) or (month.longest == 1 and year != 1):
            return [TypedDate(year, at, month.skipped + 1)]
        case ([day], []) | ([], [day]):
            return [TypedDate(None, at, day)]
        case [year], [day] if year > max(last_day, 99) >= day:
            return [TypedDate(year, at, day)]
        case ([day], [year]) | ([], [day, year]):
            return [TypedDate(year, at, day)]
    return []


def _month_in(words: str, calendar: Calendar) -> tuple[int, str, str] | None:
    """The place of the month that is named, or begun, and the text on either side."""
    places = {fold(month.name): at for at, month in enumerate(calendar.months)}
    for name in sorted(places, key=len, reverse=True):
        if found := re.search(_whole(name), words):
            return places[name], words[: found.start()], words[found.end() :]
    for found in re.finditer(r"[^\W0-9]{3,}", words):
        if found[0] != "the" and len(begun := matches(found[0], places)) == 1:
            return places[begun[0]], words[: found.start()], words[found.end() :]
    return None


def _whole(name: str) -> str:
    """A pattern for a name that is not part of a longer word. A number may touch it: "1march"."""
    end = r"(?!\w)" if name[-1].isdigit() else r"(?![^\W0-9])"
    return rf"(?<![^\W0-9]){re.escape(name)}{end}"
