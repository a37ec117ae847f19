"""Notices that ask for a decision, and how to tell that it has been made some other way.

This is worked out afresh each time, so a notice waits again if the decision is undone.
"""

from collections.abc import Callable
from typing import Any

from bot.actions.play import Play
from rules.knowledge.inquiries import AskedAgain, Inquiry
from rules.learning.events import StudyAsked
from rules.learning.lessons import StudyRequest
from rules.model import Event
from rules.tasks.reports import SetbackDue
from rules.tasks.task import Task


def is_settled(play: Play, notice: Event) -> bool:
    is_open = _STILL_OPEN.get(type(notice))
    return is_open is not None and not is_open(play, notice)


def _setback_is_open(play: Play, due: SetbackDue) -> bool:
    task = play.records.get(Task, due.task_key)
    return task is not None and any(each.number == due.mishap.number for each in task.mishaps)


def _study_is_open(play: Play, asked: StudyAsked) -> bool:
    return play.records.get(StudyRequest, asked.request.key) is not None


def _question_is_open(play: Play, asked: AskedAgain) -> bool:
    inquiry = play.records.get(Inquiry, asked.inquiry_key)
    return inquiry is not None and inquiry.waiting


_STILL_OPEN: dict[type[Event], Callable[[Play, Any], bool]] = {
    SetbackDue: _setback_is_open,
    AskedAgain: _question_is_open,
    StudyAsked: _study_is_open,
}
