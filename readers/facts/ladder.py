"""Ladders of facts, and reading one as a GM types it."""

import re
from collections.abc import Container, Iterable
from typing import NamedTuple

from readers.facts.margins import MAX_MARGIN, MarginMark, Style, closing_mark, opening_mark
from readers.facts.run_ons import cut_line, doubtful_margin, is_modifier
from rules.checks import signed
from rules.errors import Refusal
from rules.knowledge.ladder import MAX_FACTS, MAX_LADDER, Fact
from rules.names import fold, plain_dashes

_LIST_NUMBER = re.compile(r"^\s*[0-9]{1,2}[.)]\s+")
_IN_QUOTES = re.compile(r'["“]([^"“”]*)["”]')


def ladder_text(facts: Iterable[Fact]) -> str:
    """A ladder as `read_ladder` reads it."""
    return "\n".join(f"{signed(fact.margin) if fact.margin else 0}: {fact.text}" for fact in facts)


class _Line(NamedTuple):
    """What should be one fact."""

    number: int
    text: str
    lone: bool  # all that was typed was on one line
    was_cut: bool

    def refusal(self, complaint: str) -> Refusal:
        shown = self.text[:40] + ("…" if self.text[40:] else "")
        return Refusal(f"Line {self.number} of the facts (“{shown}”) {complaint}")


def read_ladder(text: str, title: str = "", earlier: Iterable[Fact] = ()) -> tuple[Fact, ...]:
    """Read lines such as "-2: They fear fire". Text with no margins is one answer, at 0.

    A line that is still as `ladder_text` wrote it for an `earlier` fact is that fact.
    """
    if len(text) > 2 * MAX_LADDER:
        raise _too_long()
    facts = _facts(text.replace("**", "").replace("`", "").replace("\\n", "\n"), title, earlier)
    if len(facts) > MAX_FACTS or len(ladder_text(facts)) > MAX_LADDER:
        raise _too_long()
    return tuple(sorted(facts, key=lambda fact: fact.margin))


def _facts(text: str, title: str, earlier: Iterable[Fact]) -> list[Fact]:
    if quoted := _IN_QUOTES.fullmatch(text.strip()):
        text = quoted[1]
        if text.strip() and not _margin_of(re.sub(r"^[•*-]\s+", "", text)):
            return [Fact(margin=0, text=_unquoted(text))]
    kept = {ladder_text([fact]): fact for fact in earlier}
    lines = _lines(text, kept)
    if _is_ladder([line.text for line in lines]):
        if _is_title(lines[0].text, title):
            del lines[0]
        marks = [mark for line in lines if (mark := opening_mark(line.text))]
        leading = next((mark for mark in marks if not mark.is_bare), None)
        return [kept.get(line.text) or _fact(line, leading) for line in lines]
    for line in lines:
        _require_one_fact(line._replace(lone=True), line.text, opening_mark(line.text))
    return [Fact(margin=0, text=_unquoted(text))] if lines else []


def _too_long() -> Refusal:
    return Refusal(
        f"A topic can have {MAX_FACTS} facts and {MAX_LADDER:,} characters, margins "
        "included. Move some to a second topic."
    )


def _is_ladder(lines: list[str]) -> bool:
    """Lines with labels that are not margins are a ladder with mistakes, and not one answer."""
    if _lists_point_costs(lines):
        return False
    if any(map(_has_clear_margin, lines)):
        return True
    labelled = [line for line in lines if re.search(r":\s|[(\s][+-][0-9]", plain_dashes(line))]
    return len(labelled) > 1 or (len(lines) > 1 and all(map(_margin_of, lines)))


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


def _unquoted(text: str) -> str:
    quoted = _IN_QUOTES.fullmatch(text.strip())
    return " ".join((quoted[1] if quoted else text).split())


def _lines(text: str, kept: Container[str]) -> list[_Line]:
    typed = [(number, row) for number, row in enumerate(text.splitlines(), 1) if row.strip()]
    lone = len(typed) == 1
    unnumbered = [(number, _LIST_NUMBER.sub("", row)) for number, row in typed]
    if all(_LIST_NUMBER.match(row) for _, row in typed) and all(
        _has_clear_margin(row.strip()) for _, row in unnumbered
    ):
        typed = unnumbered
    lines = []
    for number, row in typed:
        parts = [row] if row in kept else cut_line(row, lone=lone)
        lines += [_Line(number, part, lone, len(parts) > 1) for part in parts]
    # In a list where every line has a dash and a space, the dash is a bullet and not a minus.
    dashed = sum(line.text.startswith("- ") for line in lines) >= max(len(lines) - 1, 2)
    bullet = r"^[•*-]\s+" if dashed else r"^[•*]\s+|^-\s+(?![0-9])"
    return [line._replace(text=re.sub(bullet, "", line.text)) for line in lines]


def _margin_of(line: str) -> tuple[MarginMark, str] | None:
    """A line's margin and its fact."""
    first, last = opening_mark(line), closing_mark(line)
    if last and (first is None or first.is_bare):
        return last, last.before.strip()
    return (first, first.after) if first else None


def _has_clear_margin(line: str) -> bool:
    """In "3 trolls live there" or "a sword (+1)" it is a margin only among other lines."""
    if (found := _margin_of(line)) is None:
        return False
    mark, _ = found
    return not (mark.is_bare or (mark.style is Style.ROUND and mark.before))


def _is_title(line: str, title: str) -> bool:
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
    return (mark.is_bare or is_modifier(mark)) and (carries_on or leading.style is not Style.SPACE)


def _fact(line: _Line, leading: MarginMark | None) -> Fact:
    """`leading` is the first margin that starts a line, which shows how this GM writes them."""
    found = _margin_of(line.text)
    if found is None or _is_out_of_style(found[0], leading):
        raise line.refusal("has no margin. Start it with one, such as -2: or +1:")
    mark, text = found
    if not text:
        raise line.refusal("has a margin but no fact. Write the fact on the same line.")
    if abs(mark.margin) > MAX_MARGIN:
        raise line.refusal(f"needs a margin of {mark.margin}. Keep it within ±{MAX_MARGIN}.")
    _require_one_fact(line, text, mark)
    return Fact(margin=mark.margin, text=_unquoted(text))


def _require_one_fact(line: _Line, text: str, mark: MarginMark | None) -> None:
    if doubt := doubtful_margin(text, mark, lone=line.lone, was_cut=line.was_cut):
        raise line.refusal(
            f"may hold a second fact, at “{doubt}”. If so, start a new line with its margin, "
            'such as “+3:”. If not, put the whole fact in double quotes, as in +1: "The fact."'
        )
