"""Changing the crew."""

from collections.abc import Iterable

from rules.dice import Dice
from rules.spans import HOUR, MINUTE, WORKING_DAY, working_time
from rules.tasks.progress import regenerate
from rules.tasks.task import Departure, Task

CONFERENCE = 30 * MINUTE
SHORT_SHIFT = 60  # rounds, for tasks counted in seconds


def shift_length(task: Task) -> int:
    """The rounds in a working day."""
    return max(WORKING_DAY // task.interval, 1) if task.interval >= MINUTE else SHORT_SHIFT


def needs_handover(task: Task) -> bool:
    """More than a third of the crew was replaced within a game hour. One person is no crew."""
    if not task.departures:
        return False
    gone = [d for d in task.departures if within_the_hour(task, d.at)]
    arrived = sum(within_the_hour(task, worker.joined_at) for worker in task.workers)
    passed_through = sum(within_the_hour(task, d.joined_at) for d in gone)
    crew = len(task.workers) - arrived + len(gone) - passed_through
    replaced = min(len(gone), arrived + passed_through) if arrived else 0
    return crew > 1 and 3 * replaced > crew


def confer(task: Task, dice: Dice) -> Task:
    """No work is done for half an hour, and the task regenerates in each idle round."""
    for _ in range(CONFERENCE // task.interval):
        if not task.status.is_over:
            task, _won_back = regenerate(task, dice)
    return _handed_over(task).but(elapsed=task.elapsed + CONFERENCE)


def lose_an_hour(task: Task, work_done: Iterable[tuple[int, int]]) -> Task:
    """Take back the last hour's progress. `work_done` is (elapsed, progress), newest first."""
    if (schedule := task.schedule) and schedule.last_round and schedule.counted == task.elapsed:
        work_done = [(task.elapsed, schedule.last_round)]  # the clock worked the last round
        task = task.but(schedule=schedule.but(last_round=0))
    lost = 0
    for elapsed, progress in work_done:
        if task.elapsed - elapsed >= HOUR:
            break
        lost += progress
    if task.interval > HOUR:
        lost = round(lost * HOUR / working_time(task.interval))
    return _handed_over(task).but(progress=max(task.progress - lost, min(task.progress, 0)))


def only_totals(departures: Iterable[Departure]) -> tuple[Departure, ...]:
    """What is kept of those who are long gone, so that a running total goes on if they return."""
    return tuple(
        gone if gone.at is None else gone.but(at=None) for gone in departures if gone.gross
    )


def _handed_over(task: Task) -> Task:
    settled = tuple(worker.but(joined_at=None) for worker in task.workers)
    return task.but(workers=settled, departures=only_totals(task.departures))


def within_the_hour(task: Task, moment: int | None) -> bool:
    return moment is not None and task.elapsed - moment < HOUR
