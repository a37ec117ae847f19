"""Asking what becomes of people who are booked already."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from bot.cogs.tasks.actions.scheduling import unfinished
from bot.core.play import Play
from bot.core.questions import ask
from rules.calendar import moves
from rules.calendar.moves import Room
from rules.calendar.projects import schedule_of
from rules.characters import Character
from rules.learning.downtime import DowntimePlan
from rules.tasks.task import Status, Task, Worker
from rules.text.names import listed


def calendar_tasks(play: Play, *unsaved: Task) -> dict[str, Task]:
    """The unfinished tasks and whatever they wait for, by key."""
    tasks = {task.key: task for task in (*unfinished(play), *unsaved)}
    awaited = {key for task in tasks.values() for key in schedule_of(task).after} - tasks.keys()
    return tasks | {task.key: task for task in play.records.many(Task, sorted(awaited))}


def room_wanted(
    play: Play, project: Task, keys: Collection[str], tasks: Mapping[str, Task]
) -> Room:
    """For a GM: ask whether those who have just joined a project move, or share their hours."""
    clashing = moves.clashes(project, keys, tasks)
    if not clashing:
        return Room.NONE
    places = listed(
        {place.key: place.name for each in clashing.values() for place in each}.values()
    )
    who = named_briefly(worker for worker in project.workers if worker.character in clashing)
    options = {"Move them": Room.MOVE}
    if later := moves.later_claims(project, keys, tasks):
        also = listed([each.name for each in later], limit=2)
        options[f"Move them, and take them off {also} too"] = Room.MOVE_FOR_GOOD
    options |= {"Share the hours": Room.SHARE, "Neither: the order of projects decides": Room.NONE}
    prompt = f"Already booked on {places}: {who}. Move them to {project.name}, or share the hours?"
    return options[ask(play, prompt, list(options))]


def leader_without_hours(play: Play, project: Task) -> str:
    """A warning, or nothing. A player's rests on no hidden project, and names no other."""
    leader = play.records.get(Character, project.leader or "") if project.schedule else None
    if leader is None or project.status.is_over:
        return ""
    start = f"{leader.name} has no hours to lead {project.name}"
    if leader.condition.is_absent(play.now):
        return f"{start} while {'away' if leader.condition.is_away(play.now) else 'resting'}."
    tasks = calendar_tasks(play, project)
    known = {k: t for k, t in tasks.items() if play.is_gm or t.status is not Status.HIDDEN}
    if not (ahead := moves.taking_the_day(project, leader.key, known)):
        return ""
    if not play.is_gm:
        return f"{start}: other work takes them. Leave that with /task leave, or ask the GM."
    takes = f"{listed(each.name for each in ahead)} take{'s' * (len(ahead) == 1)} them"
    return f"{start}: {takes}. Move them with /roster."


def overrule_plans(play: Play, before: Task, after: Task) -> None:
    """A plan's hours stand in for the roster's, so it would undo a later change to those."""
    keys = moves.rebooked_between(before, after) if after.schedule else []
    for plan in play.records.all(DowntimePlan) if keys else ():
        followers = keys if plan.crew else [key for key in keys if key == plan.key]
        earlier = plan.earlier
        excused = plan.but(
            work=moves.excusing(plan.work, after.key, followers),
            earlier=earlier
            and earlier.but(work=moves.excusing(earlier.work, after.key, followers)),
        )
        if excused != plan:
            play.records.save(excused)


def named_briefly(workers: Iterable[Worker]) -> str:
    """Such as "Masons ×8 and Balin"."""
    counts = Counter((worker.crew or worker.name, bool(worker.crew)) for worker in workers)
    return listed(f"{name} ×{count}" if crew else name for (name, crew), count in counts.items())
