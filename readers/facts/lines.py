"""The lines of a typed ladder, and the margin and fact of each."""

import re
from collections.abc import Container
from typing import NamedTuple

from readers.facts.margins import MAX_MARGIN, MarginMark, Style, closing_mark, masked, opening_mark
from readers.facts.run_ons import cut_line
from rules.errors import Refusal
from rules.knowledge.ladder import Fact
from rules.text.names import fold

_LIST_NUMBER = re.compile(r"^\s*[0-9]{1,2}[.)]\s+")
IN_QUOTES = re.compile(r'["“]([^"“”]*)["”]')


class FactLine(NamedTuple):
    """What should be one fact."""

    number: int
    text: str
    lone: bool = False  # all that was typed was on one line
    was_cut: bool = False
    cut_by_guess: bool = False

    def refusal(self, complaint: str) -> Refusal:
        shown = self.text[:40] + ("…" if self.text[40:] else "")
        return Refusal(f"Line {self.number} of the facts (“{shown}”) {complaint}")


def is_ladder(lines: list[str]) -> bool:
    if _lists_point_costs(lines):
        return False
    return any(map(_has_clear_margin, lines)) or (len(lines) > 1 and all(map(margin_of, lines)))


def _lists_point_costs(lines: list[str]) -> bool:
    """As a margin, the −10 of "a vampire with Bloodlust [-10]" would tell everyone the secret."""
    if any(mark and not mark.is_bare for mark in map(opening_mark, lines)):
        return False
    marks = [mark for mark in map(closing_mark, lines) if mark]
    if not marks or any(mark.in_words or "+" in mark.typed for mark in marks):
        return False
    costs = [mark.margin for mark in marks]
    are_fives = all(cost and cost % 5 == 0 for cost in costs)
    if are_fives and min(costs) < 0 < max(costs):
        raise Refusal(
            "Those brackets may hold margins or point costs. Put each margin first, as in "
            "-5: The fact, or put one whole answer in double quotes."
        )
    return max(costs) < 0 and (are_fives or len(lines) == 1)


def unquoted(text: str) -> str:
    quoted = IN_QUOTES.fullmatch(text.strip())
    return " ".join((quoted[1] if quoted else text).split())


def numbered_rows(text: str) -> list[tuple[int, str]]:
    return [(number, row) for number, row in enumerate(text.splitlines(), 1) if row.strip()]


def fact_lines(text: str, kept: Container[str]) -> list[FactLine]:
    typed = numbered_rows(text)
    lone = len(typed) == 1
    unnumbered = [(number, _LIST_NUMBER.sub("", row)) for number, row in typed]
    if all(_LIST_NUMBER.match(row) for _, row in typed) and all(
        _has_clear_margin(row.strip()) for _, row in unnumbered
    ):
        typed = unnumbered
    lines = []
    for number, row in typed:
        parts = [row] if row in kept else cut_line(row, lone=lone)
        was_cut = len(parts) > 1
        cut_by_guess = was_cut and not _are_parted_by_semicolons(row, parts)
        lines += [FactLine(number, part, lone, was_cut, cut_by_guess) for part in parts]
    # In a list where every line has a dash and a space, the dash is a bullet and not a minus.
    dashed = sum(line.text.startswith("- ") for line in lines) >= max(len(lines) - 1, 2)
    bullet = r"^[•*-]\s+" if dashed else r"^[•*]\s+|^-\s+(?![0-9])"
    return [line._replace(text=re.sub(bullet, "", line.text)) for line in lines]


def _are_parted_by_semicolons(row: str, parts: list[str]) -> bool:
    """A command's option holds no line breaks, so semicolons serve for them."""
    between = [piece for piece in masked(row).split(";") if piece.strip()]
    return len(between) == len(parts) and all(map(_has_clear_margin, parts))


def margin_of(line: str) -> tuple[MarginMark, str] | None:
    """A line's margin and its fact."""
    first, last = opening_mark(line), closing_mark(line)
    if last and (first is None or first.is_bare):
        return last, last.before.strip()
    return (first, first.after) if first else None


def _has_clear_margin(line: str) -> bool:
    """In "3 trolls live there" or "a sword (+1)" it is a margin only among other lines."""
    if (found := margin_of(line)) is None:
        return False
    mark, _ = found
    return not (mark.is_bare or (mark.style is Style.ROUND and mark.before))


def is_title(line: str, title: str) -> bool:
    heading = line.startswith("#") or line.endswith(":") or fold(line.strip("*_")) == fold(title)
    return heading and not _has_clear_margin(line)


def _is_out_of_style(mark: MarginMark, leading: MarginMark | None) -> bool:
    """Among lines such as "+5: text", one that reads "2 of them guard it" only carries on."""
    if leading is None:
        return False
    if mark.before:
        return True
    if mark.style is not Style.SPACE:
        return False
    carries_on = mark.after[:1].islower() and leading.after[:1].isupper()
    if leading.style is Style.SPACE:
        return carries_on and (mark.is_bare or mark.margin < leading.margin)
    return carries_on or mark.is_bare


def margin_and_text(line: FactLine, leading: MarginMark | None) -> tuple[MarginMark, str]:
    """`leading` is the first margin that starts a line, which shows how this GM writes them."""
    found = margin_of(line.text)
    if found is None or _is_out_of_style(found[0], leading):
        raise line.refusal("has no margin. Start it with one, such as -2: or +1:")
    return found


def fact_on(line: FactLine, mark: MarginMark, text: str) -> Fact:
    if not text:
        raise line.refusal("has a margin but no fact. Write the fact on the same line.")
    if abs(mark.margin) > MAX_MARGIN:
        raise line.refusal(f"needs a margin of {mark.margin}. Keep it within ±{MAX_MARGIN}.")
    return Fact(margin=mark.margin, text=unquoted(text))
