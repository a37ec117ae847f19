"""Commonness: how widely an answer is known."""

import re

from rules.checks import signed
from rules.errors import Refusal
from rules.text.names import fold, plain_dashes

# For each modifier, the percentage of locals with skill 10 who know the answer.
PERCENT_WHO_KNOW = {
    -7: 0.5, -6: 2, -5: 5, -4: 9, -3: 16, -2: 26, -1: 38,
    0: 50, 1: 63, 2: 74, 3: 84, 4: 91, 5: 95, 6: 98,
}  # fmt: skip


def commonness_for(percent: float) -> int:
    """The row of the table nearest to a percentage. A tie goes to the rarer row."""
    return min(PERCENT_WHO_KNOW, key=lambda row: abs(PERCENT_WHO_KNOW[row] - percent))


def commonness_text(commonness: int) -> str:
    """A row of the table, in a form that `read_commonness` reads back: "−3 (16%)"."""
    return f"{signed(commonness)} ({PERCENT_WHO_KNOW[commonness]:g}%)"


def read_commonness(text: str) -> int:
    """Read a modifier from −7 to +6, or the percentage of locals who know, such as "25%"."""
    compact = "".join(plain_dashes(fold(text)).split()).replace(",", ".")
    modifier = re.fullmatch(r"([+-]?[0-9]{1,3})(?:\([0-9.]+%\))?", compact)
    if modifier and int(modifier[1]) in PERCENT_WHO_KNOW:
        return int(modifier[1])
    percent = re.fullmatch(r"([0-9]{1,3}|[0-9]{0,3}\.[0-9]{1,6})(?:%|percent)", compact)
    if percent and float(percent[1]) <= 100:
        return commonness_for(float(percent[1]))
    raise Refusal(
        f"“{text}” is not a commonness. Give a modifier from -7 to +6, "
        "or the share of locals who know with a % sign, such as 25%."
    )
