"""Sharing out each person's day: care, projects in the GM's order, their study, then teaching.

A day holds 8 hours on projects and 16 in all, and those already worked by hand come off first.
`Timetable(snapshot).bookings` is today's.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeVar

from rules.caching import cached_property
from rules.calendar.absences import Absences
from rules.calendar.crews import level_in
from rules.calendar.manual_hours import HandShift, todays_hours
from rules.calendar.project_turns import running_now
from rules.calendar.projects import is_worked
from rules.calendar.snapshot import LONGEST_SPAN, CalendarSnapshot, Routine
from rules.learning.downtime import ProjectLine
from rules.learning.plans import MAX_HOURS_A_DAY, Line, Way
from rules.learning.settings import Rust
from rules.learning.subjects import split_type
from rules.people.healing import HOURS_OF_CARE
from rules.spans import DAY
from rules.tasks.skill_choices import with_best_skill
from rules.tasks.task import PROJECT_HOURS, Task, Worker
from rules.text.names import fold

LEADERSHIP = "Leadership"
AnyLine = TypeVar("AnyLine", Line, ProjectLine)


class ProjectHours(NamedTuple):
    """One person's hours on one project."""

    project: str  # the task's key
    hours: float
    skills: tuple[str, ...]  # those that it keeps in use; it teaches the first
    every_day: bool = False  # rest days too


class Lecture(NamedTuple):
    skill: str
    hours: float


class PersonDay(NamedTuple):
    jobs: tuple[ProjectHours, ...] = ()
    study: tuple[Line, ...] = ()  # with the hours that they really get, and no `days`
    teaching: tuple[Lecture, ...] = ()
    care: float = 0  # hours, of the hurt

    @property
    def project_hours(self) -> float:
        return sum(job.hours for job in self.jobs)

    @property
    def hours(self) -> float:
        study = sum(line.way.hours for line in self.study)
        teaching = sum(lecture.hours for lecture in self.teaching)
        return self.project_hours + study + teaching + self.care


FREE_DAY = PersonDay()


class Shortfall(NamedTuple):
    """Hours that were asked of someone and did not fit their day."""

    character: str  # a key
    kind: Literal["project", "study", "teaching"]
    what: str  # the project's name, or the skill
    wanted: float
    given: float
    taken_by: tuple[str, ...]  # the names of the projects that came first
    by_hand: tuple[str, ...] = ()  # those of them on which the hours have been worked already


@dataclass
class Bookings:
    days: dict[str, PersonDay] = field(default_factory=dict)  # by character, if they do anything
    # For each project that is worked: those who have hours on it, each with those hours.
    crews: dict[str, tuple[Worker, ...]] = field(default_factory=dict)
    shortfalls: list[Shortfall] = field(default_factory=list)
    # The hours of today that have been worked already, by character and project.
    by_hand: dict[tuple[str, str], float] = field(default_factory=dict)
    off: set[str] = field(default_factory=set)  # those who are resting, away or dead

    def day_of(self, character: str) -> PersonDay:
        return self.days.get(character, FREE_DAY)


