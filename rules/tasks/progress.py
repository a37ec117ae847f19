"""One worker's roll, and what the task's progress then brings about."""

import math
from typing import NamedTuple

from rules.checks import LOWEST_LEVEL, Check, RollOutcome, roll_check
from rules.dice import Dice, Throw, thrust
from rules.errors import Refusal
from rules.tasks.batches import Batches
from rules.tasks.goals import goal_marks
from rules.tasks.seen import News, Roll
from rules.tasks.task import Goal, Status, Task
from rules.text.names import number_text


class RealDice(NamedTuple):
    """What the table rolled for themselves. The bot rolls whatever is None."""

    check: int | None = None
    progress: int | None = None


BOT_ROLLS = RealDice()


def work_roll(
    hand: int,
    level: int | None,
    score: int,
    dice: Dice,
    *,
    in_team: bool = False,
    halved: bool = False,
    real: RealDice = BOT_ROLLS,
) -> Roll:
    """A success rolls the thrust dice for score + margin. A critical one takes their maximum."""
    if level is None:
        rolled = _progress(thrust(score), dice, real.progress)
        return Roll(
            hand, RollOutcome.LABOUR, 0, rolled, math.ceil(rolled / 2) if halved else rolled
        )
    check = roll_check(level, dice, "work", real.check)
    if level < LOWEST_LEVEL:  # only a modifier that the worker cannot see gets them this far
        return Roll(hand, RollOutcome.FAILURE, check.roll)
    if check.success:
        throw = thrust(score + check.margin)
        critical = check.critical_success
        rolled = max(throw.most, 1) if critical else _progress(throw, dice, real.progress)
        progress = math.ceil(rolled / 2) if halved else rolled
        return Roll(hand, check.outcome, check.roll, rolled, progress)
    if in_team and check.critical_failure:
        again = Check(level, dice.roll(3, "reroll"))
        outcome = RollOutcome.FAILURE if again.success else RollOutcome.CRITICAL_FAILURE
        return Roll(hand, outcome, check.roll, reroll=again.roll)
    return Roll(hand, check.outcome, check.roll)


def _progress(throw: Throw, dice: Dice, entered: int | None) -> int:
    if entered is None:
        return max(throw.roll(dice, "progress"), 1)
    if not throw.least <= entered <= max(throw.most, 1):
        raise Refusal(
            f"This roll's progress dice are {throw}, which cannot give {entered}. "
            "Roll those, or leave progress out."
        )
    return max(entered, 1)


def next_mark(task: Task) -> float:
    """The progress at which there will next be news."""
    if task.hopeless:
        return math.inf
    if not (task.goals or task.milestones):
        return task.points
    goals = [at for at, goal in zip(goal_marks(task), task.goals, strict=True) if not goal.found]
    return min(task.points, *goals, *(m.at for m in task.milestones if not m.reached), math.inf)


def news_of(task: Task, batches: Batches) -> tuple[Task, list[News]]:
    """Announce each milestone and goal that the progress has reached, once, and then the end."""
    if task.progress < next_mark(task):
        return task, []
    reached = [m for m in task.milestones if not m.reached and m.at <= task.progress]
    news = [(m.at, News(kind="milestone", text=m.text)) for m in reached]
    goals, false_result = list(task.goals), task.false_result
    for index, (at, goal) in enumerate(zip(goal_marks(task), task.goals, strict=True)):
        if not goal.found and at <= task.progress:
            told = goal if false_result is None else _falsified(goal, false_result)
            news.append((at, News(kind="goal", name=told.name, text=told.text)))
            goals[index] = told.but(found=True, found_at=at)
            false_result = None
    task = task.but(
        milestones=tuple(m.but(reached=True) if m in reached else m for m in task.milestones),
        goals=tuple(goals),
        false_result=false_result,
    )
    in_order = [item for _, item in sorted(news, key=lambda pair: pair[0])]
    if task.progress < task.points:
        return task, in_order
    task, ending = batches.finished(task)
    return task, [*in_order, *ending]


def _falsified(goal: Goal, told: str) -> Goal:
    """A goal with no text is all name, as "The duke did it" is, so that is what is replaced."""
    return goal.but(false=True, **{"name" if told and not goal.text else "text": told})


def regenerate(task: Task, dice: Dice) -> tuple[Task, int]:
    """The task wins back some progress, and may be lost."""
    if task.regeneration is None:
        return task, 0
    amount = won_back(task.regeneration, dice)
    task = task.but(progress=max(task.progress - amount, task.floor))
    is_lost = task.is_lost_at(task.progress)
    return (task.but(status=Status.LOST, mishaps=()) if is_lost else task), amount


def won_back(regeneration: Throw, dice: Dice) -> int:
    return max(regeneration.roll(dice, "regeneration"), 0)


def progress_text(progress: int, points: int) -> str:
    return f"{number_text(progress)} of {points:,}"
