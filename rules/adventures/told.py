"""Every text of a piece that players could be told."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.adventures.items import ITEM_KINDS, read_item
from rules.adventures.pieces import (
    EventPiece,
    LorePiece,
    Piece,
    ScenePiece,
    SourcePiece,
    StoresPiece,
    TaskPiece,
    TopicPart,
)
from rules.checks import signed
from rules.stores.records import COMMON
from rules.text.asides import tellable


class ToldText(NamedTuple):
    when: str  # such as "At 50%"
    text: str


Rewording = Callable[[str, str], str]  # is given when a text is told, and the text


def told_in(piece: Piece) -> list[ToldText]:
    found = []

    def note(when: str, text: str) -> str:
        found.append(ToldText(when, text))
        return text

    reworded(piece, lambda when, text: note(when, tellable(text)))
    if isinstance(piece, StoresPiece):
        note("In the store", ", ".join(each.goods for each in piece.lines if each.store == COMMON))
    for passage in piece.buttons.values() if isinstance(piece, ScenePiece) else ():
        if passage.kind == "quotation":
            note("Read aloud", passage.text)
        elif (kind := ITEM_KINDS[passage.kind]).told is not None:
            item = read_item(passage.kind, passage.text)
            words = filter(None, (item.value, *map(item.options.get, kind.told)))
            note(kind.verb, "" if item.is_secret else ", ".join(words))
    return [each for each in found if each.text]


def may_hold_a_note(quotation: str) -> bool:
    """By a label or a bracket. Only the GM can tell their own aside from a speaker's name."""
    return bool(re.search(r":(?![0-9])|[(\[：（]", quotation))


def reworded(piece: Piece, reword: Rewording) -> Piece:
    """A fact or a milestone that is left with no words goes."""
    if isinstance(piece, TaskPiece):
        milestones = [m.but(text=reword(f"At {m.place}", m.text)) for m in piece.milestones]
        goals = [
            goal.but(name=reword("A goal", goal.name) or "…", text=reword("Then", goal.text))
            for goal in piece.goals
        ]
        return piece.but(
            milestones=tuple(each for each in milestones if each.text),
            goals=tuple(goals),
            ending=reword("At the end", piece.ending or "") or None,
        )
    if isinstance(piece, EventPiece):
        return piece.but(text=reword("When it comes", piece.text or "") or None)
    if isinstance(piece, LorePiece):
        facts = (f.but(text=reword(f"At {signed(f.margin)}", f.text)) for f in piece.facts)
        return piece.but(facts=tuple(fact for fact in facts if fact.text))
    if isinstance(piece, SourcePiece):
        return piece.but(topics=tuple(_topic(topic, reword) for topic in piece.topics))
    return piece


def _topic(topic: TopicPart, reword: Rewording) -> TopicPart:
    about = f"On {topic.name}"
    answer = reword(about, topic.answer)
    series = (
        find.but(name=reword(about, find.name) or "…", answer=reword("Then", find.answer))
        for find in topic.series
    )
    return topic.but(answer=answer, series=tuple(series))
