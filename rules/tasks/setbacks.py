"""What a critical failure costs."""

import math
from enum import StrEnum

from rules.dice import Dice
from rules.tasks.goals import goal_marks, with_total
from rules.tasks.task import MAX_POINTS, Mishap, SetbackPolicy, Status, Task, Visibility

SWAPPABLE = 10  # how many of the newest mild setbacks the GM can still swap


class Setback(StrEnum):
    TOOL = "tool"
    IMPOSSIBLE = "stop"
    TO_ZERO = "zero"
    TO_BREAKPOINT = "back"
    GROWS = "grow"
    WRONG = "wrong"
    DISTRACTION = "noise"
    OTHER = "other"


def policy(task: Task) -> SetbackPolicy:
    """A blind task never pauses, since a pause would give the roll away."""
    blind_ask = task.visibility is Visibility.BLIND and task.setbacks is SetbackPolicy.ASK
    return SetbackPolicy.MILD if blind_ask else task.setbacks


def strike(task: Task, worker: str, dice: Dice) -> tuple[Task, Mishap]:
    """A critical failure: wait for the GM, or pick a distraction or a larger total."""
    number = task.mishap_count + 1
    mishap = Mishap(number=number, worker=worker, blocks=policy(task) is SetbackPolicy.ASK)
    if not mishap.blocks and dice.below(2, "setback"):
        mishap = mishap.but(grew=growth(task))
    kept = [m for m in task.mishaps if m.blocks or m.number > number - SWAPPABLE]
    task = task.but(mishaps=(*kept, mishap), mishap_count=number)
    return with_total(task, task.points + mishap.grew), mishap


def growth(task: Task) -> int:
    return grown(task.points) - task.points


def grown(points: int) -> int:
    """A total after a setback has added a tenth to it."""
    return min(points + math.ceil(points / 10), MAX_POINTS)


def starting_point(task: Task) -> int:
    """Where lost progress falls to. A goal that has been found stays found."""
    found = [at for at, goal in zip(goal_marks(task), task.goals, strict=True) if goal.found]
    return min(max(found, default=0), task.progress)


def breakpoint_of(task: Task) -> int | None:
    """The last milestone that was passed."""
    start = starting_point(task)
    return max((m.at for m in task.milestones if start < m.at <= task.progress), default=None)


def apply(task: Task, mishap: Mishap, setback: Setback, false_text: str = "") -> Task:
    """Give a critical failure the GM's setback, in place of any mild one that it had.

    What the mild one added comes off the total, but never so far that the swap finishes the task.
    """
    points = max(task.points - mishap.still_added, 1)
    points = grown(points) if setback is Setback.GROWS else points
    task = task.but(mishaps=tuple(other for other in task.mishaps if other != mishap))
    task = _suffer(task, setback, false_text)
    return with_total(task, max(points, min(task.progress + 1, task.points)))


def _suffer(task: Task, setback: Setback, false_text: str) -> Task:
    match setback:
        case Setback.IMPOSSIBLE if task.visibility is Visibility.BLIND:
            return task.but(hopeless=True)
        case Setback.IMPOSSIBLE:
            return task.but(status=Status.IMPOSSIBLE, mishaps=())
        case Setback.TO_ZERO:
            return task.but(progress=starting_point(task))
        case Setback.TO_BREAKPOINT:
            return task.but(progress=breakpoint_of(task) or starting_point(task))
        case Setback.WRONG:
            return task.but(false_result=false_text)
    return task  # the rest change only the total, or are for the GM to narrate
