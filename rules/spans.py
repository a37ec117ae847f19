"""Game time, in whole seconds."""

import re

import pytimeparse2

from rules.errors import Refusal
from rules.text.names import counted, fold, number_text
from rules.text.numerals import NUMERAL, value_of

SECOND = 1
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MONTH = 30 * DAY
YEAR = 365 * DAY
WORKING_DAY = 8 * HOUR
LONGEST_SPAN = 200 * YEAR

_CLOCK_UNITS = ((HOUR, "h"), (MINUTE, "min"), (SECOND, "s"))
_CLOCK_PART = re.compile(r"[0-9.]+ ?(?:h|s|m(?![ot]))[a-z]*")


def read_span(text: str) -> int:
    """Read "90s", "1h 30m", "six months" or just "hour". A number with no unit is refused."""
    words = in_figures(text)
    has_unit = len(words) <= 80 and re.fullmatch(r"[0-9.].*[a-z]\.?", words)
    seconds = pytimeparse2.parse(words.rstrip(".")) if has_unit else None
    if not isinstance(seconds, int | float):
        raise Refusal(f"“{text}” is not a span of time. Try 90s, 20 min, 4h, 3 days or 6 months.")
    if not SECOND <= seconds <= LONGEST_SPAN:
        raise Refusal(f"“{text}” is out of range. Give a span from 1 second to 200 years.")
    return round(seconds)


def in_figures(text: str) -> str:
    """ "An hour and a half" is "1.5 hour", and "1,200 h" is "1200 h"."""
    words = re.sub(NUMERAL, lambda found: str(value_of(found[0])), fold(text))
    words = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", words)
    words = re.sub(r"(?<=[0-9]),(?=[0-9])", ".", words)
    words = re.sub(r"^(?:an? )?half(?: an?)?[ -]", "0.5 ", words)
    words = re.sub(r"^(?:an? )?(?=[a-z])", "1 ", words)
    words = re.sub(r"(?<![0-9.])([0-9]+)( ?[a-z]+)? and a half\b", r"\1.5\2", words)
    words = re.sub(r" and an? ", " 1 ", words)
    return words.replace(" and ", " ")


def span_text(seconds: float) -> str:
    """Time spent on something, in hours at the most: "3 s", "1 min 30 s", "32 h"."""
    left = round(seconds)
    parts = []
    for size, unit in _CLOCK_UNITS:
        amount, left = divmod(left, size)
        if amount:
            parts.append(f"{amount:,} {unit}")
    return " ".join(parts) or "0 s"


def calendar_text(seconds: float) -> str:
    """Time that passes on the calendar: "6 months", "1 year 3 days", "2 days 4 h"."""
    days, left = divmod(round(seconds), DAY)
    amounts = zip(_years_months_days(days * DAY), ("year", "month", "day"), strict=True)
    parts = [counted(amount, unit) for amount, unit in amounts if amount]
    return " ".join([*parts, span_text(left)] if left or not parts else parts)


def _years_months_days(span: int) -> tuple[int, int, int]:
    """Twelve months fall 5 days short of a year, so months stay months where that reads simpler.

    540 days are 18 months, and not 1 year 5 months 25 days. Either can be typed back exactly.
    """
    years, rest = divmod(span, YEAR)
    is_simpler_in_months = span % MONTH < rest % MONTH and (years < 2 or not span % MONTH)
    if is_simpler_in_months:
        years, rest = 0, span
    return years, rest // MONTH, rest % MONTH // DAY


def effort_text(seconds: float) -> str:
    """Time spent, also in working days once it is longer than one: "32 h (4 working days)"."""
    days = round(seconds / WORKING_DAY, 1)
    if days <= 1:
        return span_text(seconds)
    return f"{span_text(seconds)} ({number_text(days, 1)} working days)"


def working_time(seconds: int) -> int:
    """The work that fits in a span: each whole day is a working day."""
    days, rest = divmod(seconds, DAY)
    return days * WORKING_DAY + rest


def read_working_span(text: str) -> int:
    """The work in a typed span. A day, week, month or year is of working days; an hour is one."""
    span = read_span(text)
    if not is_in_days(text):
        return span
    hours = sum(pytimeparse2.parse(part) or 0 for part in _CLOCK_PART.findall(in_figures(text)))
    return round(hours + (span - hours) * WORKING_DAY / DAY)


def is_in_days(text: str) -> bool:
    """Whether a span was typed in days or longer units, as "2 days" is and "48h" is not."""
    return bool(re.search(r"(?:^|[^a-z])(?:d|w|y|mo|mth)", in_figures(text)))


def task_time(seconds: float, interval: int) -> str:
    """Time on a task. It reads in days only if the task is counted in days."""
    days, rest = divmod(round(seconds), DAY)
    if interval < DAY or not days:
        return span_text(seconds)
    return counted(days, "day") + (f" {span_text(rest)}" if rest else "")


def project_time(seconds: float, interval: int) -> str:
    """In working days, since a day counts in full even if its crew gave it only an hour."""
    if interval >= DAY or seconds < WORKING_DAY:
        return task_time(seconds, interval)
    days = seconds / WORKING_DAY
    return counted(round(days, 1 if days < 10 else 0), "day")


def time_worked(seconds: float, interval: int, *, is_project: bool) -> str:
    return project_time(seconds, interval) if is_project else task_time(seconds, interval)


def hours_text(hours: float) -> str:
    return f"{number_text(hours, 2)} h"


def span_typed(seconds: int) -> str:
    """A span as a person would type it, and as `read_span` reads it back."""
    days, rest = divmod(seconds, DAY)
    return span_text(seconds).replace(",", "") if rest else f"{days} day{'s' * (days > 1)}"
