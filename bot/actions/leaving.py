"""What becomes of a deleted character's tasks, research and knowledge.

A character's key comes from their name, so whatever is left passes to the next of that name.
"""

from collections.abc import Collection

from bot.actions.play import Play
from rules.knowledge.inquiries import Inquiry as Question
from rules.knowledge.recall import Recall
from rules.model import Record
from rules.research.requests import Discovery, KnownSearch, Request
from rules.research.searches import Reader, Search
from rules.tasks import team
from rules.tasks.task import OVER_SHELF, Task


def forget_characters(play: Play, keys: Collection[str]) -> None:
    _leave_tasks(play, keys)
    _forget_findings(play, keys)


def _leave_tasks(play: Play, keys: Collection[str]) -> None:
    for task in play.records.all(Task, except_shelf=OVER_SHELF):
        if (without := team.leave(task, *keys)).workers != task.workers:
            play.records.save(without)
            play.card(without)


def _forget_findings(play: Play, keys: Collection[str]) -> None:
    """Their notes and questions go. A player's dice stay, or deleting would be a reroll."""
    records = play.records
    requests = [each for each in records.all(Request) if each.character in keys]
    questions = [each for each in records.all(Question) if each.character in keys]
    waiting: list[Record] = [each for each in requests if each.is_waiting and not each.by_gm]
    for card in [*waiting, *(each for each in questions if each.waiting)]:
        play.card(card)
    records.delete(
        *requests,
        *questions,
        *(each for each in records.all(KnownSearch) if each.character in keys),
        *(each for each in records.all(Discovery) if each.character in keys),
    )
    searches = [each for each in records.all(Search) if each.character in keys]
    if play.is_gm:
        records.delete(
            *searches,
            *(each for each in records.all(Reader) if each.character in keys),
            *(each for each in records.all(Recall) if each.character in keys),
        )
        return
    records.delete(*(search for search in searches if not search.attempt))
    records.save(*(search.but(found=(), exhausted=False) for search in searches if search.attempt))
