"""Playing a span of the clock a day at a time, for projects, study, teaching and decay together.

`play_span` changes nothing and can run in any process, so a forecast may play one snapshot many
times. Its cost is linear in days and in people.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.calendar.bookings import LEADERSHIP, Timetable, subject
from rules.calendar.manual_hours import HandShift
from rules.calendar.person_days import DailyLife
from rules.calendar.project_run import ProjectRun
from rules.calendar.projects import days_in
from rules.calendar.reports import ProjectReport
from rules.calendar.snapshot import CalendarSnapshot, Routine
from rules.calendar.store_days import StoreDays
from rules.characters import Character
from rules.dice import Dice
from rules.learning.events import Unlisted
from rules.learning.ladder import Standings
from rules.learning.previews import Rusting, new_rust
from rules.learning.settings import Rust
from rules.learning.span_lived import Progress
from rules.people.news import Absence, AbsenceSeen
from rules.spans import DAY
from rules.stores.stock import Stock
from rules.stores.upkeep import SpanGoods
from rules.tasks.task import Task, Worker

MAX_NPC_DECAY_LISTED = 10_000  # skills in one report; the rest are rolled too, and counted


@dataclass(frozen=True)
class PlayedSpan:
    span: int  # what really passed, which is less than was asked if the clock was stopped
    projects: list[tuple[Task, ProjectReport]]  # those that were worked, in the GM's order
    people: dict[str, Character]  # those who changed, unless `keep` has taken them
    progress: list[Progress]  # of study and decay
    rusting: list[Rusting]
    routines: dict[str, Routine]  # as they stand afterwards
    # For each project that ended: its people as they were at the end of that day.
    finishers: dict[str, dict[str, Character]]
    unlisted: Unlisted
    handwork: tuple[HandShift, ...]  # that the clock has still to catch up with
    absences: list[Absence]
    goods: SpanGoods


def play_span(
    snapshot: CalendarSnapshot,
    span: int,
    dice: Dice,
    *,
    until_news: bool = False,
    on_day: Callable[[int, int], None] | None = None,
    on_stock: Callable[[int, Stock], None] | None = None,
    keep: Callable[[Character], None] | None = None,
) -> PlayedSpan:
    """With `until_news`, stop after a day with a setback to choose, a milestone, a finish, a
    stall or a shortage, and on the morning of an event. One that opens something always stops it.

    `on_day` is told how many days have been played, and of how many, and `on_stock` is shown the
    stores after so many days. `keep` takes each person who has changed as soon as they are done,
    since a town's thousands of new sheets would fill a small host's memory.
    """
    run, days = _Run(snapshot, span, dice, asks=until_news), days_in(snapshot.now, span)
    stop = run.agenda.first_stop(days, until_news=until_news)
    while run.day < days:
        has_news = run.play_on(stop or days)
        if on_day:
            on_day(run.day, days)
        if on_stock:
            on_stock(run.day, run.stores.stock)
        if ((has_news and until_news) or run.day == stop) and run.day < days:
            return run.close(run.day * DAY, keep, is_last=False)
        if run.day < days:
            run.start_next_day()
    return run.close(span, keep, is_last=True)


class _Run:
    def __init__(self, snapshot: CalendarSnapshot, span: int, dice: Dice, *, asks: bool) -> None:
        self.snapshot, self.dice, self.asks = snapshot, dice, asks
        self.end, self.day = snapshot.now + span, 0
        self.timetable = Timetable(snapshot, is_forecast=False)
        self.absences = self.timetable.absences
        self.agenda = self.timetable.agenda
        self.in_force = self.agenda.in_force(0)
        self.names = {project.key: project.name for project in snapshot.projects}
        self.people = dict(snapshot.people)
        # As their students last knew them: a teacher's new level counts from the next day.
        self.teachers = {key: self.people[key] for key in snapshot.teachers.values()}
        faculty, routines = snapshot.faculty(self.teachers), snapshot.routines
        standings = Standings()
        self.lives = {
            key: DailyLife(
                character,
                routines[key].name if key in routines else None,
                snapshot.now,
                snapshot.settings,
                faculty,
                self.agenda,
                standings,
            )
            for key, character in self.people.items()
        }
        self.relied_on, self.students = _reliance(snapshot)
        self.rolls_due: dict[int, set[str]] = defaultdict(set)
        self.sites: dict[str, ProjectRun] = {}
        self.stores = StoreDays(snapshot)
        self._shortages = self.stores.modifiers
        # The crews of stalled projects, for as long as their sites are still staffed rightly.
        self._stood_down: dict[str, tuple[Worker, ...]] = {}
        self.finishers: dict[str, dict[str, Character]] = {}
        self._ended: list[str] = []
        self._listed, self._unlisted = 0, Unlisted()
        self._follow_bookings(self.relied_on)

    @property
    def now(self) -> int:
        return self.snapshot.now + self.day * DAY

    def play_on(self, last_day: int) -> bool:
        """Play one day or, with no project and no patient, skip to the next that has anything."""
        working = [self.sites[project.key] for project in self.timetable.due]
        if not (working or self.absences.patients):
            last_day = self.stores.next_change(last_day)
            self.day = min(*self.rolls_due, self.timetable.changes_on or last_day, last_day)
            return self.stores.reach(self.day)
        is_rest = self.agenda.is_rest(self.day)
        news = [self._take_turn(site, is_rest=is_rest) for site in working]
        self.day += 1
        for site in working:
            if site.is_over:
                self.timetable.note_end(site.task)
                crew = self.timetable.bookings.crews.get(site.before.key, ())
                keys = [worker.character for worker in crew]
                if (book := site.before.makes) and book.author in self.people:
                    keys.append(book.author)  # even if they were elsewhere that day
                    self.rolls_due[self.day].add(book.author)
                self.finishers[site.before.key] = {key: self.people[key] for key in keys}
                self._ended.append(site.before.key)
        if self.absences.patients and self.absences.rest(self.day - 1, self.dice):
            self.timetable.changes_on = self.day
        return self.stores.reach(self.day) or any(news)

    def _take_turn(self, site: ProjectRun, *, is_rest: bool) -> bool:
        """Goods go in the GM's order, so a project stalls on what those before it have left."""
        key, today = site.before.key, self.day + 1
        if is_rest and not site.before.every_day:
            return site.rest_day(today)
        has_goods = site.has_goods()
        if has_goods == (key in self.timetable.stalled):
            self._follow_stall(site.before)
        return site.work_day(today) if has_goods else site.stalled_day(today)

    def start_next_day(self) -> None:
        if self.stores.modifiers is not self._shortages:
            before, self._shortages = self._shortages, self.stores.modifiers
            changed = {key for key, _ in before.items() ^ self._shortages.items()}
            self._staff_anew(changed)
        if (in_force := self.agenda.in_force(self.day)) != self.in_force:
            self.in_force, self._stood_down = in_force, {}
            self._staff(self.timetable.bookings.crews)
        due = self.rolls_due.pop(self.day, set())
        if self.timetable.move_to(self.day):
            self._follow_bookings(due)
        elif due:
            changed = self._catch_up(due)
            self._watch(due | changed)
            self._staff_anew(changed)

    def close(
        self, span: int, keep: Callable[[Character], None] | None, *, is_last: bool
    ) -> PlayedSpan:
        """At the very end, study that does not carry on rolls for its odd hours."""
        start, end = self.snapshot.now, self.snapshot.now + span
        self.timetable.count_down_to(self.day)
        routines, lessons = self.timetable.routines, defaultdict(list)
        people: dict[str, Character] = {}
        progress: list[Progress] = []
        rusting: list[Rusting] = []
        finishers = {key for project in self._ended for key in self.finishers[project]}
        for key in self.people:
            life = self.lives.pop(key)
            goes_on = key in routines and (routines[key].carries_on or not is_last)
            life.live_until(
                self.day, end, routines[key].lines if goes_on else (), self.dice, self.names
            )
            person = self.absences.as_left(life.character, end)
            progress += self._to_list(life.progress.values())
            rusting += new_rust(life.before, person, start, end, self.snapshot.settings.rust)
            if key in finishers:
                self.people[key] = person
            if person is not life.before and keep:
                keep(person)
            elif person is not life.before:
                people[key] = person
            for (project, _skill), lesson in life.lessons.items():
                lessons[project].append(lesson)
        self._note_finishers()
        worked = [self.sites[key] for key in self.names if key in self.sites and self.day]
        closed = [site.close(self.people) for site in worked]
        absences = self.absences.reports(end)
        return PlayedSpan(
            span=span,
            projects=[
                (
                    task,
                    report.but(
                        lessons=tuple(lessons[task.key]), absences=_of(task, report, absences)
                    ),
                )
                for task, report in closed
            ],
            people=people,
            progress=progress,
            rusting=rusting,
            routines=routines,
            finishers=self.finishers,
            unlisted=self._unlisted,
            handwork=self.timetable.handwork,
            absences=absences,
            goods=self.stores.close(self.day),
        )

    def _to_list(self, progress: Iterable[Progress]) -> Iterator[Progress]:
        """The decay of a whole town's skills is too much to list, and the rest are counted."""
        for each in progress:
            is_npc_decay = each.owner_id is None and not each.stints
            self._listed += is_npc_decay
            if is_npc_decay and self._listed > MAX_NPC_DECAY_LISTED:
                self._unlisted = self._unlisted.plus(each)
            else:
                yield each

    def _follow_bookings(self, due: Collection[str]) -> None:
        bookings, self._stood_down = self.timetable.bookings, {}
        moved = {key for key, life in self.lives.items() if life.today != bookings.day_of(key)}
        changed = self._catch_up({*due, *moved})
        for key in moved:
            self.lives[key].today = bookings.day_of(key)
        self._watch({*due, *moved, *changed})
        self._note_finishers()
        rust, stock = self.snapshot.settings.rust, self.stores.stock
        for project in self.timetable.due:
            if project.key not in self.sites:
                self.sites[project.key] = ProjectRun(
                    project, self.dice, rust, asks=self.asks, stock=stock
                )
        self._staff(bookings.crews)

    def _follow_stall(self, project: Task) -> None:
        """As `_follow_bookings`, but for no more people and projects than it bears on."""
        crews = dict(self.timetable.bookings.crews)
        keys, bookings = self.timetable.restall(project, self.day), self.timetable.bookings
        moved = set()
        for key in keys:
            life, today = self.lives[key], bookings.day_of(key)
            if life.today != today:
                if day := life.put_off(today, self.day, self.now):
                    self.rolls_due[day].add(key)
                else:
                    moved.add(key)
        changed = self._catch_up(moved)
        for key in moved:
            self.lives[key].today = bookings.day_of(key)
        self._watch(moved | changed)
        if project.key in crews and self.snapshot.settings.rust is Rust.OFF:
            self._stood_down[project.key] = crews[project.key]
        elif project.key in crews:  # they may be rusty when they come back
            self.sites[project.key].staff((), self.people, self.now)
        elif project.key in self._stood_down:
            crews[project.key] = self._stood_down.pop(project.key)
        self._staff([key for key, crew in bookings.crews.items() if crew != crews.get(key)])
        self._staff_anew(changed)

    def _staff_anew(self, people: Collection[str]) -> None:
        """These now roll against other numbers."""
        if people:
            jobs = {
                job.project
                for key in people
                if key in self.lives
                for job in self.lives[key].today.jobs
            }
            self._staff(jobs & self.timetable.bookings.crews.keys())
            self._stood_down = {
                key: crew
                for key, crew in self._stood_down.items()
                if not any(worker.character in people for worker in crew)
            }

    def _catch_up(self, keys: Collection[str]) -> set[str]:
        """Bring people up to today. Gives those with a new level, and those whom they teach."""
        changed = self._live(keys)
        teachers = changed & self.teachers.keys()
        students = {student for teacher in teachers for student in self.students[teacher]}
        self._live(students)
        self.teachers.update({key: self.people[key] for key in teachers})
        return changed | students

    def _live(self, keys: Collection[str]) -> set[str]:
        changed, routines = set(), self.timetable.routines
        for key in sorted(keys):
            life, before = self.lives[key], self.people[key]
            to_come = routines[key].lines if key in routines else ()
            life.live_until(self.day, self.now, to_come, self.dice, self.names)
            self.people[key] = life.character
            if _levels(life.character) != _levels(before):
                changed.add(key)
        return changed

    def _watch(self, keys: Collection[str]) -> None:
        """Note when to catch up with those whose levels matter to a project or a student."""
        for key in self.relied_on.keys() & keys:
            if day := self.lives[key].next_roll(self.relied_on[key], self.end):
                self.rolls_due[day].add(key)

    def _staff(self, projects: Collection[str]) -> None:
        for key in projects:
            booked = self.timetable.bookings.crews[key]
            crew = self.stores.crew_as_kept(self.sites[key].before, booked)
            self.sites[key].staff(crew, self.people, self.now, self.in_force)

    def _note_finishers(self) -> None:
        for key in self._ended:
            self.finishers[key] = {each: self.people[each] for each in self.finishers[key]}
        self._ended = []


