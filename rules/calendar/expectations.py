"""What a span is expected to bring, with every roll at its average and none made.

It counts mild setbacks and the chain of waits. It does not count skills that rise on the way.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from rules.calendar.bookings import PersonDay, Shortfall, Timetable
from rules.calendar.crews import Staffing
from rules.calendar.person_days import (
    JOB_BLOCK,
    job_course,
    job_hours,
    kept_in_use,
    passage_of,
    pursued,
)
from rules.calendar.projects import days_in, round_length, schedule_of, time_in_hand
from rules.calendar.snapshot import CalendarSnapshot
from rules.characters import Character
from rules.dates.workdays import Workdays
from rules.learning.plans import Line
from rules.learning.previews import Preview, mean
from rules.skills import Skill
from rules.spans import DAY, WORKING_DAY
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
    last_day: int | None = None  # if it is expected to end
    status: Status = Status.LIVE
    setbacks: float = 0
    people: int = 0  # the most on any day
    is_unled: bool = False  # on some day it needs a leader, and has none or only for some hours
    leadership: int | None = None  # the lowest on any day when its people need their leader
    clumsy: int = 0  # the most on any day whose low level makes setbacks more frequent
    is_unstaffed: bool = False  # on some day nobody works on it
    rested: int = 0  # time on rest days, toward regeneration
    _pace: tuple[float, float, float] = (0, 0, 0)  # progress, setbacks and growth in a round

    def staff(self, crew: Workforce) -> None:
        self.people = max(self.people, crew.people)
        self.is_unstaffed |= not crew.labourers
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
            self.progress += progress
            self.points = min(self.points + growth, MAX_POINTS)
            self.setbacks += setbacks
            if self.progress + 1e-6 >= self.points and not project.hopeless:
                self.status, self.last_day = Status.DONE, day
                return
            if project.regeneration and not self._survives(1, day):
                return

    def rest_day(self, day: int) -> None:
        rounds, self.rested = divmod(self.rested + WORKING_DAY, round_length(self.project))
        if self.project.regeneration:
            self._survives(rounds, day)

    def _survives(self, rounds: int, day: int) -> bool:
        """It regenerates for so many rounds."""
        project = self.project
        won_back = rounds * mean(regeneration_chances(project.regeneration))
        self.progress = max(self.progress - won_back, project.floor)
        if project.lost_at is not None and self.progress <= project.lost_at:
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


def expect(snapshot: CalendarSnapshot, span: int) -> Expectation:
    expected = Expectation(days_in(snapshot.now, span))
    timetable, sites = Timetable(snapshot), dict[str, ExpectedWork]()
    spent: dict[str, list[tuple[PersonDay, int, int]]] = defaultdict(list)
    day = 0
    while day < expected.days:
        bookings, first = timetable.bookings, day
        day = _work_until_a_change(snapshot, timetable, sites, day, expected.days)
        expected.shortfalls += bookings.shortfalls
        for key, booked in bookings.days.items():
            same = spent[key] and spent[key][-1][0] == booked and spent[key][-1][2] == first
            spent[key].append((booked, spent[key].pop()[1] if same else first, day))
            expected.busy_until[key] = day
        timetable.move_to(day)
    timetable.count_down_to(day)
    expected.work = [sites[project.key] for project in snapshot.projects if project.key in sites]
    expected.shortfalls = list(dict.fromkeys(expected.shortfalls))
    for key, character in snapshot.people.items():
        routine = timetable.routines.get(key)
        to_come = routine.lines if routine and routine.carries_on else ()
        _add_study(expected, snapshot, span, key, spent[key], to_come, timetable.agenda)
        expected.lessons += _lessons(snapshot, character, spent[key], timetable.agenda)
    return expected


def _work_until_a_change(
    snapshot: CalendarSnapshot,
    timetable: Timetable,
    sites: dict[str, ExpectedWork],
    day: int,
    last_day: int,
) -> int:
    """Work the projects for as long as bookings and modifiers hold. Gives the day reached."""
    agenda, working = timetable.agenda, []
    until = min(timetable.changes_on or last_day, last_day)
    if timetable.bookings.crews:
        until = min(agenda.next_change(day) or until, until)
    for key, booked in timetable.bookings.crews.items():
        task = agenda.as_on(day, timetable.tasks[key])
        fresh = ExpectedWork(task, day + 1, task.progress, task.points, time_in_hand(task))
        fresh.rested = schedule_of(task).rested
        working.append(sites.setdefault(key, fresh))
        staffing = Staffing(snapshot.settings.rust)
        moment = timetable.absences.moment(day)
        working[-1].staff(staffing.usual_crew(task, booked, snapshot.people, moment))
    while working and day < until:
        is_rest, day = agenda.is_rest(day), day + 1
        for site in working:
            (site.rest_day if is_rest and not site.project.every_day else site.work_day)(day)
            if site.last_day:
                timetable.note_end(site.project.but(status=site.status))
                until = day
    return until


def _add_study(
    expected: Expectation,
    snapshot: CalendarSnapshot,
    span: int,
    key: str,
    spent: Sequence[tuple[PersonDay, int, int]],
    to_come: Sequence[Line],
    workdays: Workdays,
) -> None:
    """`spent` has each way in which they spend their days, with the days from and to."""
    before = character = snapshot.people[key]
    hours: dict[Line, float] = defaultdict(float)
    last_day: dict[Line, int] = {}
    for booked, first, last in spent:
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
    passage = passage_of(character, pursuits, between, snapshot.settings, to_come, today)
    routine = snapshot.routines.get(key)
    expected.study.add(before, passage, routine.name if routine else None)


def _lessons(
    snapshot: CalendarSnapshot,
    character: Character,
    spent: Sequence[tuple[PersonDay, int, int]],
    workdays: Workdays,
) -> Iterator[ExpectedLesson]:
    hours: dict[str, float] = defaultdict(float)
    skills: dict[str, Skill] = {}
    for booked, first, last in spent:
        for job in booked.jobs:
            days = workdays.working_days(first, last, every_day=job.every_day)
            for key, (skill, daily) in job_hours(character, PersonDay(jobs=(job,))).items():
                skills[key] = skill
                hours[key] += daily * days
    for key, skill in skills.items():
        rolls, banked = divmod(character.training.on_the_job.get(key, 0) + hours[key], JOB_BLOCK)
        gain = None
        if found := job_course(character, skill, int(rolls), snapshot.settings):
            points, ledger = found[0].points, character.training.ledger.get(key, 0)
            gain = mean(found[1].chances(points, ledger)) - points
        name, owner = character.name, character.owner_id
        yield ExpectedLesson(name, owner, skill.title, hours[key], banked, int(rolls), gain)
