"""What the board says of each project: when it is likely to end, or why it will not; and of goods.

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
from rules.spans import DAY, YEAR
from rules.stores.amounts import Amounts
from rules.stores.courses import GoodCourse
from rules.tasks.seen import Making
from rules.tasks.task import Status, Task

HORIZON = LONGEST_SPAN // DAY
GOODS_DAYS = YEAR // DAY  # how far goods and endless work are followed, unless a day is asked about
SHARES = 0.1, 0.5, 0.9  # of games, for a range and its middle
FAR_LONGER = 2  # times the quick end of the range


class Finish(NamedTuple):
    """The days by which it is done in a tenth of games, in half, and in nine tenths."""

    quick: int | None
    likely: int | None
    slow: int | None
    chance: float  # of being done at all
    deadline: int | None = None
    in_time: float | None = None  # the chance of meeting it


class Shelf(NamedTuple):
    store: str
    good: str


class Hold(NamedTuple):
    """The good that holds a project back most."""

    good: str
    share: float  # of its time that it spends stalled
    first_day: int | None  # by which it has stalled in half the games


class Want(NamedTuple):
    """A shortage whose modifier falls on some of a project's people."""

    who: str
    first_day: int  # of work under it, in half the games


class GoodProspect(NamedTuple):
    shelf: Shelf
    course: GoodCourse
    # When upkeep first lacks it, and when work does. The days are of the games in which it happens.
    shortage: Finish
    stall: Finish


class ProjectProspect(NamedTuple):
    finish: Finish
    likely_start: int | None  # the days that go by before anyone works on it
    is_ever_staffed: bool
    loss_chance: float
    batches: tuple[int, ...]  # low, likely and high; for endless work, in the days of the goods
    hold: Hold | None
    want: Want | None  # with neither, only more or better hands would speed it


@dataclass(frozen=True)
class Prospects:
    projects: Mapping[str, ProjectProspect]  # by key
    everything: Finish  # of the last project to end, apart from endless ones
    games: int
    goods: Sequence[GoodProspect]
    goods_days: int


class Hindrance(StrEnum):
    HOPELESS = "hopeless"
    PAUSED = "paused"
    AWAITS_FAILED = "awaits failed"
    AWAITS_TASK = "awaits task"  # one that is off the calendar, so nobody can say when
    AWAITS_STUCK = "awaits stuck"
    NOBODY = "nobody"
    NO_HOURS = "no hours"
    NO_GOODS = "no goods"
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
    """Why a project is more likely than not to stay unfinished, and any task that is to blame.

    An endless one needs only to be worked.
    """
    own = prospects.projects[project.key]
    goes_on = own.likely_start is not None and own.loss_chance < 0.5 and not project.hopeless
    if own.finish.likely is not None or (project.repeat is None and goes_on):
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
    if not (own.is_ever_staffed or any(w.works for w in project.workers)):
        return Hindrance.NOBODY, None
    if own.hold:
        return Hindrance.NO_GOODS, None
    return Hindrance.TOO_SLOW if own.is_ever_staffed else Hindrance.NO_HOURS, None


def shelves_of(project: Task) -> list[Shelf]:
    return [Shelf(project.store_in_use, good) for good, _ in (*project.uses, *project.yields)]


def days_to_deadline(project: Task, now: int) -> int | None:
    """The days that end before it. Below 1, it can no longer be met."""
    deadline = schedule_of(project).deadline
    return None if deadline is None else days_in(now, deadline - now)


def affected_by(changed: Collection[str], *snapshots: CalendarSnapshot) -> set[str]:
    """The projects that changes to these can bear on, through waits, people or goods."""
    return _linked(changed, snapshots, lambda one, other: one.key in schedule_of(other).after)


def narrowed_to(keys: Collection[str], snapshot: CalendarSnapshot) -> CalendarSnapshot:
    """The calendar with only these projects, and those on which their finishes depend."""
    kept = _linked(keys, [snapshot], lambda one, other: other.key in schedule_of(one).after)
    return snapshot.but(projects=tuple(each for each in snapshot.projects if each.key in kept))


def _linked(
    keys: Collection[str],
    snapshots: Sequence[CalendarSnapshot],
    leads_to: Callable[[Task, Task], bool],
) -> set[str]:
    """These projects, and all that can be reached from them by `leads_to` or by what they share."""
    needs: dict[str, set[str | Shelf]] = defaultdict(set)
    for snapshot in snapshots:
        for project in snapshot.projects:
            needs[project.key].update(worker.character for worker in project.workers)
        for key, routine in snapshot.routines.items():
            for line in routine.work:
                needs[line.project].add(key)
    for project in snapshots[0].projects:
        needs[project.key].update(shelves_of(project))
        for upkeep, heads in snapshots[0].kept:
            if upkeep.short and not needs[project.key].isdisjoint(heads):
                needs[project.key].update(Shelf(upkeep.store, good) for good, _ in upkeep.uses)
    projects = snapshots[0].projects
    found, to_follow = set(keys), [project for project in projects if project.key in keys]
    while to_follow:
        one = to_follow.pop()
        for other in projects:
            is_linked = leads_to(one, other) or needs[one.key] & needs[other.key]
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
    making: Making | None


class BoardSeen(Frozen):
    projects: tuple[ProjectShown, ...]
    goods: Amounts  # in the common store
