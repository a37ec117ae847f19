"""The skills of everyone on a project, as work and study raise them in many trial games at once.

Arrays have a row for each game, and a column for each skill of each person.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rules.calendar.bookings import Bookings
from rules.calendar.crews import level_in, skill_used
from rules.calendar.person_days import JOB_BLOCK, job_course, pursued
from rules.calendar.snapshot import CalendarSnapshot
from rules.learning.ladder import Standing, Standings
from rules.learning.previews import mean
from rules.learning.settings import Rust, StudyMethod
from rules.learning.span_lived import long_course
from rules.learning.study import BLOCK, Course, StudyBlock, table_target
from rules.levels.ladder import Ladder

Places = NDArray[np.intp]

MOST_POINTS = 48  # that a trial follows anyone in gaining, which is twelve levels or so
FIXED = 0  # the column of whatever cannot be learned, such as plain labour


class TrialSkills:
    def __init__(
        self,
        snapshot: CalendarSnapshot,
        used: Iterable[tuple[str, str]],
        games: int,
        random: np.random.Generator,
    ) -> None:
        """`used` has a character's key and a skill's title for all that anyone may roll."""
        self._snapshot, self._random = snapshot, random
        self._columns: dict[tuple[str, str], int] = {}  # by title as it was asked for
        self._own: dict[tuple[str, str], int] = {}  # by the skill that it turned out to be
        self._job_tables: dict[tuple[Ladder, int], list[float]] = {}
        # By column, and then by the points gained so far.
        rises, job_gains = [[0] * (MOST_POINTS + 1)], [[0.0] * (MOST_POINTS + 1)]
        on_the_job, studied, standings = [0.0], [0.0], Standings()
        for key, title in dict.fromkeys(used):
            character = snapshot.people[key]
            skill = skill_used(character, title)
            found = skill and job_course(character, skill, 1, snapshot.settings, standings)
            if not found:
                continue
            standing, training = found[0], character.training
            self._columns[key, title] = self._own.setdefault((key, standing.key), len(rises))
            if self._columns[key, title] == len(rises):
                level = level_in(character, standing.skill.title, snapshot.now, Rust.OFF).base
                rises.append(_rises(standing.ladder, standing.points, level))
                job_gains.append(self._job_gains(*found))
                on_the_job.append(training.on_the_job.get(standing.key, 0))
                studied.append(snapshot.settings.hours_kept(training).get(standing.key, 0))
        self._rises, self._job_gain = np.array(rises, np.int8), np.array(job_gains)
        self._study_worth, self._study_gain = np.zeros((2, *self._rises.shape))
        self._on_the_job = np.tile(np.array(on_the_job, np.float32), (games, 1))
        self._studied = np.tile(np.array(studied, np.float32), (games, 1))
        self._gained = np.zeros(self._studied.shape, np.int8)
        self._study_hours: NDArray[np.float32] | None = None
        self.job_hours = np.zeros_like(self._studied)  # a day; the crews keep this up to date
        self.rest_day_hours = np.zeros_like(self._studied)  # those that go on through rest days
        self.risen = np.zeros_like(self._gained)  # in levels

    def column(self, character: str, title: str | None) -> int:
        return self._columns.get((character, title or ""), FIXED)

    def follow(self, bookings: Bookings) -> None:
        """From now on, everyone studies as these bookings have it."""
        snapshot, known = self._snapshot, {}
        faculty, learners = snapshot.faculty(snapshot.people), {key for key, _ in self._own}
        self._study_worth[:] = 0
        for key in learners:
            study = bookings.day_of(key).study
            for pursuit in pursued(snapshot.people[key], study, 1, faculty) if study else ():
                standing = pursuit.standing
                if column := self._own.get((key, standing.key)):
                    terms = standing.key, standing.ladder, standing.points, pursuit.stints
                    if terms not in known:
                        course = long_course(standing, pursuit.stints, snapshot.settings, 0)
                        known[terms] = self._study_table(standing, course)
                    self._study_worth[column], self._study_gain[column] = known[terms]
        worth = self._study_worth[np.arange(len(self._rises)), self._gained]
        self._study_hours = worth.astype(np.float32) if worth.any() else None

    def pass_days(self, days: int, rest_days: int) -> tuple[Places, Places]:
        """Gives the games and the columns in which a level has risen. `days` are working days."""
        self._on_the_job += self.job_hours * days
        if rest_days:
            self._on_the_job += self.rest_day_hours * rest_days
        rolled = [self._roll(self._on_the_job, JOB_BLOCK, self._job_gain)]
        if self._study_hours is not None:
            self._studied += self._study_hours * days
            rolled.append(self._roll(self._studied, BLOCK, self._study_gain))
        games, columns = np.concatenate(rolled, axis=1)
        gained = self._gained[games, columns]
        if self._study_hours is not None:
            self._study_hours[games, columns] = self._study_worth[columns, gained]
        risen = self._rises[columns, gained]
        is_new = risen != self.risen[games, columns]
        self.risen[games, columns] = risen
        return games[is_new], columns[is_new]

    def _roll(self, banked: NDArray[np.float32], block: int, gain: NDArray[np.float64]) -> Places:
        games, columns = np.divmod(np.flatnonzero(banked >= block), banked.shape[1])
        banked[games, columns] -= block
        before = self._gained[games, columns]
        points = np.floor(gain[columns, before] + self._random.random(len(games)))
        self._gained[games, columns] = np.minimum(before + points, MOST_POINTS)
        return np.array([games, columns])

    def _job_gains(self, standing: Standing, course: Course) -> list[float]:
        """The points that one full block on the job brings on average."""
        terms = standing.ladder, standing.points
        if terms not in self._job_tables:
            self._job_tables[terms] = [
                mean(course.chances(points, 0)) - points if course.step(points) else 0
                for points in _reachable(standing.points)
            ]
        return self._job_tables[terms]

    def _study_table(self, standing: Standing, course: Course) -> tuple[list[float], list[float]]:
        """What a day's study counts for, and the chance that each full block earns a point."""
        steps = [course.step(points) for points in _reachable(standing.points)]
        chances = [
            StudyBlock(BLOCK, step, table_target(BLOCK) + step.bonus, 0).chance_of_point
            if step and self._snapshot.settings.method is not StudyMethod.LEDGER
            else float(bool(step))
            for step in steps
        ]
        return [step.worth if step else 0 for step in steps], chances


def _reachable(points: int) -> range:
    return range(points, points + MOST_POINTS + 1)


@lru_cache(maxsize=256)
def _rises(ladder: Ladder, points: int, level: int) -> list[int]:
    later = (ladder.level(each) for each in _reachable(points)[1:])
    return [0, *(0 if each is None else max(each - level, 0) for each in later)]
