"""Where a line may hold several facts. What is found here is only proposed to the GM.

Discord turns the line breaks of a pasted option into spaces. Read as one fact, such a ladder would
give all its secrets at its first margin.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from readers.facts.margins import (
    MAX_MARGIN,
    MarginMark,
    Style,
    closing_mark,
    marks_in,
    masked,
    opening_mark,
)

_NEARBY = 30  # characters in which any margin fits
_SEPARATORS = tuple(",;.!?|/•")
_BULLET = re.compile(r"[•*-](?=\s)")
_BEFORE_A_MODIFIER = re.compile(
    r"\b(?:at|of|is|are|by|to|with|ha(?:s|ve)|(?:get|give|take|add|grant|roll)s?)\s+$"
)
_TRAIT = re.compile(r"\b(?:an?|[A-Z]{2}|Will|Per)\s+$")
_AFTER_A_MODIFIER = re.compile(r"(?:to|on|for|vs|per|against|bonus|penalty|damage|[A-Z]{2})\b")
_COLON = r"(?:(?<![0-9]):|:(?![0-9]))(?!//)"  # and not that of 10:30 or a link
_WORD = r"[^\W\d][\w'’-]*"
# A grade that gives no margin: "Very rare:" as a clause of its own, or a critical.
_OTHER_LABEL = re.compile(
    rf"(?:(?<=[.;!?|/] ){_WORD}(?: \w+){{0,2}}|(?<=, ){_WORD}){_COLON}"
    r"|(?i:\bcrit(?:ical)?(?: success| fail(?:ure)?)?\s*(?:[:=)\]]|-\s)|(?<=;)\s*crit\b"
    r"|\b(?:on|with) a crit(?:ical)?(?: success)?,|(?<=[.;] )(?:on|with) a crit"
    r"|\b(?:success|fail(?:ure)?) by \w+\s*[:=])"
)
_LABEL_IN_A_RUN = re.compile(
    rf"(?<=;)\s*{_WORD}[\w ]{{0,20}}{_COLON}|(?<=\s)[A-Z]\w*(?: [a-z]+)?{_COLON}"
)
_LATE_COLON = re.compile(rf"(?:[.,;!?|/(]|\s[A-Z-]).*{_COLON}")
_GOES_ON = re.compile(r",? ?(?:and|or|but|with|in|on|to|is|are)\b")
_BY_SO_MUCH = re.compile(
    r"(?i)(?:on an? )?(?:(?:success|succeed|make it|fail(?:ure)?) by|mo[sf]) ?[+-]?[0-9]"
)


def cut_line(line: str, *, lone: bool) -> list[str]:
    """The facts of a line. Only a `lone` line can have lost its line breaks."""
    parts = _cut_at_bullets(line.strip())
    return [fact for part in parts for fact in _cut_at_margins(part, lone and len(parts) == 1)]


def _cut_at_bullets(line: str) -> list[str]:
    plain = masked(line)
    if not (bullet := _BULLET.match(plain)):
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
    marks = marks_in(line)
    opener = marks[0] if marks and not marks[0].before.strip("•*-–— ") else None
    if opener is None and (last := closing_mark(line)):
        return _cut_after_margins(line, marks, last)
    taken = [opener] if opener else []
    # Where semicolons part the facts, the 12 of "Room 12: the library" is no margin.
    has_semicolons = any(m.before.rstrip().endswith(";") and not m.is_bare for m in marks)
    for mark in marks[len(taken) :]:
        if _starts_a_fact(mark, taken, marks, lone and (mark.explicit or not has_semicolons)):
            taken.append(mark)
    return _pieces(line, [mark.start for mark in taken if mark is not opener])


def _cut_after_margins(line: str, marks: list[MarginMark], last: MarginMark) -> list[str]:
    alike = [mark for mark in marks if mark.style is last.style]
    is_sure = last.style is Style.SQUARE or any(mark.explicit for mark in alike)
    ends = [
        len(line) - len(mark.after.lstrip(",;.|/ "))
        for mark in alike[:-1]
        if mark.after.startswith(";") or (is_sure and not _GOES_ON.match(mark.after))
    ]
    return _pieces(line, ends)


def _pieces(line: str, starts: list[int]) -> list[str]:
    cut = [line[start:end].rstrip(",;|/• \t") for start, end in pairwise([0, *starts])]
    return [piece for piece in (*cut, line[max(starts, default=0) :]) if piece]


def _starts_a_fact(
    mark: MarginMark, taken: list[MarginMark], marks: list[MarginMark], lone: bool
) -> bool:
    if not opening_mark(mark.typed + " x") or not mark.after or is_modifier(mark):
        return False
    if mark.before.rstrip().endswith(";"):
        return not mark.is_bare or _continues_a_count(mark, taken)
    if not lone or abs(mark.margin) > MAX_MARGIN or not _is_in_order(mark, taken, marks):
        return False
    if mark.in_words:  # "It was a success: he won" is prose
        is_label = mark.typed[0].isupper() or any(map(str.isdigit, mark.typed))
        return is_label or _follows_separator(mark) or any(each.in_words for each in taken)
    if mark.style is Style.COLON and mark.explicit:
        return True
    if not taken or mark.style is not taken[-1].style:
        return False
    if mark.is_bare:
        return len(taken) > 1 and mark.after[0].isupper()
    return mark.style is not Style.DASH or not mark.after[0].isdigit()


def _continues_a_count(mark: MarginMark, taken: list[MarginMark]) -> bool:
    """Whether the 3 of "; 3 text" is a margin, as it would be on a line of its own."""
    if not taken or abs(mark.margin) > MAX_MARGIN or not _could_open(mark, taken[-1].after):
        return False
    if taken[-1].style is Style.SPACE:
        return taken[0].explicit or mark.after[0].isupper()
    return len(taken) > 1 and mark.after[0].isupper()


def _is_in_order(mark: MarginMark, taken: list[MarginMark], marks: list[MarginMark]) -> bool:
    """A wrong cut at a lower margin would give away the end of a secret, so it needs more."""
    if not taken or mark.margin >= taken[-1].margin or _follows_separator(mark):
        return True
    margins = [each.margin for each in marks if each.style is mark.style]
    return len(margins) > 2 and margins == sorted(margins, reverse=True)


def _follows_separator(mark: MarginMark) -> bool:
    return mark.before.rstrip().endswith(_SEPARATORS)


def _could_open(mark: MarginMark, fact: str) -> bool:
    """Whether what follows a mark starts as this GM's facts do, with a capital or without."""
    return bool(mark.after) and not (mark.after[0].islower() and fact[:1].isupper())


