"""Who is where today: all of it for the GM, and as much as a player may know."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.calendar.absences import states_in
from rules.calendar.bookings import Bookings, Timetable, subject
from rules.calendar.snapshot import CalendarSnapshot
from rules.characters import Crew
from rules.learning.downtime import DowntimePlan
from rules.model import Frozen
from rules.people.states import PersonState
from rules.tasks.task import PROJECT_HOURS, Task


class Squad(NamedTuple):
    """One person, or some of one crew."""

    key: str  # the crew's, or the person's
    crew: str | None
    names: list[str]


class Booking(NamedTuple):
    squad: Squad
    hours: float
    given: float  # fewer, where a project that comes earlier in the order takes some
    is_off: bool = False  # they keep their place, and are resting or away


class Manning(NamedTuple):
    project: Task
    is_worked: bool
    bookings: list[Booking]


class Schooling(NamedTuple):
    squad: Squad
    skill: str
    hours: float
    teaches: bool


class FreeTime(NamedTuple):
    squad: Squad
    hours: float  # that a project could still have


class WorkedAlready(NamedTuple):
    """Hours by hand on a project that no longer books them, which have yet to pass."""

    squad: Squad
    project: str
    hours: float


@dataclass(frozen=True)
class Whereabouts:
    projects: list[Manning]
    schooling: list[Schooling]
    idle: list[Squad]  # with nothing at all to do
    free: list[FreeTime]
    idle_extras: int  # NPCs in no crew, who are only counted: most are not there to work
    worked_already: list[WorkedAlready]
    states: list[tuple[str, PersonState]]  # of those who are not simply well
    carers: list[tuple[str, float]]  # each name, with the hours


class Grouping:
    """Gathers people under their crews. Someone in several counts under the first."""

    def __init__(self, names: Mapping[str, str], crews: Sequence[Crew]) -> None:
        self._names = names
        self.crew_of: dict[str, Crew] = {}
        for crew in crews:
            self.crew_of |= {key: crew for key in crew.members if key not in self.crew_of}

    def squads(self, keys: Sequence[str]) -> Iterator[Squad]:
        found: dict[str, Squad] = {}
        for key in keys:
            crew = self.crew_of.get(key)
            fresh = Squad(crew.key, crew.name, []) if crew else Squad(key, None, [])
            found.setdefault(fresh.key, fresh).names.append(self._names[key])
        return iter(found.values())


def whereabouts(
    snapshot: CalendarSnapshot,
    names: Mapping[str, str],
    crews: Sequence[Crew],
    notable: Collection[str],
) -> Whereabouts:
    """Of the people in `names`. Those who are `notable` are named even when idle and in no crew."""
    bookings, grouping = Timetable(snapshot).bookings, Grouping(names, crews)
    studies: dict[tuple[str, float, bool], list[str]] = defaultdict(list)
    free: dict[float, list[str]] = defaultdict(list)
    idle = []
    for key in dict.fromkeys([*filter(names.__contains__, grouping.crew_of), *names]):
        if key in bookings.off:
            continue
        day = bookings.day_of(key)
        for line in day.study:
            studies[subject(line), line.way.hours, False].append(key)
        for lecture in day.teaching:
            studies[lecture.skill, lecture.hours, True].append(key)
        if not day.hours:
            idle.append(key)
        elif day.project_hours < PROJECT_HOURS:
            free[PROJECT_HOURS - day.project_hours].append(key)
    named = [key for key in idle if key in notable or key in grouping.crew_of]
    booked = {(w.character, key) for key, crew in bookings.crews.items() for w in crew}
    spent: dict[tuple[str, float], list[str]] = defaultdict(list)
    for each in snapshot.handwork:
        if each.character in names and (each.character, each.project) not in booked:
            spent[each.project_name, each.left].append(each.character)
    return Whereabouts(
        [_manning(project, bookings, names, grouping) for project in snapshot.projects],
        [Schooling(who, *what) for what, keys in studies.items() for who in grouping.squads(keys)],
        list(grouping.squads(named)),
        [FreeTime(who, hours) for hours, keys in free.items() for who in grouping.squads(keys)],
        len(idle) - len(named),
        [
            WorkedAlready(who, *what)
            for what, keys in spent.items()
            for who in grouping.squads(keys)
        ],
        states_in(snapshot.but(people={k: p for k, p in snapshot.people.items() if k in names})),
        [(names[key], day.care) for key, day in bookings.days.items() if day.care and key in names],
    )


def _manning(
    project: Task, bookings: Bookings, shown: Collection[str], grouping: Grouping
) -> Manning:
    is_worked = project.key in bookings.crews
    given = {worker.character: worker.hours for worker in bookings.crews.get(project.key, ())}
    asked = {worker.character: worker.hours for worker in project.workers} | given
    asked |= {
        short.character: short.wanted
        for short in bookings.shortfalls
        if is_worked and short.kind == "project" and short.what == project.name
        if short.character in asked
    }
    alike: dict[tuple[float, float, bool], list[str]] = defaultdict(list)
    for key, hours in asked.items():
        if key in shown:
            alike[hours, given.get(key, 0) if is_worked else hours, key in bookings.off].append(key)
    rows = [Booking(who, *hours) for hours, keys in alike.items() for who in grouping.squads(keys)]
    return Manning(project, is_worked, rows)


class BookingSeen(Frozen):
    """The hours on a roster. What other projects leave of them could give a hidden one away."""

    name: str
    count: int | None  # for a crew
    hours: float
    off: int = 0  # how many of them are resting or away


class ManningSeen(Frozen):
    key: str
    name: str
    state: str
    leader: str | None
    bookings: tuple[BookingSeen, ...]


class PlanSeen(Frozen):
    """A plan of the player's own that is being followed."""

    name: str
    lines: tuple[tuple[str, float], ...]  # each project or skill, with its hours


class RosterSeen(Frozen):
    projects: tuple[ManningSeen, ...]
    plans: tuple[PlanSeen, ...]
    idle: tuple[str, ...]  # the player's own characters
    states: tuple[tuple[str, PersonState], ...]  # likewise
    leads: tuple[str, ...]  # the keys of the projects whose crews they may move


def bookings_seen(project: Task, off: Collection[str] = ()) -> tuple[BookingSeen, ...]:
    alike: dict[tuple[str, bool, float], list[bool]] = defaultdict(list)
    for each in project.workers:
        alike[each.crew or each.name, bool(each.crew), each.hours].append(each.character in off)
    return tuple(
        BookingSeen(name=name, count=len(who) if is_crew else None, hours=hours, off=sum(who))
        for (name, is_crew, hours), who in alike.items()
    )


def plan_seen(plan: DowntimePlan) -> PlanSeen:
    work = [(line.name, line.hours) for line in plan.work if plan.key not in line.excused]
    study = [(subject(line), line.way.hours) for line in plan.lines]
    return PlanSeen(name=plan.name, lines=(*work, *study))
