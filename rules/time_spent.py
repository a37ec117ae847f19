"""Taking extra time over a roll, or making haste."""

import re
from typing import NamedTuple

from rules.errors import Refusal
from rules.text.names import plain_dashes

BONUS_FOR_TIMES_AS_LONG = {2: 1, 4: 2, 8: 3, 15: 4, 30: 5}
MOST_HASTE = 90  # percent of the time saved
ONLY_FOR_SINGLE_ROLLS = (
    "Extra time and haste are for single rolls and group checks. Tasks and searches count time "
    "themselves, so leave it out and spend more time, or less."
)

_NUMBER = r"[0-9]{1,6}(?:\.[0-9]{1,3})?"
_WRITTEN = re.compile(
    rf"\bextra[ -]?time[ :(]*(?:[x×*] ?(?P<times>{_NUMBER})|(?P<times_first>{_NUMBER}) ?[x×])"
    rf"(?![\w.])\)?(?P<bonus> ?\+[0-9]{{1,2}}\s*(?=[,;]|$))?"
    rf"|\bhaste[ :(-]*(?P<percent>{_NUMBER}) ?%\)?(?P<penalty> ?-[0-9]{{1,2}}\s*(?=[,;]|$))?",
    re.IGNORECASE,
)
_WITHOUT_ITS_UNIT = re.compile(
    r"(?:^|[,;]) *(?:extra[ -]?time|haste)[ 0-9]*(?:[,;]|$)", re.IGNORECASE
)


class TimeSpent(NamedTuple):
    name: str
    modifier: int
    times_as_long: float


def extra_time(times: float) -> TimeSpent:
    """Twice as long is +1, and so on. A time between two steps earns the lower."""
    earned = [bonus for step, bonus in BONUS_FOR_TIMES_AS_LONG.items() if times >= step]
    if not earned:
        raise Refusal("Extra time starts at x2, for +1. Then come x4, x8, x15 and x30.")
    return TimeSpent(f"extra time ×{times:g}", max(earned), times)


def haste(percent: float) -> TimeSpent:
    """−1 for each 10% of the time saved."""
    if not 0 < percent <= MOST_HASTE or percent % 10:
        raise Refusal(f"Haste saves 10%, 20% and so on, up to {MOST_HASTE}%. Give one of those.")
    return TimeSpent(f"haste {percent:g}%", -int(percent) // 10, (100 - percent) / 100)


def names_time(text: str) -> bool:
    """Whether a modifier is left for this rule to work out, with no number of its own."""
    written = _WRITTEN.finditer(plain_dashes(text))
    return any(not (found["bonus"] or found["penalty"]) for found in written)


def take_time(text: str) -> tuple[TimeSpent | None, str]:
    """The "extra time x4" or "haste 50%" in a list of modifiers, and the rest of the list.

    A number that follows it, as in "haste 50% -3", stands in place of the rule's.
    """
    text = plain_dashes(text)
    if _WITHOUT_ITS_UNIT.search(text):
        raise Refusal("Say how much time, as in extra time x4 or haste 50%.")
    written = list(_WRITTEN.finditer(text))
    if not written:
        return None, text
    if len(written) > 1:
        raise Refusal("A roll takes extra time or haste, once. Give only one of them.")
    (found,) = written
    times = found["times"] or found["times_first"]
    spent = extra_time(float(times)) if times else haste(float(found["percent"]))
    if own := found["bonus"] or found["penalty"]:
        spent = spent._replace(modifier=int(own))
    return spent, f"{text[: found.start()]};{text[found.end() :]}"
