"""What a critical failure costs."""

import math
from enum import StrEnum

from rules.dice import Dice
from rules.tasks.goals import goal_marks, with_total
from rules.tasks.tables import RoundTable
from rules.tasks.task import MAX_POINTS, Mishap, SetbackPolicy, Status, Task, Visibility
from rules.tasks.workforce import Labourer

SWAPPABLE = 10  # how many of the newest mild setbacks the GM can still swap
GROWS_ONE_IN = 2  # of mild setbacks; the rest are distractions
ROUNDS_LOST = 5  # of one worker's mean progress, to a mild setback


class Setback(StrEnum):
    TOOL = "tool"
    IMPOSSIBLE = "stop"
    TO_ZERO = "zero"
    TO_BREAKPOINT = "back"
    GROWS = "grow"
    WRONG = "wrong"
    DISTRACTION = "noise"
    OTHER = "other"
    MILD = "mild"  # left to the bot, as all will be from now on


def policy(task: Task) -> SetbackPolicy:
    """A blind task never pauses, since a pause would give the roll away."""
    blind_ask = task.visibility is Visibility.BLIND and task.setbacks is SetbackPolicy.ASK
    return SetbackPolicy.MILD if blind_ask else task.setbacks


def mild_cost(table: RoundTable, set_total: int) -> int:
    """What a mild setback adds: a little of one worker's time, and at most a tenth of the total."""
    return min(math.floor(round(ROUNDS_LOST * table.mean(), 6)), set_total // 10)


def strike(task: Task, labourer: Labourer, dice: Dice) -> tuple[Task, Mishap]:
    """A critical failure: wait for the GM, or pick a distraction or a larger total."""
    number, cost = task.mishap_count + 1, mild_cost(labourer.table, task.set_total)
    mishap = Mishap(number=number, worker=labourer.worker.name, blocks=True, mild_cost=cost)
    if policy(task) is SetbackPolicy.MILD:
        task, mishap = _picked(task, mishap, dice)
    kept = [m for m in task.mishaps if m.blocks or m.number > number - SWAPPABLE]
    return task.but(mishaps=(*kept, mishap), mishap_count=number), mishap


def made_mild(task: Task, dice: Dice) -> Task:
    """The bot picks every setback that waits for the GM. They can still be swapped."""
    mishaps = list(task.mishaps)
    for place, mishap in enumerate(mishaps):
        if mishap.blocks:
            task, mishaps[place] = _picked(task, mishap, dice)
    return task.but(mishaps=tuple(mishaps))


def _picked(task: Task, mishap: Mishap, dice: Dice) -> tuple[Task, Mishap]:
    grows = dice.below(GROWS_ONE_IN, "setback") == 1
    after = with_growth(task, mishap.mild_cost) if grows else task
    return after, mishap.but(blocks=False, grew=after.points - task.points, mild_cost=0)


def with_growth(task: Task, amount: int) -> Task:
    """Add to the total, or take back what was added. The total that the GM set stays on record."""
    points = min(max(task.points + amount, 1), MAX_POINTS)
    return with_total(task, points).but(grown=max(task.grown + points - task.points, 0))


def starting_point(task: Task) -> int:
    """Where lost progress falls to. A goal that has been found stays found."""
    if task.batches:  # they were all found in the first
        return min(0, task.progress)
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
    growth = math.ceil(task.set_total / 10) if setback is Setback.GROWS else 0
    task = task.but(mishaps=tuple(other for other in task.mishaps if other != mishap))
    task = _suffer(task, setback, false_text)
    return with_growth(task, max(growth - mishap.still_added, min(1 - task.left, 0)))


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
