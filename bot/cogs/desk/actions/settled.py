"""Notices that ask for a decision, and how to tell that it has been made some other way.

This is worked out afresh each time, so a notice waits again if the decision is undone.
"""

from collections.abc import Callable
from typing import Any

from bot.core.play import Play
from rules.calendar.reports import HeldUp, Shorthanded
from rules.knowledge.inquiries import AskedAgain, Inquiry
from rules.learning.events import StudyAsked
from rules.learning.lessons import StudyRequest
from rules.model import Event
from rules.points.events import SpendingAwaited
from rules.points.spending import SpendRequest
from rules.tasks.reports import SetbackDue
from rules.tasks.task import Task


def is_settled(play: Play, notice: Event) -> bool:
    is_open = _STILL_OPEN.get(type(notice))
    return is_open is not None and not is_open(play, notice)


def can_be_settled(kind: type[Event]) -> bool:
    return kind in _STILL_OPEN


def _setback_is_open(play: Play, due: SetbackDue) -> bool:
    task = play.records.get(Task, due.task_key)
    return task is not None and any(each.number == due.mishap.number for each in task.mishaps)


def _study_is_open(play: Play, asked: StudyAsked) -> bool:
    return play.records.get(StudyRequest, asked.request.key) is not None


def _spending_is_open(play: Play, notice: SpendingAwaited) -> bool:
    return play.records.get(SpendRequest, notice.key) is not None


def _question_is_open(play: Play, asked: AskedAgain) -> bool:
    inquiry = play.records.get(Inquiry, asked.inquiry_key)
    return inquiry is not None and inquiry.waiting


def _is_still_held_up(play: Play, held: HeldUp) -> bool:
    project = play.records.get(Task, held.task_key)
    return project is not None and project.is_waiting and not project.status.is_over


def _is_still_shorthanded(play: Play, short: Shorthanded) -> bool:
    project = play.records.get(Task, short.task_key)
    if project is None or project.status.is_over:
        return False
    return not project.leader if short.workers else not any(w.works for w in project.workers)


_STILL_OPEN: dict[type[Event], Callable[[Play, Any], bool]] = {
    SetbackDue: _setback_is_open,
    AskedAgain: _question_is_open,
    HeldUp: _is_still_held_up,
    Shorthanded: _is_still_shorthanded,
    StudyAsked: _study_is_open,
    SpendingAwaited: _spending_is_open,
}
