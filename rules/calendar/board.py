"""What the board says of each project: when it is likely to end, or why it will not.

The figures come from `trials`. Days are counted from now, and None is later than `HORIZON`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.calendar.projects import days_in, schedule_of, still_awaited
from rules.calendar.snapshot import LONGEST_SPAN, CalendarSnapshot
from rules.model import Frozen
from rules.spans import DAY
from rules.tasks.task import Status, Task

HORIZON = LONGEST_SPAN // DAY
FAR_LONGER = 2  # times the quick end of the range


class Finish(NamedTuple):
    """The days by which it is done in a tenth of games, in half, and in nine tenths."""

    quick: int | None
    likely: int | None
    slow: int | None
    chance: float  # of being done at all
    deadline: int | None = None
    in_time: float | None = None  # the chance of meeting it


class ProjectProspect(NamedTuple):
    finish: Finish
    likely_start: int | None  # the days that go by before anyone works on it
    is_ever_staffed: bool
    loss_chance: float


@dataclass(frozen=True)
class Prospects:
    projects: Mapping[str, ProjectProspect]  # by key
    everything: Finish  # of the last project to end
    games: int


class Hindrance(StrEnum):
    HOPELESS = "hopeless"
    PAUSED = "paused"
    AWAITS_FAILED = "awaits failed"
    AWAITS_TASK = "awaits task"  # one that is off the calendar, so nobody can say when
    AWAITS_STUCK = "awaits stuck"
    NOBODY = "nobody"
    NO_HOURS = "no hours"
    LOST = "lost"
    TOO_SLOW = "too slow"


class Slowness(StrEnum):
    REGENERATION = "regeneration"
    OTHER_WORK = "other work"


def slowness_of(project: Task, prospect: ProjectProspect) -> Slowness | None:
    """Why a project may take far longer than is likely. None for an ordinary range."""
    quick, slow = prospect.finish.quick, prospect.finish.slow
    if quick is None or (slow is not None and slow < max(FAR_LONGER * quick, quick + 7)):
        return None
    if project.regeneration:
        return Slowness.REGENERATION
    return Slowness.OTHER_WORK if prospect.likely_start else None


def obstacle_to(
    project: Task, snapshot: CalendarSnapshot, prospects: Prospects
) -> tuple[Hindrance, Task | None] | None:
    """Why a project is more likely than not to stay unfinished, and any task that is to blame."""
    own = prospects.projects[project.key]
    if own.finish.likely is not None:
        return None
    if project.hopeless or project.status is Status.PAUSED:
        return Hindrance.HOPELESS if project.hopeless else Hindrance.PAUSED, None
    for other in still_awaited(project, snapshot.tasks):
        if other.key not in prospects.projects:
            return Hindrance.AWAITS_FAILED if other.status.is_over else Hindrance.AWAITS_TASK, other
        if prospects.projects[other.key].finish.likely is None:
            return Hindrance.AWAITS_STUCK, other
    if own.loss_chance >= 0.5:
        return Hindrance.LOST, None
    if not own.is_ever_staffed:
        return Hindrance.NO_HOURS if any(
            w.works for w in project.workers
        ) else Hindrance.NOBODY, None
    return Hindrance.TOO_SLOW, None


def days_to_deadline(project: Task, now: int) -> int | None:
    """The days that end before it. Below 1, it can no longer be met."""
    deadline = schedule_of(project).deadline
    return None if deadline is None else days_in(now, deadline - now)


def affected_by(changed: Collection[str], *pictures: CalendarSnapshot) -> set[str]:
    """The projects that changes to these can bear on, through waits or through their people."""
    return _linked(changed, pictures, lambda one, other: one.key in schedule_of(other).after)


def narrowed_to(keys: Collection[str], snapshot: CalendarSnapshot) -> CalendarSnapshot:
    """The calendar with only these projects, and those on which their finishes depend."""
    kept = _linked(keys, [snapshot], lambda one, other: other.key in schedule_of(one).after)
    return snapshot.but(projects=tuple(each for each in snapshot.projects if each.key in kept))


def _linked(
    keys: Collection[str],
    pictures: Sequence[CalendarSnapshot],
    leads_to: Callable[[Task, Task], bool],
) -> set[str]:
    """These projects, and all that can be reached from them by `leads_to` or by shared people."""
    people: dict[str, set[str]] = defaultdict(set)
    for snapshot in pictures:
        for project in snapshot.projects:
            people[project.key].update(worker.character for worker in project.workers)
        for key, routine in snapshot.routines.items():
            for line in routine.work:
                people[line.project].add(key)
    projects = pictures[0].projects
    found, to_follow = set(keys), [project for project in projects if project.key in keys]
    while to_follow:
        one = to_follow.pop()
        for other in projects:
            is_linked = leads_to(one, other) or people[one.key] & people[other.key]
            if is_linked and other.key not in found:
                found.add(other.key)
                to_follow.append(other)
    return found


class ProjectShown(Frozen):
    """A project on a player's board. It has no total and no estimate."""

    name: str
    state: str
    interval: int
    elapsed: int
    people: int
    own_totals: tuple[tuple[str, int], ...]


class BoardSeen(Frozen):
    projects: tuple[ProjectShown, ...]
