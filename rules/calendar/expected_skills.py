"""The sheets of everyone on a project, as work raises their skills at the average rate."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

from rules.calendar.bookings import PersonDay, ProjectHours
from rules.calendar.crews import skill_used
from rules.calendar.person_days import JOB_BLOCK, job_course, job_hours
from rules.calendar.snapshot import CalendarSnapshot
from rules.dates.workdays import Workdays
from rules.learning.ladder import Standing, Standings, with_points
from rules.learning.previews import mean
from rules.learning.study import Course
from rules.levels.ladder import Ladder
from rules.tasks.task import PROJECT_HOURS


@dataclass
class _Trade:
    """One person's skill."""

    standing: Standing  # at the start
    course: Course  # of one block on the job
    banked: float
    points: float
    level: int | None


@dataclass
class _Learner:
    jobs: tuple[ProjectHours, ...] = ()
    since: int = 0  # the day up to which their hours are banked
    is_watched: bool = False
    trades: dict[str, _Trade] = field(default_factory=dict)
    taught_by: dict[ProjectHours, _Trade | None] = field(default_factory=dict)


class ExpectedSkills:
    """Each person is looked at only on the days when a learning roll could be due."""

    def __init__(self, snapshot: CalendarSnapshot, workdays: Workdays, days: int) -> None:
        self.people = dict(snapshot.people)
        self._snapshot, self._workdays, self._days = snapshot, workdays, days
        self._learners: dict[str, _Learner] = defaultdict(_Learner)
        self._due: dict[int, list[str]] = defaultdict(list)
        self._standings = Standings()
        self._gains: dict[tuple[Ladder, int], float] = {}

    def follow(self, key: str, today: PersonDay, day: int) -> None:
        """From this day on, they spend their days so."""
        banked = max(self.people[key].training.on_the_job.values(), default=0)
        if banked + self._days * PROJECT_HOURS < JOB_BLOCK:  # as for most, in a short span
            return
        learner = self._learners[key]
        self._bank(learner, day)
        learner.jobs = tuple(job for job in today.jobs if self._trade_for(key, job))
        if not learner.is_watched:
            self._watch(key, day)

    def reach(self, day: int) -> set[str]:
        """Gives the projects of those whose level has risen by this morning."""
        projects: set[str] = set()
        for key in [key for due in sorted(self._due) if due <= day for key in self._due.pop(due)]:
            learner = self._learners[key]
            self._bank(learner, day)
            for trade in learner.trades.values():
                if self._learn(key, trade):
                    projects.update(job.project for job in learner.taught_by)
            self._watch(key, day)
        return projects

    def _trade_for(self, key: str, job: ProjectHours) -> _Trade | None:
        learner, character = self._learners[key], self._snapshot.people[key]
        if job not in learner.taught_by:
            learner.taught_by[job], settings = None, self._snapshot.settings
            for title, (skill, _) in job_hours(character, PersonDay(jobs=(job,))).items():
                if found := job_course(character, skill, 1, settings, self._standings):
                    banked, points = character.training.on_the_job.get(title, 0), found[0].points
                    trade = _Trade(*found, banked, points, found[0].ladder.level(points))
                    learner.taught_by[job] = learner.trades.setdefault(title, trade)
        return learner.taught_by[job]

    def _bank(self, learner: _Learner, day: int) -> None:
        for job in learner.jobs:
            if trade := learner.taught_by[job]:
                days = self._workdays.working_days(learner.since, day, every_day=job.every_day)
                trade.banked += job.hours * days
        learner.since = day

    def _watch(self, key: str, day: int) -> None:
        learner = self._learners[key]
        learner.is_watched = bool(learner.jobs)
        if learner.is_watched:
            to_go = JOB_BLOCK - max(trade.banked for trade in learner.trades.values())
            self._due[day + max(math.ceil(to_go / PROJECT_HOURS), 1)].append(key)

    def _learn(self, key: str, trade: _Trade) -> bool:
        rolls, trade.banked = divmod(trade.banked, JOB_BLOCK)
        for _ in range(int(rolls)):
            trade.points += self._gain(trade, round(trade.points))
        points = round(trade.points)
        if not rolls or (level := trade.standing.ladder.level(points)) == trade.level:
            return False
        trade.level, character = level, self.people[key]
        skill = skill_used(character, trade.standing.skill.title) or trade.standing.skill
        self.people[key] = with_points(character, self._standings.of(character, skill), points)[0]
        return True

    def _gain(self, trade: _Trade, points: int) -> float:
        terms = trade.standing.ladder, points
        if terms not in self._gains:
            self._gains[terms] = mean(trade.course.chances(points)) - points
        return self._gains[terms]
