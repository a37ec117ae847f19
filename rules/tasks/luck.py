"""Luck on a task. It replaces one roll, and all that has happened since stands."""

from typing import NamedTuple

from rules.checks import Check, RollOutcome
from rules.dice import Dice
from rules.rolling.luck import LuckyRoll
from rules.stores.stock import Stock
from rules.tasks.batches import Batches
from rules.tasks.last_roll import LastRoll
from rules.tasks.progress import RealDice, news_of, work_roll
from rules.tasks.reports import Hand, Round, Worked
from rules.tasks.seen import Effort, Roll
from rules.tasks.setbacks import with_growth
from rules.tasks.task import Mishap, Pace, Task, Visibility


class Failure(NamedTuple):
    roll: Roll
    effort: Effort  # of the round that it was in
    mishap: Mishap | None


def failure_in(worked: Worked) -> Failure | None:
    """The worker's own last roll, if it failed."""
    if (last := worked.last_own_roll) is None:
        return None
    played, roll = last
    if not roll.outcome.is_failure:
        return None
    theirs = (mishap for mishap in played.mishaps if mishap.worker == worked.actor)
    is_critical = roll.outcome is RollOutcome.CRITICAL_FAILURE
    return Failure(roll, played.effort, next(theirs, None) if is_critical else None)


def is_ruled_on(task: Task, failure: Failure) -> bool:
    """Whether the GM has chosen its setback, or swapped the mild one."""
    mishap = failure.mishap
    return mishap is not None and all(each.number != mishap.number for each in task.mishaps)


def with_luck(
    task: Task, worked: Worked, failure: Failure, luck: LuckyRoll, dice: Dice, stock: Stock
) -> tuple[Task, Worked]:
    """The roll is judged as it was made, with that round's modifiers and leadership.

    Its progress counts now. It takes no time, and begins or ends no round.
    """
    ability, key = worked.hands[0].ability, worked.actor_key
    level = (ability.level.value if ability.level else 0) + failure.roll.regained
    level += sum(each.value for each in worked.hidden if each.on == "skill")
    score = ability.score.value + sum(each.value for each in worked.hidden if each.on == "progress")
    halved = failure.effort.halved and key != task.leader
    roll = work_roll(0, level, score, dice, halved=halved, real=RealDice(check=luck.kept))
    roll = roll._replace(regained=failure.roll.regained)
    if roll.outcome is RollOutcome.CRITICAL_FAILURE:  # a team's second roll against it stands
        roll = roll._replace(outcome=failure.roll.outcome, reroll=failure.roll.reroll)
    averted = failure.mishap if roll.outcome is not RollOutcome.CRITICAL_FAILURE else None
    if averted:
        task = _without_setback(task, averted.number)
    workers = tuple(
        each.but(gross=each.gross + roll.progress) if each.character == key else each
        for each in task.workers
    )
    last_roll = LastRoll(
        character=key,
        name=ability.name,
        check=Check(level, roll.dice),
        outcome=roll.outcome,
        progress=roll.progress,
    )
    batches = Batches(task, stock)
    progress = task.progress + (roll.progress if batches.begin() else 0)
    task = batches.noted_on(task).but(progress=progress, workers=workers, last_roll=last_roll)
    task, news = news_of(task, batches)
    effort = Effort(number=failure.effort.number, rolls=(roll,), halved=halved)
    gross = next(each.gross for each in workers if each.character == key)
    return task, worked.but(
        task_name=task.name,
        visibility=task.visibility if worked.visibility is Visibility.OPEN else worked.visibility,
        repeat=0 if task.status.is_over else worked.repeat,
        free_pace=task.pace is Pace.FREE,
        entered=False,
        hands=(Hand(ability=ability, gross=gross),),
        leadership=None,
        rounds=(
            Round(effort=effort, elapsed=task.elapsed, progress=task.progress, points=task.points),
        ),
        news=(*batches.news(), *news),
        waits_for_gm=task.awaits_setback,
        sat_out=(),
        luck=luck,
        setback_averted=averted is not None,
    )


def _without_setback(task: Task, number: int) -> Task:
    """Whatever a mild setback added to the total comes off again."""
    added = sum(each.still_added for each in task.mishaps if each.number == number)
    others = tuple(each for each in task.mishaps if each.number != number)
    task = task.but(mishaps=others, mishaps_averted=task.mishaps_averted + 1)
    return with_growth(task, -added) if added else task
