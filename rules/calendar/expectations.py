"""What a span is expected to bring, with every roll at its average and none made.

It counts mild setbacks, the chain of waits, stalls, shortages and skills that rise on the job.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from rules.calendar.bookings import (
    FREE_DAY,
    Bookings,
    PersonDay,
    ProjectHours,
    Shortfall,
    Timetable,
)
from rules.calendar.crews import Staffing
from rules.calendar.events import CalendarEvent, under
from rules.calendar.expected_skills import ExpectedSkills
from rules.calendar.person_days import (
    JOB_BLOCK,
    job_course,
    job_hours,
    kept_in_use,
    passage_of,
    pursued,
)
from rules.calendar.projects import (
    after_a_stalled_day,
    days_in,
    round_length,
    schedule_of,
    time_in_hand,
)
from rules.calendar.snapshot import CalendarSnapshot
from rules.calendar.store_days import StoreDays
from rules.characters import Character
from rules.dates.workdays import Workdays
from rules.learning.ladder import Standings
from rules.learning.plans import Line
from rules.learning.previews import Preview, mean
from rules.learning.settings import Rust
from rules.skills import Skill
from rules.spans import DAY, WORKING_DAY
from rules.stores.upkeep import SpanGoods
from rules.tasks.batches import Batches
from rules.tasks.odds import passing_chance
from rules.tasks.setbacks import GROWS_ONE_IN, mild_cost
from rules.tasks.tables import SETBACK, regeneration_chances
from rules.tasks.task import MAX_POINTS, PROJECT_HOURS, SetbackPolicy, Status, Task
from rules.tasks.workforce import Workforce

CLUMSY = 6  # at this level or less, more rolls than 17 and 18 fail critically


@dataclass
class ExpectedWork:
    """Days are counted from 1, at the start of the span."""

    project: Task
    first_day: int
    progress: float
    points: float
    time: int  # working time in hand
    batches: Batches
    last_day: int | None = None  # if it is expected to end
    status: Status = Status.LIVE
    setbacks: float = 0
    people: int = 0  # the most on any day
    is_unled: bool = False  # on some day it needs a leader, and has none or only for some hours
    leadership: int | None = None  # the lowest on any day when its people need their leader
    clumsy: int = 0  # the most on any day whose low level makes setbacks more frequent
    rested: int = 0  # time on rest days, toward regeneration
    stalls: dict[int, tuple[str, ...]] = field(default_factory=dict)  # the goods lacked, by day
    stalled_days: int = 0
    _pace: tuple[float, float, float] = (0, 0, 0)  # progress, setbacks and growth in a round

    def staff(self, crew: Workforce) -> None:
        self.people = max(self.people, crew.people)
        levels = [each.level for each in crew.labourers if each.level is not None]
        self.clumsy = max(self.clumsy, sum(level <= CLUMSY for level in levels))
        if crew.leader and crew.needs_leader:
            lowest = crew.leadership if self.leadership is None else self.leadership
            self.leadership = min(lowest, crew.leadership)
        progress = setbacks = growth = 0.0
        for each in crew.labourers:
            table, share, led = each.table, each.worker.hours / PROJECT_HOURS, 1.0
            if crew.can_be_halved(each):
                led = passing_chance(crew.leadership) * crew.share_with_leader(each)
                self.is_unled |= crew.share_with_leader(each) < 1
            progress += share * (led * table.mean() + (1 - led) * table.mean(halved=True))
            if self.project.setbacks is not SetbackPolicy.IGNORE:
                risk = share * table.chances[SETBACK]
                setbacks += risk
                growth += risk / GROWS_ONE_IN * mild_cost(table, self.project.set_total)
        self._pace = progress, setbacks, growth

    def work_day(self, day: int) -> None:
        project, (progress, setbacks, growth) = self.project, self._pace
        rounds, self.time = divmod(self.time + WORKING_DAY, round_length(project))
        if rounds < 0:
            self.time += rounds * round_length(project)
        for _ in range(rounds):
            if progress and not self.batches.begin():
                break
            self.progress += progress
            self.points = min(self.points + growth, MAX_POINTS)
            self.setbacks += setbacks
            is_at_total = self._is_at_total
            if is_at_total and self.batches.left > 1:
                surplus = self.progress + 1e-6 - self.points
                self.progress = self.batches.go_on(surplus, project.set_total)
                self.points = project.set_total
                is_at_total = self._is_at_total
            if is_at_total:
                self.batches.end()
                self.status, self.last_day = Status.DONE, day
                return
            if project.regeneration and not self._survives(1, day):
                return
        if self.batches.lacks:
            self.stalls[day] = self.batches.lacks

    @property
    def _is_at_total(self) -> bool:
        return self.progress + 1e-6 >= self.points and not self.project.hopeless

    def stalled_day(self, day: int) -> None:
        self.time = after_a_stalled_day(self.time)
        self.stalls[day] = self.batches.lacks
        self.stalled_days += 1

    def rest_day(self, day: int) -> None:
        rounds, self.rested = divmod(self.rested + WORKING_DAY, round_length(self.project))
        if self.project.regeneration:
            self._survives(rounds, day)

    def _survives(self, rounds: int, day: int) -> bool:
        """It regenerates for so many rounds."""
        project = self.project
        won_back = rounds * mean(regeneration_chances(project.regeneration))
        self.progress = max(self.progress - won_back, project.floor)
        if project.is_lost_at(self.progress):
            self.status, self.last_day = Status.LOST, day
        return self.status is not Status.LOST


class ExpectedLesson(NamedTuple):
    """What one person's hours on projects are expected to teach."""

    character: str
    owner_id: int | None
    skill: str
    hours: float
    banked: float  # afterwards
    rolls: int
    gain: float | None  # in points; None while the sheet lacks the skill's type


