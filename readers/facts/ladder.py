"""Ladders of facts, and reading one as a GM types it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from readers.facts.lines import (
    IN_QUOTES,
    FactLine,
    fact_lines,
    fact_on,
    is_ladder,
    is_title,
    margin_and_text,
    margin_of,
    numbered_rows,
    unquoted,
)
from readers.facts.margins import MAX_MARGIN, Style, opening_mark
from readers.facts.run_ons import cut_at_labels, may_be_several
from readers.guesses import Guess
from rules.checks import signed
from rules.errors import Refusal
from rules.knowledge.ladder import MAX_FACTS, MAX_LADDER, Fact
from rules.text.names import fold, plain_spaces

GUESSED_STEP = 2  # how much harder than the rest a fact is made, if its margin is a guess


def ladder_text(facts: Iterable[Fact]) -> str:
    """A ladder as `propose_ladder` reads it."""
    return "\n".join(f"{signed(fact.margin) if fact.margin else 0}: {fact.text}" for fact in facts)


@dataclass
class LadderReading:
    """What typed text seems to say, and what had to be guessed to read it so."""

    facts: list[Fact] = field(default_factory=list)
    title: str = ""  # a first line that was left out
    doubt: str = ""

    @property
    def ladder(self) -> tuple[Fact, ...]:
        return _checked(self.facts)

    @property
    def guess(self) -> Guess | None:
        return Guess(ladder_text(self.ladder), self.doubt) if self.doubt else None

    def guessed(self, doubt: str) -> None:
        self.doubt = self.doubt or doubt


def propose_ladder(
    text: str, title: str = "", earlier: Iterable[Fact] = (), *, in_option: bool = False
) -> LadderReading:
    """Read lines such as "-2: They fear fire". One line with no margin is an answer, at 0.

    A line that is still as `ladder_text` wrote it for an `earlier` fact is that fact.
    Text `in_option` may have lost its line breaks without a trace.
    """
    if len(text) > 2 * MAX_LADDER:
        raise _too_long()
    text = plain_spaces(text).replace("**", "").replace("`", "").replace("\\n", "\n")
    if quoted := IN_QUOTES.fullmatch(text.strip()):
        text = quoted[1]
        if text.strip() and not margin_of(re.sub(r"^[•*-]\s+", "", text)):
            return LadderReading([Fact(margin=0, text=unquoted(text))])
    reading = LadderReading()
    kept = {ladder_text([fact]): fact for fact in earlier}
    lines = fact_lines(text, kept)
    has_margins = is_ladder([line.text for line in lines])
    if (has_margins or lines[1:]) and is_title(lines[0].text, title):
        heading = lines.pop(0).text
        reading.title = "" if fold(heading.strip("#*_: ")) == fold(title) else heading
    if has_margins:
        _add_ladder(reading, lines, kept)
    else:
        rows = dict(numbered_rows(text))  # with no margins, there was nowhere to cut
        whole = {
            line.number: line._replace(text=rows[line.number].strip()) if line.was_cut else line
            for line in lines
        }
        _add_lines_without_margins(reading, list(whole.values()))
        if in_option and " " in text.strip():
            reading.guessed("Any success tells all of this. If it is several facts, part them.")
    return reading


def title_left_out(text: str, name: str) -> str:
    """The heading of a ladder that has been read, unless it only repeats the topic's name."""
    try:
        return propose_ladder(text, name).title
    except Refusal:  # lines kept from an earlier ladder need not read afresh
        return ""


def read_confirmed(text: str, proposed: Iterable[Fact] = ()) -> tuple[Fact, ...]:
    """Read a ladder that its writer has checked: each line is one fact, whatever it holds."""
    kept = {ladder_text([fact]): fact for fact in proposed}
    lines = [FactLine(number, row.strip()) for number, row in numbered_rows(plain_spaces(text))]
    if len(lines) == 1 and not opening_mark(lines[0].text):
        return _checked([Fact(margin=0, text=unquoted(text))])
    return _checked(
        [kept.get(line.text) or fact_on(line, *margin_and_text(line, None)) for line in lines]
    )


def is_too_long(facts: list[Fact]) -> bool:
    return len(facts) > MAX_FACTS or len(ladder_text(facts)) > MAX_LADDER


def _checked(facts: list[Fact]) -> tuple[Fact, ...]:
    if is_too_long(facts):
        raise _too_long()
    return tuple(sorted(facts, key=lambda fact: fact.margin))


def _add_ladder(reading: LadderReading, lines: list[FactLine], kept: Mapping[str, Fact]) -> None:
    marks = [mark for line in lines if (mark := opening_mark(line.text))]
    leading = next((mark for mark in marks if not mark.is_bare), None)
    if cut := next((line for line in lines if line.cut_by_guess), None):
        reading.guessed(f"I cut line {cut.number} into several facts. Check where each ends.")
    if marks and not any(mark.is_sure for mark in marks):
        reading.guessed("I took the number that starts each line for its margin.")
    hardest = max((found[0].margin for line in lines if (found := margin_of(line.text))), default=0)
    for line in lines:
        if line.text in kept:
            reading.facts.append(kept[line.text])
            continue
        mark, text = margin_and_text(line, leading)
        fact_on(line, mark, text)  # refuses an empty fact or a margin out of range
        _add_apart(reading, line, mark.margin, text, hardest)
        if leading and mark.style is Style.SPACE is not leading.style:
            reading.guessed(f"I took “{mark.typed}” on line {line.number} for a margin.")


def _add_lines_without_margins(reading: LadderReading, lines: list[FactLine]) -> None:
    """Several lines get harder as they go, since the last is the likeliest to be the secret."""
    if lines[1:]:
        reading.guessed(
            "These lines had no margins, so I made each harder than the last. Change or join them."
        )
    for line in lines:
        margin = _harder_than(reading.facts) if reading.facts else 0
        _add_apart(reading, line, margin, line.text, and_sentences=not lines[1:])


def _add_apart(
    reading: LadderReading,
    line: FactLine,
    margin: int,
    text: str,
    hardest: int = 0,
    *,
    and_sentences: bool = False,
) -> None:
    """Add a line's fact. What may be a further fact inside it is made harder, and never easier."""
    first, *further = cut_at_labels(text, and_sentences=and_sentences)
    reading.facts.append(Fact(margin=margin, text=unquoted(first)))
    for part in further:
        reading.guessed(f"“{part[:25]}” may start a harder fact. Check the lines and margins.")
        reading.facts.append(Fact(margin=_harder_than(reading.facts, hardest), text=unquoted(part)))
    if may_be_several(text, own_line=not (line.lone or line.was_cut)):
        reading.guessed(f"I took line {line.number} for one fact. If it is several, part them.")


def _harder_than(facts: list[Fact], hardest: int = 0) -> int:
    return min(max([0, hardest, *(fact.margin for fact in facts)]) + GUESSED_STEP, MAX_MARGIN)


def _too_long() -> Refusal:
    return Refusal(
        f"A topic can have {MAX_FACTS} facts and {MAX_LADDER:,} characters, margins "
        "included. Move some to a second topic."
    )
