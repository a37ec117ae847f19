"""Moving people between projects, and making room in the day of those who are booked already."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum

from rules.calendar.projects import in_order, is_worked, schedule_of, still_awaited
from rules.learning.downtime import ProjectLine
from rules.tasks import team
from rules.tasks.task import PROJECT_HOURS, Status, Task, Worker

SHORTEST_BOOKING = 0.25  # hours a day


class Room(StrEnum):
    """How to make room for a new booking in a day that is full."""

    MOVE = "move"  # off the projects that hold them today
    MOVE_FOR_GOOD = "all"  # and off those that would take them back later
    SHARE = "share"
    NONE = "none"  # the GM's order of projects decides


def places_of(keys: Collection[str], projects: Sequence[Task]) -> dict[str, list[Task]]:
    """The projects that each of these people is on, if any."""
    wanted, places = set(keys), defaultdict(list)
    for project in projects:
        for worker in project.workers:
            if worker.character in wanted:
                places[worker.character].append(project)
    return dict(places)


def hours_on(project: Task, key: str) -> float:
    worker = project.worker(key)
    return worker.hours if worker else 0


def worked_today(tasks: Mapping[str, Task]) -> list[Task]:
    """It looks at no project but each itself, so a leader can be given only those they know of."""
    projects = in_order(tasks.values())
    return [
        each
        for each in projects
        if not (each.is_waiting or each.status is Status.PAUSED or each.status.is_over)
    ]


def first_to_go(keys: Sequence[str], to: Task | None, tasks: Mapping[str, Task]) -> list[str]:
    """Those with the most free hours go first, and leaders last. Otherwise the last go first."""
    places = places_of(keys, worked_today(tasks))
    leaders = {project.leader for project in in_order(tasks.values())}

    def reluctance(key: str) -> tuple[bool, bool, float]:
        booked = sum(hours_on(project, key) for project in places.get(key, ()))
        return key in leaders, bool(to and to.worker(key)), booked

    last_first = keys[::-1]
    return sorted(last_first, key=reluctance)


def clashes(
    project: Task, keys: Collection[str], tasks: Mapping[str, Task]
) -> dict[str, list[Task]]:
    """Those whose day cannot hold this project too, each with the others that book them.

    A project that waits books nobody, so a crew can be put on a whole chain with no clash.
    """
    if not (project.schedule and is_worked(project, tasks)):
        return {}
    others = [other for other in worked_today(tasks) if other.key != project.key]
    return {
        key: places
        for key, places in places_of(keys, others).items()
        if sum(hours_on(each, key) for each in (project, *places)) > PROJECT_HOURS + 1e-6
    }


def later_claims(project: Task, keys: Collection[str], tasks: Mapping[str, Task]) -> list[Task]:
    """Projects that wait or are paused, and will take hours from these people once they start."""
    ahead = [
        other
        for other in in_order(tasks.values())
        if schedule_of(other).rank < schedule_of(project).rank
        and not (other.status.is_over or is_worked(other, tasks))
        and not _comes_after(other, project, tasks)
        and not _comes_after(project, other, tasks)
    ]
    claiming = {
        other.key
        for key, places in places_of(keys, ahead).items()
        for other in places
        if hours_on(other, key) + hours_on(project, key) > PROJECT_HOURS
    }
    return [other for other in ahead if other.key in claiming]


def taking_the_day(project: Task, key: str, tasks: Mapping[str, Task]) -> list[Task]:
    """The projects that leave someone no hours for this one, even once it has started."""
    ahead = [
        other
        for other in worked_today(tasks)
        if schedule_of(other).rank < schedule_of(project).rank and other.worker(key)
        if not _comes_after(project, other, tasks)
    ]
    return ahead if sum(hours_on(other, key) for other in ahead) > PROJECT_HOURS - 1e-6 else []


def _comes_after(project: Task, other: Task, tasks: Mapping[str, Task]) -> bool:
    awaited, to_follow = set[str](), [project]
    while to_follow:
        fresh = [each for each in still_awaited(to_follow.pop(), tasks) if each.key not in awaited]
        awaited.update(each.key for each in fresh)
        to_follow += fresh
    return other.key in awaited


def with_room_made(
    project: Task, keys: Collection[str], tasks: Mapping[str, Task], room: Room
) -> dict[str, Task]:
    """The project that these people have just joined, and each other that changes for it."""
    hours: dict[str, dict[str, float]] = defaultdict(dict)  # by project, and then by person
    for key, places in clashes(project, keys, tasks).items():
        if room is Room.SHARE:
            for place, share in _shared(key, project, places):
                hours[place.key][key] = share
        elif room is not Room.NONE:
            for place in places:
                hours[place.key][key] = 0
    if room is Room.MOVE_FOR_GOOD:
        for place in later_claims(project, keys, tasks):
            hours[place.key] = dict.fromkeys(keys, 0)
    current = {**tasks, project.key: project}
    return {project.key: project} | {key: rebooked(current[key], hours[key]) for key in hours}


def _shared(key: str, project: Task, others: Sequence[Task]) -> list[tuple[Task, float]]:
    """The new project has the hours asked for or, if that is all 8, an equal share. The others
    divide the rest as they divided the day."""
    asked = hours_on(project, key)
    new = asked if asked < PROJECT_HOURS else _rounded_down(PROJECT_HOURS / (len(others) + 1))
    scale = min((PROJECT_HOURS - new) / sum(hours_on(other, key) for other in others), 1)
    return [(project, new), *((o, _rounded_down(hours_on(o, key) * scale)) for o in others)]


def _rounded_down(hours: float) -> float:
    return math.floor(hours / SHORTEST_BOOKING + 1e-6) * SHORTEST_BOOKING


def rebooked(project: Task, hours: Mapping[str, float]) -> Task:
    """Give some of a project's people new hours. Those who are left with none come off it."""
    workers = tuple(
        worker.but(hours=hours[worker.character]) if hours.get(worker.character) else worker
        for worker in project.workers
    )
    return team.leave(project.but(workers=workers), *(key for key in hours if not hours[key]))


def transferred(
    movers: Sequence[Worker], source: Task, to: Task | None, hours: float | None
) -> dict[str, Task]:
    """Move so many of each one's hours from one project to another, or all that they have there."""
    had = {worker.character: hours_on(source, worker.character) for worker in movers}
    taken = {key: min(hours or booked, booked) for key, booked in had.items()}
    changed = {source.key: rebooked(source, {key: had[key] - taken[key] for key in had})}
    if to:
        totals = {key: min(hours_on(to, key) + taken[key], PROJECT_HOURS) for key in taken}
        changed[to.key] = team.join(to, *(w.but(hours=totals[w.character]) for w in movers))
    return changed


def rebooked_between(before: Task, after: Task) -> list[str]:
    """Those who have left a project, or whose hours on it have changed."""
    now = {worker.character: worker.hours for worker in after.workers}
    return [w.character for w in before.workers if now.get(w.character) != w.hours]


def excusing(
    work: Sequence[ProjectLine], project: str, keys: Sequence[str]
) -> tuple[ProjectLine, ...]:
    """A plan's lines, with those for this project no longer booking these people."""
    return tuple(
        line.but(excused=tuple(dict.fromkeys([*line.excused, *keys])))
        if line.project == project
        else line
        for line in work
    )


def may_move_crews(project: Task) -> str | None:
    """The key of the leader whom the GM lets move its crews. A new leader needs a new yes."""
    return project.leader if project.leader == schedule_of(project).crew_mover else None
