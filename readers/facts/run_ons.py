"""Where a line may hold several facts. What is found here is only proposed to the GM.

Discord turns the line breaks of a pasted option into spaces. Read as one fact, such a ladder would
give all its secrets at its first margin. Only marks are looked at, never the words of a fact.
"""

import re
from itertools import pairwise

from readers.facts.margins import (
    MAX_MARGIN,
    MarginMark,
    Style,
    closing_mark,
    marks_in,
    masked,
    opening_mark,
)
from rules.text.lists import blank_spoilers

_NEARBY = 30  # characters in which any margin fits
_SEPARATORS = tuple(",;.!?|/•")
_COLON = r"(?:(?<![0-9]):|:(?![0-9]))(?!//)"  # and not that of 10:30 or a link
# A grade that gives no margin: "Very rare:" as a clause of its own.
_BEFORE_A_LABEL = re.compile(rf"(?<=[.,;!?|/])\s+(?=[^\W\d][\w'’-]*(?: \w+){{0,2}}{_COLON})")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?…])\s+|(?<=[。！？])\s*|\s+[•*-]\s+")
_LATE_COLON = re.compile(rf"(?:[.,;!?|/(]|\s[A-Z-]).*{_COLON}")
_IN_A_RUN = re.compile(rf"(?i)[;•|]|\s/\s|{_COLON}|\bcrit(?:ical)?\b")


def cut_line(line: str, *, lone: bool) -> list[str]:
    """A line, cut at its margins. Only a `lone` line can have lost its line breaks."""
    parts = _cut_at_bullets(line.strip())
    return [fact for part in parts for fact in _cut_at_margins(part, lone and len(parts) == 1)]


def cut_at_labels(fact: str, *, and_sentences: bool) -> list[str]:
    """The parts of a fact that may be harder facts, though they give no margin."""
    gaps = [_BEFORE_A_LABEL, _BETWEEN_SENTENCES] if and_sentences else [_BEFORE_A_LABEL]
    starts = {found.end() for gap in gaps for found in gap.finditer(masked(fact))}
    return _pieces(fact, sorted(starts))


def may_be_several(fact: str, *, own_line: bool) -> bool:
    """Whether a fact has the marks of several, though they do not say where to cut it."""
    plain, marks = masked(fact).rstrip("; "), marks_in(fact)
    if own_line:
        is_label = (mark.in_words or (mark.explicit and _is_set_off(mark)) for mark in marks)
        return bool(_LATE_COLON.search(plain)) or any(is_label)
    return bool(_IN_A_RUN.search(plain)) or any(
        not mark.is_bare or _follows_separator(mark) or _could_open(mark, fact) for mark in marks
    )


def _cut_at_bullets(line: str) -> list[str]:
    plain = masked(line)
    if not (bullet := re.match(r"[•*-](?=\s)", plain)):
        return [line]
    # After a digit it is the dash of "0 - text".
    again = re.finditer(rf"(?<=[^0-9]\s){re.escape(bullet[0])}\s+", plain)
    starts = [
        start
        for start, end in (each.span() for each in again)
        if opening_mark(line[end : end + _NEARBY])
        or closing_mark(line[max(start - _NEARBY, 0) : start].strip())
    ]
    return _pieces(line, starts)


def _cut_at_margins(line: str, lone: bool) -> list[str]:
    marks = [mark for mark in marks_in(line) if mark.explicit or abs(mark.margin) <= MAX_MARGIN]
    opener = marks.pop(0) if marks and not marks[0].before.strip("•*-–— ") else None
    if opener is None and (last := closing_mark(line)):
        alike = [mark for mark in marks[:-1] if mark.style is last.style]
        ends = [m for m in alike if m.after[0] == ";" or (lone and _could_open(m, line))]
        rests = (blank_spoilers(mark.after).lstrip(",;.|/ ") for mark in ends)
        return _pieces(line, [len(line) - len(rest) for rest in rests])
    starts = []
    for mark in marks:
        if mark.after and opening_mark(mark.typed + " x") and _starts_a_fact(mark, opener, lone):
            starts.append(mark.start)
            opener = mark
    return _pieces(line, starts)


def _starts_a_fact(mark: MarginMark, above: MarginMark | None, lone: bool) -> bool:
    """A wrong cut at a lower margin would give away the end of a secret, so it needs more."""
    after_semicolon = mark.before.rstrip().endswith(";")
    if mark.explicit and mark.style is Style.COLON and not mark.in_words:
        return True
    if _is_set_off(mark) and (after_semicolon or (lone and mark.in_words)):
        is_prose = mark.typed.islower() and mark.margin == 0  # "It was a success: he won"
        return not is_prose or _follows_separator(mark) or bool(above and above.in_words)
    if above is None or not _could_open(mark, above.after):
        return False
    is_alike, is_parted = mark.style is above.style, lone and _follows_separator(mark)
    if mark.margin <= above.margin:
        return is_alike and is_parted and _is_set_off(mark)
    return after_semicolon or is_parted or (is_alike and (lone or mark.is_bracketed))


def _pieces(line: str, starts: list[int]) -> list[str]:
    cut = [line[start:end] for start, end in pairwise([0, *starts])]
    cut = [piece[: len(blank_spoilers(piece).rstrip(",;|/•*- \t"))] for piece in cut]
    return [piece for piece in (*cut, line[max(starts, default=0) :]) if piece]


def _is_set_off(mark: MarginMark) -> bool:
    """Whether more than a space or a full stop parts it from what follows."""
    return mark.style not in (Style.SPACE, Style.STOP)


def _follows_separator(mark: MarginMark) -> bool:
    return mark.before.rstrip().endswith(_SEPARATORS)


def _could_open(mark: MarginMark, fact: str) -> bool:
    """Whether what follows a mark starts as this GM's facts do, with a capital or without."""
    return bool(mark.after) and not (mark.after[0].islower() and fact[:1].isupper())
