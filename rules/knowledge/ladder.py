"""Ladders of facts: the better the roll, the more of them it reaches."""

from collections.abc import Iterable

from rules.marks import Writing
from rules.model import Frozen
from rules.text.asides import tellable

MAX_FACTS = 50
MAX_LADDER = 4000  # what a form's box can hold, so that a ladder can always be edited


class Fact(Frozen):
    margin: int  # what a roll needs; negative for common knowledge
    text: Writing


def facts_reached(facts: Iterable[Fact], margin: int) -> tuple[str, ...]:
    """One roll gives every fact at or below its margin, even on a failure."""
    return tuple(filter(None, (tellable(fact.text) for fact in facts if fact.margin <= margin)))
