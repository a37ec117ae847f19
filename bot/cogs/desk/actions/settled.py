"""Notices that ask for a decision, and how to tell that it has been made some other way."""

from bot.core.inbox import waits_while
from bot.core.play import Play
from rules.calendar.reports import HeldUp, Shorthanded
from rules.knowledge.inquiries import AskedAgain, Inquiry
from rules.learning.events import StudyAsked
from rules.learning.lessons import StudyRequest
from rules.points.events import SpendingAwaited
from rules.points.spending import SpendRequest
from rules.tasks.reports import SetbackDue
from rules.tasks.task import Task


@waits_while(SetbackDue)
def _setback_is_open(play: Play, due: SetbackDue) -> bool:
    task = play.records.get(Task, due.task_key)
    return task is not None and any(each.number == due.mishap.number for each in task.mishaps)


@waits_while(StudyAsked)
def _study_is_open(play: Play, asked: StudyAsked) -> bool:
    return play.records.get(StudyRequest, asked.request.key) is not None


@waits_while(SpendingAwaited)
def _spending_is_open(play: Play, notice: SpendingAwaited) -> bool:
    return play.records.get(SpendRequest, notice.key) is not None


@waits_while(AskedAgain)
def _question_is_open(play: Play, asked: AskedAgain) -> bool:
    inquiry = play.records.get(Inquiry, asked.inquiry_key)
    return inquiry is not None and inquiry.waiting


@waits_while(HeldUp)
def _is_still_held_up(play: Play, held: HeldUp) -> bool:
    project = play.records.get(Task, held.task_key)
    return project is not None and project.is_waiting and not project.status.is_over


@waits_while(Shorthanded)
def _is_still_shorthanded(play: Play, short: Shorthanded) -> bool:
    project = play.records.get(Task, short.task_key)
    if project is None or project.status.is_over:
        return False
    return not project.leader if short.workers else not any(w.works for w in project.workers)