def _reliance(snapshot: CalendarSnapshot) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """The skills of each person that a project or a student may rely on, and whom each teaches."""
    skills: dict[str, set[str]] = defaultdict(set)
    students: dict[str, set[str]] = defaultdict(set)
    for project in snapshot.projects:
        planners = [
            key
            for key, routine in snapshot.routines.items()
            if any(line.project == project.key for line in routine.work)
        ]
        for key in snapshot.people.keys() & {*planners, *(w.character for w in project.workers)}:
            skills[key].update(project.skill_names)
            skills[key].update([LEADERSHIP] if key == project.leader else [])
    for key, routine in snapshot.routines.items():
        for line in routine.lines:
            if teacher := snapshot.teachers.get(line.way.teacher or ""):
                skills[teacher] |= {"Teaching", subject(line)}
                students[teacher].add(key)
    return dict(skills), students


def _of(
    project: Task, report: ProjectReport, absences: Sequence[Absence]
) -> tuple[AbsenceSeen, ...]:
    """Its NPCs who were off on any of its days."""
    crew = {worker.character for worker in project.workers}
    return tuple(
        each.seen()
        for each in absences
        if each.is_npc and each.character in crew
        if each.back_after is None or each.back_after >= report.first_day
    )


def _levels(character: Character) -> list[int | None]:
    return [skill.level for skill in character.skills]