@dataclass
class Expectation:
    days: int
    work: list[ExpectedWork] = field(default_factory=list)  # of those that are worked at all
    study: Preview = field(default_factory=Preview)
    lessons: list[ExpectedLesson] = field(default_factory=list)
    shortfalls: list[Shortfall] = field(default_factory=list)
    busy_until: dict[str, int] = field(default_factory=dict)  # each person's last booked day
    goods: SpanGoods = field(default_factory=SpanGoods)


def expect(
    snapshot: CalendarSnapshot, span: int, at_each_step: Callable[[], None] = lambda: None
) -> Expectation:
    """A step is a day or a person. The caller may pause there for other work."""
    days = _AverageDays(snapshot, days_in(snapshot.now, span))
    expected, timetable, spent = days.play(at_each_step), days.timetable, days.spent
    agenda, standings, settings = timetable.agenda, Standings(), snapshot.settings
    can_fade = settings.decay or settings.rust is not Rust.OFF
    for key, character in snapshot.people.items():
        at_each_step()
        routine = timetable.routines.get(key)
        to_come = routine.lines if routine and routine.carries_on else ()
        if can_fade or key in snapshot.routines:
            _add_study(expected, snapshot, span, key, spent[key], to_come, agenda, standings)
        expected.lessons += _lessons(snapshot, character, spent[key], agenda, standings)
    return expected


class _AverageDays:
    """It takes the days, and each day's projects, in the same order as the engine."""

    def __init__(self, snapshot: CalendarSnapshot, days: int) -> None:
        self.snapshot, self.day = snapshot, 0
        self.expected = Expectation(days)
        self.timetable, self.stores = Timetable(snapshot), StoreDays(snapshot)
        self._skills = ExpectedSkills(snapshot, self.timetable.agenda, days)
        # Each way in which each person spends their days, with the days from and to.
        self.spent: dict[str, list[tuple[PersonDay, int, int]]] = defaultdict(list)
        self._sites: dict[str, ExpectedWork] = {}
        self._staffing: dict[str, Staffing] = defaultdict(lambda: Staffing(snapshot.settings.rust))
        self._staffed: dict[str, object] = {}  # what each site's pace was worked out from
        self._since: dict[str, tuple[PersonDay, int]] = {}  # each person's day, and from when
        self._shortfalls: dict[Shortfall, None] = {}
        self._bookings_seen: Bookings | None = None

    def play(self, at_each_step: Callable[[], None]) -> Expectation:
        expected, timetable, sites = self.expected, self.timetable, self._sites
        self._note_bookings(self.snapshot.people)
        while self.day < expected.days:
            at_each_step()
            if timetable.due:
                self._work_day()
            else:
                last_day = min(timetable.changes_on or expected.days, expected.days)
                self.day = self.stores.next_change(last_day)
            if timetable.bookings is not self._bookings_seen:
                self._bookings_seen = timetable.bookings
                self._shortfalls |= dict.fromkeys(timetable.bookings.shortfalls)
            self.stores.reach(self.day)
            for key in self._skills.reach(self.day):
                self._staffed.pop(key, None)
            if timetable.move_to(self.day):
                self._staffed.clear()
                self._note_bookings(self.snapshot.people)
        self._note_bookings(self.snapshot.people)
        timetable.count_down_to(self.day)
        expected.work = [sites[each.key] for each in self.snapshot.projects if each.key in sites]
        expected.shortfalls = list(self._shortfalls)
        expected.goods = self.stores.close(self.day)
        return expected

    def _work_day(self) -> None:
        timetable, today = self.timetable, self.day + 1
        is_rest, in_force = timetable.agenda.is_rest(self.day), timetable.agenda.in_force(self.day)
        working = [self._site(project) for project in timetable.due]
        for site in working:
            if is_rest and not site.project.every_day:
                self._staff(site, in_force)
                site.rest_day(today)
                continue
            has_goods = site.batches.has_goods()
            if has_goods == (site.project.key in timetable.stalled):
                self._note_bookings(timetable.restall(site.project, self.day))
            self._staff(site, in_force)
            (site.work_day if has_goods else site.stalled_day)(today)
        self.day = today
        for site in working:
            if site.last_day:
                timetable.note_end(site.project.but(status=site.status))

    def _site(self, project: Task) -> ExpectedWork:
        if project.key not in self._sites:
            task = self.timetable.agenda.as_on(self.day, project)
            time, batches = time_in_hand(task), Batches(task, self.stores.stock)
            site = ExpectedWork(task, self.day + 1, task.progress, task.points, time, batches)
            site.rested, self._sites[project.key] = schedule_of(task).rested, site
        return self._sites[project.key]

    def _staff(self, site: ExpectedWork, in_force: Sequence[CalendarEvent]) -> None:
        key, people = site.project.key, self._skills.people
        booked = self.timetable.bookings.crews.get(key)
        terms = booked, in_force, self.stores.modifiers
        if booked is not None and terms != self._staffed.get(key):
            self._staffed[key], task = terms, under(site.project, in_force)
            crew = self.stores.crew_as_kept(task, booked)
            moment = self.timetable.absences.moment(self.day)
            site.staff(self._staffing[key].usual_crew(task, crew, people, moment))

    def _note_bookings(self, keys: Iterable[str]) -> None:
        """These people's days may differ from this morning on."""
        bookings = self.timetable.bookings
        for key in keys:
            booked, first = self._since.get(key, (FREE_DAY, 0))
            today = bookings.day_of(key) if self.day < self.expected.days else FREE_DAY
            if today != booked:
                self._since[key] = today, self.day
                self._skills.follow(key, today, self.day)
                if first < self.day and booked != FREE_DAY:
                    self.spent[key].append((booked, first, self.day))
                    self.expected.busy_until[key] = self.day