class Timetable:
    """The bookings as the days go by. They change when a project, an absence or a line ends."""

    def __init__(self, snapshot: CalendarSnapshot, *, is_forecast: bool = True) -> None:
        self.snapshot = snapshot
        self.absences = Absences(snapshot, is_forecast=is_forecast)
        self.tasks = snapshot.tasks
        self.agenda = snapshot.agenda()
        self.routines = dict(snapshot.routines)
        self.handwork = snapshot.handwork
        self.names = {each.project: each.project_name for each in snapshot.handwork}
        self.names |= {project.key: project.name for project in snapshot.projects}
        self.changes_on: int | None = None  # the day after which today's bookings will not hold
        self.stalled = frozenset(each.key for each in snapshot.projects if each.lacks)
        self._day = 0
        self.bookings = Bookings()
        self._running: dict[str, list[int]] = {}  # places in a routine's lines
        self._book()

    @cached_property
    def _rosters(self) -> dict[str, dict[str, int]]:
        """Each worker's place, by project."""
        return {
            project.key: {worker.character: at for at, worker in enumerate(project.workers)}
            for project in self.snapshot.projects
        }

    def restall(self, project: Task, day: int) -> Collection[str]:
        """A project stalls, and books nobody, or it starts again. Gives whose day may change.

        This is known only when its turn comes, but changes nothing for those that have had theirs.
        Short of goods it may happen daily, so where it can, it books only that project's people.
        """
        self.stalled ^= {project.key}
        before, people = self.bookings, self.snapshot.people
        own = {w.character for w in project.workers if w.character in people}
        is_planned = any(
            line.project == project.key for r in self.routines.values() for line in r.work
        )
        others = {*self.routines, *self.snapshot.teachers.values(), *(k for k, _ in before.by_hand)}
        if is_planned or not own.isdisjoint(others):
            self.count_down_to(day)
            self._book()
            return people.keys()
        self.bookings = replace(
            before,
            days=dict(before.days),
            crews=dict(before.crews),
            shortfalls=[each for each in before.shortfalls if each.character not in own],
        )
        for key in own:
            if (care := self.bookings.days.pop(key, FREE_DAY).care) > 0:
                self.bookings.days[key] = PersonDay(care=care)
        self.bookings.crews.pop(project.key, None)
        for each in self.due:
            is_theirs = each.key == project.key or not own.isdisjoint(self._rosters[each.key])
            if is_theirs and each.key not in self.stalled:
                self._book_again(each, own)
        return own

    def _book_again(self, project: Task, keys: Collection[str]) -> None:
        """Just these people. The rest of its crew stay as they are, and all keep their order."""
        rest = [w for w in self.bookings.crews.get(project.key, ()) if w.character not in keys]
        theirs = tuple(w for w in project.workers if w.character in keys)
        self._book_project(project.but(workers=theirs), {})
        places, crew = self._rosters[project.key], [*rest, *self.bookings.crews[project.key]]
        crew.sort(key=lambda worker: places.get(worker.character, len(places)))
        self.bookings.crews[project.key] = tuple(crew)

    def note_end(self, project: Task) -> None:
        """A project is over. Its people, and those that wait for it, move on the next day."""
        self.tasks[project.key] = project
        self.changes_on = 0

    def move_to(self, day: int) -> bool:
        """So many days have gone by since the start. True if the bookings were made afresh."""
        if self.changes_on is None or day < self.changes_on:
            return False
        self.count_down_to(day)
        self._book()
        return True

    def count_down_to(self, day: int) -> None:
        """Take the days that have gone by off handwork, and off lines for so many days."""
        self.handwork = tuple(self._caught_up(each, day) for each in self.handwork)
        days, self._day = day - self._day, day
        for key, running in self._running.items():
            routine = self.routines[key]
            self.routines[key] = routine._replace(
                lines=tuple(_shortened(routine.lines, running, days)),
                work=tuple(_shortened(routine.work, running_now(routine.work), days)),
            )

    def _caught_up(self, shift: HandShift, day: int) -> HandShift:
        days = self.agenda.working_days(self._day, day, every_day=self._never_rests(shift))
        hours = self.bookings.by_hand.get((shift.character, shift.project), 0)
        return shift._replace(left=round(shift.left - days * hours, 6))

    def _never_rests(self, shift: HandShift) -> bool:
        return shift.project in self.tasks and self.tasks[shift.project].every_day

    def _book(self) -> None:
        self.bookings = Bookings(off=self.absences.off_on(self._day))
        for key, patients in self.absences.care_on(self._day).items():
            self.bookings.days[key] = PersonDay(care=patients * HOURS_OF_CARE)
        self._running = {}
        planned = planned_hours(self.routines)
        days_left: list[int | None] = [*self._book_handwork()]
        if change := self.absences.next_change(self._day):
            days_left.append(change - self._day)
        # Those whose turn comes each day, in the GM's order.
        self.due = [p for p in self.snapshot.projects if is_worked(self.tasks[p.key], self.tasks)]
        for project in self.due:
            if project.key not in self.stalled:
                self._book_project(project, planned[project.key])
        for key, routine in self.routines.items():
            # Someone's own plan waits for them. Their crew's goes on.
            if not (key in self.bookings.off and routine.plan_key == key):
                self._book_study(key, routine)
        self._book_teachers()
        for key, running in self._running.items():
            routine = self.routines[key]
            days_left += [routine.work[at].days for at in running_now(routine.work)]
            days_left += [routine.lines[at].days for at in running]
        soonest = min(filter(None, days_left), default=None)
        self.changes_on = soonest and self._day + soonest

    def _book_handwork(self) -> Iterator[int]:
        """Gives the number of days for which each part of it stays as it is today."""
        for shift, hours in todays_hours(self.handwork):
            day, job = self.bookings.day_of(shift.character), ProjectHours(shift.project, hours, ())
            self.bookings.days[shift.character] = day._replace(jobs=(*day.jobs, job))
            self.bookings.by_hand[shift.character, shift.project] = hours
            days, every_day = int(shift.left / hours + 1e-6), self._never_rests(shift)
            yield self.agenda.days_for(days, self._day, LONGEST_SPAN // DAY, every_day=every_day)

    def _at_their_best(self, project: Task, worker: Worker) -> Worker:
        """For one whom a plan or a move has put on a project that allows several skills."""
        who = self.snapshot.people[worker.character]
        return with_best_skill(
            project, worker, who, lambda title: level_in(who, title, 0, Rust.OFF)
        )

    def _book_project(self, project: Task, planned: Mapping[str, float]) -> None:
        """A plan's hours stand in for those on the roster."""
        people, crew = self.snapshot.people, []
        workers = roster_of(project, self.routines)
        roster = {w.character: w for w in workers if w.character in people}
        for key, hours in planned.items():
            worker = roster.get(key) or Worker(character=key, name=people[key].name)
            roster[key] = worker.but(hours=hours)
        for key, booked in roster.items():
            if key in self.bookings.off:
                continue
            worker = booked if booked.choice else self._at_their_best(project, booked)
            day = self.bookings.day_of(key)
            if done := self.bookings.by_hand.get((key, project.key), 0):
                day = day._replace(jobs=tuple(j for j in day.jobs if j.project != project.key))
                self.bookings.days[key] = day
            room = min(PROJECT_HOURS, MAX_HOURS_A_DAY - day.care) - day.project_hours
            hours = self._fit(key, "project", project.name, worker.hours, room)
            if share := share_of_the_rest(worker.hours, hours, done):
                crew.append(worker if share == worker.hours else worker.but(hours=share))
            if hours:
                skills = _skills_used(project, worker)
                job = ProjectHours(project.key, max(hours, done), skills, project.every_day)
                self.bookings.days[key] = day._replace(jobs=(*day.jobs, job))
        self.bookings.crews[project.key] = tuple(crew)

    def _book_study(self, key: str, routine: Routine) -> None:
        """Lines for so many days run side by side if they fit, and otherwise take turns."""
        day, lines = self.bookings.day_of(key), routine.lines
        room, given = MAX_HOURS_A_DAY - day.hours, dict[int, float]()
        for at in sorted(range(len(lines)), key=lambda at: bool(lines[at].days)):
            line = lines[at]
            if line.days and line.way.hours > room and any(lines[each].days for each in given):
                continue
            given[at] = self._fit(key, "study", subject(line), line.way.hours, room)
            room -= given[at]
        self._running[key] = list(given)
        study = [_for_hours(lines[at], given[at]) for at in sorted(given) if given[at]]
        if study and key not in self.bookings.off:
            self.bookings.days[key] = day._replace(study=tuple(study))

    def _book_teachers(self) -> None:
        """A teacher's hours are booked once for all who study that skill with them."""
        days = self.bookings.days
        wanted: dict[tuple[str, str], Lecture] = {}
        for day in days.values():
            own: dict[tuple[str, str], float] = defaultdict(float)
            for line in day.study:
                if course := self._class_of(line):
                    own[course] += line.way.hours
                    longest = wanted[course].hours if course in wanted else 0
                    wanted[course] = Lecture(subject(line), max(own[course], longest))
        given = {}
        for (teacher, skill), lecture in wanted.items():
            day = self.bookings.day_of(teacher)
            room = MAX_HOURS_A_DAY - day.hours
            is_off = teacher in self.bookings.off
            hours = (
                0 if is_off else self._fit(teacher, "teaching", lecture.skill, lecture.hours, room)
            )
            given[teacher, skill] = hours
            if hours:
                days[teacher] = day._replace(
                    teaching=(*day.teaching, Lecture(lecture.skill, hours))
                )
        if any(given[course] < lecture.hours for course, lecture in wanted.items()):
            for key, day in days.items():
                days[key] = day._replace(study=tuple(self._as_taught(day.study, dict(given))))

    def _as_taught(
        self, study: Sequence[Line], left: dict[tuple[str, str], float]
    ) -> Iterator[Line]:
        """The hours for which a teacher is busy are spent alone."""
        for line in study:
            if not (course := self._class_of(line)):
                yield line
                continue
            taught = min(line.way.hours, left[course])
            left[course] -= taught
            if taught:
                yield _for_hours(line, taught)
            if taught < line.way.hours:
                yield line.but(way=Way(hours=line.way.hours - taught))

    def _class_of(self, line: Line) -> tuple[str, str] | None:
        teacher = self.snapshot.teachers.get(line.way.teacher or "")
        return (teacher, fold(subject(line))) if teacher and not line.upkeep else None

    def _fit(
        self,
        key: str,
        kind: Literal["project", "study", "teaching"],
        what: str,
        wanted: float,
        room: float,
    ) -> float:
        room = max(round(room, 6), 0)
        if wanted <= room + 1e-6:
            return wanted
        first = [job.project for job in self.bookings.day_of(key).jobs]
        taken_by = tuple(self.names[each] for each in first)
        taken_by += ("care of the hurt",) if self.bookings.day_of(key).care > PROJECT_HOURS else ()
        by_hand = tuple(self.names[each] for each in first if (key, each) in self.bookings.by_hand)
        self.bookings.shortfalls.append(Shortfall(key, kind, what, wanted, room, taken_by, by_hand))
        return room


def planned_hours(routines: Mapping[str, Routine]) -> dict[str, dict[str, float]]:
    """The hours that plans give today, by project and then by character."""
    planned: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for key, routine in routines.items():
        for line in (routine.work[at] for at in running_now(routine.work)):
            if key not in line.excused:
                planned[line.project][key] += line.hours
    return planned


def roster_of(project: Task, routines: Mapping[str, Routine]) -> Iterator[Worker]:
    """Its workers, each with no more hours than their plan's lines for so many days leave today."""
    for worker in project.workers:
        routine = routines.get(worker.character)
        taken = _hours_in_turn(routine.work, worker.character) if routine else 0
        free = max(PROJECT_HOURS - taken, 0)
        yield worker.but(hours=min(worker.hours, free)) if taken else worker


def _hours_in_turn(work: Sequence[ProjectLine], character: str) -> float:
    running = (work[at] for at in running_now(work))
    return sum(line.hours for line in running if line.days and character not in line.excused)


def share_of_the_rest(asked: float, given: float, done: float) -> float:
    """The booking with which someone takes part in the rounds that are left of a project's day,
    when some of the hours that they can give it have been `done` by hand."""
    if not done or given >= asked:
        return given
    return round(asked * max(given - done, 0) / (asked - done), 6)


def subject(line: Line) -> str:
    """The skill that a line names, without any type."""
    return split_type(line.skill)[0]


def _skills_used(project: Task, worker: Worker) -> tuple[str, ...]:
    """A leader's hours are in Leadership, even if they work too."""
    leads = (LEADERSHIP,) if worker.character == project.leader else ()
    return (*leads, worker.skill or project.skill) if project.skill and worker.works else leads


def _for_hours(line: Line, hours: float) -> Line:
    return line.but(way=line.way.but(hours=hours), days=None)


def _shortened(lines: Sequence[AnyLine], running: Sequence[int], days: int) -> Iterator[AnyLine]:
    for at, line in enumerate(lines):
        if not (line.days and at in running):
            yield line
        elif line.days > days:
            yield line.but(days=line.days - days)
