"""Finding a character's name among the lines above their stats."""

import re
from collections.abc import Sequence

from readers.sheets.entries import entries, masked
from readers.sheets.headings import depth_of, heading_on
from readers.sheets.stat_names import is_stat, is_trait

_QUOTES = "\"'“‘«"
_TOTAL = re.compile(
    r"(?i)(?:[\[(]-?\d{1,5}(?: ?(?:points?|pontos|pts|cp)\.?)?[\])]|\d{1,5} (?:points|pontos|pts))$"
)


def is_title(line: str) -> bool:
    """Whether a line could name a character. "Guard 2" could, and "Stealth 12" could not."""
    if is_motto(line):
        return False
    line = without_points(without_motto(line))
    first = next(entries(line.lstrip(_QUOTES)), None)
    if not first or not first.title or heading_on(line) or len(line.split()) > 8:
        return False
    if first.level is None:
        return not is_trait(line) and not re.search(r"[;:]|,.*\d", masked(line))
    small = first.level < 6 and first.text == line and not re.search(r"-\d", line)
    return small and not is_stat(first.title) and not is_trait(first.title)


def is_motto(line: str) -> bool:
    """A quotation, or the line that says whose it is. “Spider” is only a nickname."""
    quoted = re.fullmatch(rf"[{_QUOTES}]([^\"“”«»]+)(?:[\"'”’»]\.?(?: ?-.*)?)?", line)
    if quoted and not re.match(r"['‘]\w+['’] \w", line):
        return len(quoted[1].split()) > 2 or quoted[1].rstrip("'’").endswith(tuple(".!?,"))
    return bool(re.match(r"-- ?[^\W\d]", line))


def without_motto(line: str) -> str:
    name, *rest = re.split(rf"(?: --?|[,:]) (?=[{_QUOTES}])", line, maxsplit=1)
    return name if rest and is_motto(rest[0]) else line


def without_points(line: str) -> str:
    return _TOTAL.sub("", line).strip(" :,-=*#")


def title_above(lines: Sequence[str], after: int, *, or_gap: bool) -> int | None:
    """Where the next character starts, somewhere below line `after`.

    That is the chief heading, or a name that opens a paragraph, or one just above the stats.
    """
    nearest = range(len(lines) - 1, max(after, len(lines) - 60), -1)
    titles = [at for at in nearest if is_title(lines[at]) and not lines[at].endswith(".")]
    if headings := [at for at in titles if depth_of(lines[at])]:
        return min(headings, key=lambda at: depth_of(lines[at]))
    for at in titles:
        if not lines[at - 1]:
            return at
    if titles and titles[0] >= len(lines) - 2:
        return titles[0]
    return len(lines) if or_gap and not lines[-1] else None
