"""Released functions that the bot no longer calls. `rules/moved.py` leads their old names here."""

from collections.abc import Collection, Iterable

from readers.facts.ladder import propose_ladder
from readers.facts.margins import MarginMark
from readers.facts.run_ons import second_facts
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
    """With nobody to ask, a fact that has no margin of its own is refused."""
    reading = propose_ladder(text, title, earlier)
    if reading.no_margin:
        raise reading.no_margin
    return reading.ladder


def doubtful_margin(
    fact: str, opener: MarginMark | None, *, lone: bool, was_cut: bool
) -> str | None:
    found = second_facts(fact, opener, lone=lone, was_cut=was_cut)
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
