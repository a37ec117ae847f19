"""Released functions that the bot no longer calls. Their old names lead here."""

import re
from collections.abc import Collection, Iterable

from readers.facts.ladder import LadderReading, propose_ladder
from readers.facts.lines import IN_QUOTES, fact_lines, is_ladder, unquoted
from readers.facts.margins import MarginMark
from readers.facts.run_ons import SecondFact, second_facts
from readers.plans import read_activities
from readers.sources.blocks import SourceBlock, propose_block, with_confirmed
from readers.sources.guesses import with_doubts
from readers.sources.labels import TOPIC_LISTS
from readers.sources.run_ons import require_one_entry
from readers.sources.statements import Doubt, Statement, title_and_statements
from readers.ways import is_written_as_a_name, read_mixed_study
from rules.errors import Refusal
from rules.knowledge.ladder import Fact
from rules.learning.plans import Line, Way
from rules.text.names import plain_dashes

_LABELLED = re.compile(r":\s|[(\s][+-][0-9]")
_GRADE = re.compile(
    r"\b(?:crit|(?:success|fail(?:ure)?) by|(?:fail(?:s|ed|ure)?|(?:un)?common(?: knowledge)?|rare"
    r"|obscure|secret|easy|average|hard|expert|gm(?: only)?|(?:dc|tier|level) ?[0-9]+):)",
    re.IGNORECASE,
)


def read_plan(text: str, titles: Collection[str] = ()) -> tuple[Line, ...]:
    activities = read_activities(text, titles).activities
    return tuple(each.line.but(way=_on_trust(each.line.way, each.in_doubt)) for each in activities)


def read_ways(text: str | None) -> list[Way]:
    return [_on_trust(*typed) for typed in read_mixed_study(text)]


def _on_trust(way: Way, in_doubt: bool) -> Way:
    """With nobody to ask, a phrase such as "my tools" is refused."""
    name = way.teacher or ""
    if in_doubt and " " in name and not is_written_as_a_name(name):
        raise Refusal(
            f"“{name}” may be more than a teacher's name. If not, write “taught by {name}”."
        )
    return way


def read_ladder(text: str, title: str = "", earlier: Iterable[Fact] = ()) -> tuple[Fact, ...]:
    """Text with no margins is one answer. What plainly holds a second fact is refused."""
    plain = text.replace("**", "").replace("`", "").replace("\\n", "\n")
    lines = fact_lines(plain, ())
    is_quoted = IN_QUOTES.fullmatch(plain.strip())
    labelled = [line for line in lines if _LABELLED.search(plain_dashes(line.text))]
    is_prose = not (is_quoted or labelled[1:] or is_ladder([line.text for line in lines]))
    if lines[1:] and is_prose:
        for line in lines:
            if refusal := propose_ladder(line.text, find_seconds=_graded_facts).no_margin:
                raise refusal
        return LadderReading([Fact(margin=0, text=unquoted(plain))]).ladder
    reading = propose_ladder(text, title, earlier, _graded_facts)
    if reading.no_margin:
        raise reading.no_margin
    return reading.ladder


def _graded_facts(
    fact: str, opener: MarginMark | None, *, lone: bool, was_cut: bool
) -> list[SecondFact]:
    """With nobody to ask, a label such as "It reads:" is prose unless it is one of 0.1.0's."""
    return [
        second
        for second in second_facts(fact, opener, lone=lone, was_cut=was_cut)
        if second.margin is not None
        or _GRADE.search(second.typed)
        or (was_cut and fact[: second.start].rstrip().endswith(";"))
    ]


def doubtful_margin(
    fact: str, opener: MarginMark | None, *, lone: bool, was_cut: bool
) -> str | None:
    found = _graded_facts(fact, opener, lone=lone, was_cut=was_cut)
    return found[0].typed.strip() if found else None


def read_block(text: str) -> SourceBlock:
    """With nobody to ask, an entry that may be two entries, or a label, is refused."""
    block, guess, _ = propose_block(text)
    if guess is None:
        return block
    for statement in map(with_doubts, statements_in(text)):
        for item in statement.items if statement.label in TOPIC_LISTS else ():
            if item.doubt is Doubt.LABEL:
                raise Refusal(f"Line {item.line} may be a label. Start a topic's with a dash.")
            require_one_entry(item.text, own_line=item.own_line)
    return with_confirmed(block, guess.lines)


def statements_in(text: str) -> list[Statement]:
    return title_and_statements(text)[1]