def is_modifier(mark: MarginMark) -> bool:
    """Such as "gives +2", "HT -2" or "-4 to hit"."""
    if mark.in_words or not mark.explicit or mark.style not in (Style.SPACE, Style.STOP):
        return False
    lead = mark.before[-12:]
    is_led_up_to = _BEFORE_A_MODIFIER.search(lead) and not mark.after[:1].isupper()
    return bool(is_led_up_to or _TRAIT.search(lead) or _AFTER_A_MODIFIER.match(mark.after))


class SecondFact(NamedTuple):
    """Words inside a fact that may start another."""

    start: int
    typed: str
    margin: int | None = None


def second_facts(
    fact: str, opener: MarginMark | None, *, lone: bool, was_cut: bool
) -> list[SecondFact]:
    plain = masked(fact)
    labels = [
        *_OTHER_LABEL.finditer(plain),
        *(_LABEL_IN_A_RUN.finditer(plain) if lone or was_cut else ()),
    ]
    marks = [mark for mark in marks_in(fact) if abs(mark.margin) <= MAX_MARGIN or mark.explicit]
    is_square = opener is not None and opener.style is Style.SQUARE
    doubts = [m for m in marks if _is_label(m, fact) or (is_square and m.style is Style.SQUARE)]
    if lone or was_cut:  # on a line of its own, a fact is what the GM made it
        doubts += [mark for mark in marks if _is_doubtful(mark, fact, opener, was_cut)]
        loose = [m for m in marks if m.explicit and m.style is Style.SPACE and not m.in_words]
        doubts += [mark for mark in loose if not is_modifier(mark)][1:]
    found = {each.start(): SecondFact(each.start(), fact[slice(*each.span())]) for each in labels}
    found |= {mark.start: SecondFact(mark.start, mark.typed, mark.margin) for mark in doubts}
    return [found[start] for start in sorted(found)]


def may_be_a_list(fact: str, *, own_line: bool) -> bool:
    """Whether a fact has the punctuation of several, though nothing says where to cut it."""
    plain = masked(fact).rstrip("; ")
    return bool(_LATE_COLON.search(plain) or (not own_line and re.search("[;•]", plain)))


def _is_label(mark: MarginMark, fact: str) -> bool:
    """Whether no sentence would have it, as with "+3:" or "Success by 3"."""
    if not mark.in_words:
        return mark.explicit and mark.style is Style.COLON
    stands_out = _follows_separator(mark) or mark.typed[0].isupper() or not fact[0].isupper()
    is_set_off = mark.style not in (Style.SPACE, Style.STOP)
    return (is_set_off and (stands_out or mark.is_bracketed)) or bool(_BY_SO_MUCH.match(mark.typed))


def _is_doubtful(mark: MarginMark, fact: str, opener: MarginMark | None, was_cut: bool) -> bool:
    spaced = opener is not None and opener.style is Style.SPACE
    is_alike = opener is not None and opener.style is mark.style
    is_harder = mark.margin > (opener.margin if opener else 0)
    separated, could_open = _follows_separator(mark), _could_open(mark, fact)
    if mark.in_words:
        return False
    if is_modifier(mark):
        return separated and (spaced or was_cut)
    if mark.style is Style.COLON or (opener is None and mark.before.rstrip().endswith(":")):
        return not mark.is_bare
    if mark.is_bracketed and mark.after[:1] in ",;.":
        has_clauses = bool(re.search(r";|[.!?]\s", fact))
        could_end = is_harder or bool(opener and opener.before)
        return is_alike or (has_clauses and could_end and mark.margin % 5 != 0)
    if mark.explicit:
        return separated or could_open or spaced
    if not mark.is_bare:
        return could_open and (separated or is_alike)
    after_a_stop = mark.before.rstrip().endswith((";", "."))
    if after_a_stop and (was_cut or mark.after[:1].isupper()):
        return True
    return is_harder and could_open and spaced
