"""An edited file has lost one name and gained another. Only the GM knows if that is a rename."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from heapq import nlargest
from typing import TypeVar

from bot.core.play import Play
from bot.core.questions import MAX_NEAR_OFFERED, ask
from rules.adventures.pieces import BasePiece, TopicPart
from rules.research.topics import Find
from rules.tasks.goals import GoalEntry
from rules.text.names import fold

Named = TypeVar("Named", bound=BasePiece | GoalEntry | TopicPart | Find)
NOT_RENAMED, NONE_RENAMED = "No, I took it out", "No, and nor was any other in that list"


def asked(
    play: Play,
    what: str,
    old: Sequence[Named],
    new: Sequence[Named],
    is_used: Callable[[Named], object],
) -> dict[str, str]:
    """The new name for each old one, folded. Only what has been used in play is asked about."""
    was, now = ({fold(each.name): each for each in entries} for entries in (old, new))
    renames = {
        key: now[key].name for key, each in was.items() if now.get(key, each).name != each.name
    }
    added = [each for key, each in now.items() if key not in was]
    gone = [each for key, each in was.items() if added and key not in now and is_used(each)]
    for each in gone:
        if not added:
            break
        choices = {f"Yes, to “{one.name}”": one for one in _likeliest(each, added)}
        picked = ask(
            play,
            f"“{each.name}”, {what}, is no longer in the file. Did you rename it?",
            [*choices, NOT_RENAMED, *([NONE_RENAMED] if each is not gone[-1] else [])],
        )
        if picked == NONE_RENAMED:
            break
        if picked in choices:
            renames[fold(each.name)] = choices[picked].name
            added.remove(choices[picked])
    return renames


def _likeliest(old: Named, added: Sequence[Named]) -> list[Named]:
    def likeness(new: Named) -> tuple[bool, float]:
        is_same = fold(old.name) in map(fold, getattr(new, "aliases", ()))
        is_same |= new.but(name=old.name) == old
        return is_same, SequenceMatcher(None, fold(old.name), fold(new.name)).ratio()

    return nlargest(MAX_NEAR_OFFERED, added, key=likeness)