def _add_study(
    expected: Expectation,
    snapshot: CalendarSnapshot,
    span: int,
    key: str,
    spent: Sequence[tuple[PersonDay, int, int]],
    to_come: Sequence[Line],
    workdays: Workdays,
    standings: Standings,
) -> None:
    """`spent` has each way in which they spend their days, with the days from and to."""
    before = character = snapshot.people[key]
    hours: dict[Line, float] = defaultdict(float)
    last_day: dict[Line, int] = {}
    last_spent = {booked: last for booked, _, last in spent}
    for booked, first, last in spent:
        if last == last_spent[booked]:
            until = snapshot.now + (span if last == expected.days else last * DAY)
            character = kept_in_use(character, booked, until)
        for line in booked.study:
            alike = line.but(way=line.way.but(hours=0))
            hours[alike] += line.way.hours * workdays.working_days(first, last)
            last_day[alike] = last
    working = partial(workdays.working_days, 0)
    lines = [
        line.but(way=line.way.but(hours=hours[line] / max(working(days), 1)), days=days)
        for line, days in last_day.items()
    ]
    faculty = snapshot.faculty(snapshot.people)
    pursuits = pursued(character, lines, expected.days, faculty, working)
    between, today = (snapshot.now, snapshot.now + span), spent[-1][0] if spent else PersonDay()
    passage = passage_of(character, pursuits, between, snapshot.settings, to_come, today, standings)
    routine = snapshot.routines.get(key)
    expected.study.add(before, passage, routine.name if routine else None)


def _lessons(
    snapshot: CalendarSnapshot,
    character: Character,
    spent: Sequence[tuple[PersonDay, int, int]],
    workdays: Workdays,
    standings: Standings,
) -> Iterator[ExpectedLesson]:
    hours: dict[str, float] = defaultdict(float)
    skills: dict[str, Skill] = {}
    worked: dict[ProjectHours, int] = defaultdict(int)
    for booked, first, last in spent:
        for job in booked.jobs:
            worked[job] += workdays.working_days(first, last, every_day=job.every_day)
    for job, days in worked.items():
        for key, (skill, daily) in job_hours(character, PersonDay(jobs=(job,))).items():
            skills[key] = skill
            hours[key] += daily * days
    for key, skill in skills.items():
        rolls, banked = divmod(character.training.on_the_job.get(key, 0) + hours[key], JOB_BLOCK)
        gain = None
        if found := job_course(character, skill, int(rolls), snapshot.settings, standings):
            points, ledger = found[0].points, character.training.ledger.get(key, 0)
            gain = mean(found[1].chances(points, ledger)) - points if rolls else 0
        name, owner = character.name, character.owner_id
        yield ExpectedLesson(name, owner, skill.title, hours[key], banked, int(rolls), gain)
