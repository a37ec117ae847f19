"""Spans whose months and years are those of the campaign's calendar, if it has a date."""

import re
from typing import Annotated

from pydantic import Field

from rules.model import Frozen
from rules.spans import DAY, LONGEST_SPAN, MONTH, YEAR, in_figures, read_span, span_text
from rules.text.names import counted

_WHOLE = r"(?<![0-9.])([0-9]+)(?:\.[0-9]+)? ?"


class Period(Frozen):
    years: Annotated[int, Field(ge=0, le=LONGEST_SPAN // YEAR)] = 0
    months: Annotated[int, Field(ge=0, le=LONGEST_SPAN // MONTH)] = 0
    seconds: Annotated[int, Field(ge=0, le=LONGEST_SPAN)] = 0

    @property
    def usual_span(self) -> int:
        """With months of 30 days and years of 365."""
        return self.years * YEAR + self.months * MONTH + self.seconds

    def __str__(self) -> str:
        days, rest = divmod(self.seconds, DAY)
        amounts = {"year": self.years, "month": self.months, "day": days}
        parts = [counted(amount, unit) for unit, amount in amounts.items() if amount]
        return " ".join([*parts, span_text(rest)] if rest or not parts else parts)


def read_period(text: str) -> Period:
    """As `read_span`. The odd part of "1.5 months" is of a month of 30 days."""
    span, words = read_span(text), in_figures(text)
    years, months = (sum(map(int, re.findall(_WHOLE + unit, words))) for unit in ("y", "m[ot]"))
    return Period(years=years, months=months, seconds=span - years * YEAR - months * MONTH)
