"""Projects: tasks that are worked whenever the campaign's clock moves."""

import math
from collections.abc import Iterable, Mapping, Sequence

from rules.errors import Refusal
from rules.spans import DAY, HOUR, WORKING_DAY, span_text, working_time
from rules.tasks.task import Schedule, Status, Task

MAX_PROJECTS = 100  # unfinished ones
MAX_AWAITED = 10


def on_calendar(task: Task, projects: Sequence[Task]) -> Task:
    """Make a task the last of the projects. The work done so far puts it no time ahead."""
    if len(projects) >= MAX_PROJECTS:
        raise Refusal(
            f"The calendar holds {MAX_PROJECTS} projects. Finish or abandon some, or take them "
            "off it with /task set."
        )
    if task.race:
        raise Refusal(
            f"{task.name} is worked whenever {task.race.name} is, so it needs no place on the "
            "calendar. Put that there instead."
        )
    require_long_rounds(task)
    rank = max((schedule_of(project).rank for project in projects), default=0) + 1
    return task.but(schedule=Schedule(rank=rank, counted=task.elapsed))


def require_long_rounds(task: Task) -> None:
    if task.interval < HOUR:
        raise Refusal(
            f"A round of {task.name} lasts {span_text(task.interval)}, and a project's lasts an "
            "hour or more. Give a longer interval, or keep it off the calendar."
        )


def could_be_project(task: Task) -> bool:
    """Whether it has a crew and long rounds, so that the GM may expect the clock to work it."""
    has_crew = task.leader is not None or any(worker.standing for worker in task.workers)
    return has_crew and not (task.schedule or task.race) and task.interval >= HOUR


def set_up_only(project: Task) -> Task:
    """A project without what rolls and setbacks change: who works on it, when, and at what."""
    schedule = schedule_of(project)
    return Task(
        key=project.key,
        name=project.name,
        channel_id=project.channel_id,
        skill=project.skill,
        attribute=project.attribute,
        skills=project.skills,
        points=1,
        interval=project.interval,
        every_day=project.every_day,
        status=project.status,
        uses=project.uses,
        yields=project.yields,
        repeat=project.repeat,
        store=project.store,
        leader=project.leader,
        workers=tuple(worker.but(gross=0, rolled=False) for worker in project.workers),
        schedule=Schedule(rank=schedule.rank, after=schedule.after),
    )


def schedule_of(project: Task) -> Schedule:
    return project.schedule or Schedule()


def in_order(tasks: Iterable[Task]) -> list[Task]:
    """The projects among these tasks, in the GM's order."""
    projects = (task for task in tasks if task.schedule)
    return sorted(projects, key=lambda project: (schedule_of(project).rank, project.key))


def ranked(project: Task, place: int, others: Sequence[Task]) -> Task:
    """Move a project to a place in the order, counted from 1. No other project has to change."""
    ranks = [schedule_of(other).rank for other in in_order(others)]
    if not 1 <= place <= len(ranks) + 1:
        raise Refusal(f"Give a place in the order of projects from 1 to {len(ranks) + 1}.")
    ranks = [min(ranks, default=0) - 2, *ranks, max(ranks, default=0) + 2]
    rank = (ranks[place - 1] + ranks[place]) / 2
    return project.but(schedule=schedule_of(project).but(rank=rank))


def waiting_for(project: Task, awaited: Sequence[Task], tasks: Mapping[str, Task]) -> Task:
    """Have a project wait for these, and no others. `tasks` has every unfinished one, by key."""
    if len(awaited) > MAX_AWAITED:
        raise Refusal(f"A project can wait for {MAX_AWAITED} others. Name the last of each chain.")
    for other in awaited:
        if other.race:
            raise Refusal(f"{other.name} is a rival, which nothing can wait for. Leave it out.")
        if other.repeat is None:
            raise Refusal(
                f"{other.name} repeats forever, so nothing can wait for it. Work that uses its "
                "yield waits for that by itself."
            )
        if chain := _chain(other, project.key, tasks, set()):
            raise Refusal(
                f"That makes a circle, and none of them could start: {project.name} waits for "
                f"{', which waits for '.join(chain)}. Leave one of those waits out."
            )
    after = tuple(dict.fromkeys(other.key for other in awaited))
    return project.but(schedule=schedule_of(project).but(after=after))


def _chain(task: Task, goal: str, tasks: Mapping[str, Task], tried: set[str]) -> list[str]:
    """The names along a chain of waits from a task to the one with the key `goal`, if any."""
    if task.key == goal:
        return [task.name]
    tried.add(task.key)
    for key in schedule_of(task).after:
        if key in tasks and key not in tried and (rest := _chain(tasks[key], goal, tasks, tried)):
            return [task.name, *rest]
    return []


def still_awaited(project: Task, tasks: Mapping[str, Task]) -> list[Task]:
    """What a project waits for and is not done. One that failed holds it up until the GM acts."""
    awaited = (tasks[key] for key in schedule_of(project).after if key in tasks)
    return [task for task in awaited if task.status is not Status.DONE]


def is_worked(project: Task, tasks: Mapping[str, Task]) -> bool:
    """Whether the clock works it today. Only then does it book its people."""
    return project.status in (Status.LIVE, Status.HIDDEN) and not still_awaited(project, tasks)


def round_length(project: Task) -> int:
    """The working time that one round takes. A round of a day takes a working day."""
    return working_time(project.interval)


def worked_since(task: Task, elapsed: int) -> int:
    """The working time that a task has taken since it had spent so much game time."""
    rounds, rest = divmod(task.elapsed - elapsed, task.interval)
    return rounds * round_length(task) + rest


def after_a_stalled_day(time: int) -> int:
    """The time in hand. None is gained, but the clock catches up with what was played by hand."""
    return max(time, min(time + WORKING_DAY, 0))


def time_in_hand(project: Task) -> int:
    """Working time that the clock has given and no round has used. Below 0, it is ahead.

    No hour is worked twice: whatever was played by hand since the clock last moved comes off.
    """
    schedule = schedule_of(project)
    return schedule.carried - worked_since(project, schedule.counted)


def time_ahead(task: Task) -> int:
    """The working time by which rounds played by hand have put a project ahead of the clock."""
    return max(-time_in_hand(task), 0) if task.schedule else 0


def last_round_for_players(project: Task) -> int:
    """A player can take a project at most one working day ahead of the clock."""
    return project.rounds + max((time_in_hand(project) + WORKING_DAY) // round_length(project), 0)


def following_on(project: Task, finished: Task) -> Task:
    """What was finished by hand may be days ahead of the clock, and this starts the day after."""
    days, schedule = math.ceil(time_ahead(finished) / WORKING_DAY), schedule_of(project)
    carried = min(schedule.carried, -days * WORKING_DAY) if days else schedule.carried
    return project.but(schedule=schedule.but(carried=carried))


def with_hand_play_counted(task: Task) -> Task:
    """Do this before the length of a round changes, since it was played at the old one."""
    if task.schedule is None or task.schedule.counted == task.elapsed:
        return task
    counted = task.schedule.but(carried=time_in_hand(task), counted=task.elapsed, last_round=0)
    return task.but(schedule=counted)


def days_in(now: int, span: int) -> int:
    """How many days end during a span. Two halves of a day make one, like any other parts."""
    return (now + span) // DAY - now // DAY
