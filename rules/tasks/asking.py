"""A task as it stands, put as a question for the forecast."""

import math
from collections.abc import Iterable, Mapping

from rules.checks import Level
from rules.errors import Refusal
from rules.spans import task_time
from rules.tasks import setbacks
from rules.tasks.lapses import Lapse
from rules.tasks.odds import ForecastQuestion, ForecastWorker
from rules.tasks.presets import rounds_in
from rules.tasks.task import PROJECT_HOURS, SetbackPolicy, Task
from rules.tasks.team import Ability
from rules.tasks.workforce import at_work, workforce_of


def question_for(
    task: Task,
    abilities: Mapping[str, Ability],
    leadership: Level | None,
    deadline: str | None = None,
    lapses: Iterable[Lapse] = (),
) -> ForecastQuestion:
    """`abilities` and `leadership` are as for playing the task's rounds."""
    force = workforce_of(at_work(task), abilities, leadership, lapses)
    if force.lapses:
        pace = sum(e.table.mean() * e.worker.hours / PROJECT_HOURS for e in force.labourers)
        force = force.for_most_of(task.left / pace if pace else math.inf)
    hands = (
        ForecastWorker(
            level=each.level,
            score=each.score,
            leads=force.is_leader(each),
            hours=each.worker.hours,
        )
        for each in force.labourers
    )
    return ForecastQuestion(
        hands=tuple(hands),
        points_left=max(task.left, 1),
        progress=task.progress,
        leadership=force.leadership if force.needs_leader else None,
        leader_hours=force.leader.hours if force.leader else PROJECT_HOURS,
        rounds_played=task.rounds,
        set_total=task.set_total,
        regeneration=task.regeneration,
        lost_at=task.lost_at,
        has_setbacks=task.setbacks is not SetbackPolicy.IGNORE,
        mild_setbacks=setbacks.policy(task) is SetbackPolicy.MILD,
        deadline=read_deadline(deadline, task.interval) if deadline else None,
        interval=task.interval,
    )


def read_deadline(text: str, interval: int) -> int:
    """The whole rounds that fit before a deadline, given as "2 min", "10 rounds" or just "10"."""
    is_count = text.strip().replace(",", "").isdecimal()
    rounds = math.floor(rounds_in(f"{text} rounds" if is_count else text, interval))
    if rounds < 1:
        each = task_time(interval, interval)
        raise Refusal(f"That deadline is under one round, which takes {each}. Give a later one.")
    return rounds
