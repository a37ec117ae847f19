"""One person while the clock moves: work that teaches, study, teaching, and what they forget.

Days that are alike are lived in one go. The engine breaks them wherever a roll could change a level
that someone relies on, so the result is that of living them one at a time.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

from rules.calendar.bookings import FREE_DAY, PersonDay, ProjectHours, subject
from rules.calendar.crews import skill_used
from rules.calendar.project_run import OwnDice
from rules.characters import Character
from rules.checks import Check
from rules.dates.workdays import Workdays
from rules.dice import Dice
from rules.errors import Refusal
from rules.learning.forgetting import Neglect, fading_skills, used
from rules.learning.ladder import Standing, Standings, with_points
from rules.learning.lessons import Faculty, noted, taught
from rules.learning.plans import Line
from rules.learning.settings import LearningSettings, Rust
from rules.learning.span_lived import (
    Progress,
    Pursuit,
    SpanLived,
    long_course,
    possible_lines,
    pursuits_of,
)
from rules.learning.study import (
    BLOCK,
    MODES,
    MOST_TALENT,
    Course,
    Mode,
    Stint,
    is_extreme,
    talent_rate,
)
from rules.learning.subjects import split_type
from rules.people.healing import PHYSICIAN
from rules.skills import Skill
from rules.spans import DAY
from rules.tasks.task import PROJECT_HOURS
from rules.text.names import fold

JOB_BLOCK = 2 * BLOCK  # the hours on the job that earn a learning roll
_SLACK = 1e-6


class DailyLife:
    def __init__(
        self,
        character: Character,
        plan: str | None,
        now: int,
        settings: LearningSettings,
        faculty: Faculty,
        workdays: Workdays,
        standings: Standings,
    ) -> None:
        self._workdays, self._standings = workdays, standings
        self.before = self.character = character
        self.today = FREE_DAY  # how each day is spent, from `day` on
        self.day, self._now = 0, now
        self._plan, self._settings, self._faculty = plan, settings, faculty
        self.progress: dict[str, Progress] = {}  # study and decay, by skill
        self.lessons: dict[tuple[str, str], Progress] = {}  # on the job, by project and skill
        self._since = 0  # the day from which `today` holds, if others were put off
        self._put_off: Counter[ProjectHours] = Counter()  # the days of earlier jobs
        self._last_done: dict[PersonDay, int] = {}  # the moment at which each of those days ended

    def put_off(self, today: PersonDay, day: int, now: int) -> int | None:
        """Change jobs without living the days so far, which is slow for a crew that stalls every
        other day. Gives the day by whose end they must be lived, or None if that is now."""
        settings, before = self._settings, self.today
        if (
            settings.decay
            or settings.rust is not Rust.OFF
            or before[1:] != today[1:]
            or today.study
        ):
            return None
        banked = (each for each in self.character.training.on_the_job.values() if each < JOB_BLOCK)
        first_roll = self.day + math.ceil(
            (JOB_BLOCK - max(banked, default=0)) / PROJECT_HOURS - _SLACK
        )
        if first_roll <= day:
            return None
        if day > self._since:
            self._count_jobs_until(day)
            self._last_done.pop(before, None)
            self._last_done[before] = now
        self.today = today
        return first_roll

    def _count_jobs_until(self, day: int) -> None:
        for job in self.today.jobs:
            days = self._workdays.working_days(self._since, day, every_day=job.every_day)
            self._put_off[job] += days
        self._since = day

    def live_until(
        self, day: int, now: int, to_come: Sequence[Line], dice: Dice, names: dict[str, str]
    ) -> None:
        """Live the days up to this one. Study that has lines `to_come` keeps its odd hours."""
        first, days, start = self.day, day - self.day, self._now
        if now == start or self.character.condition.is_dead:
            return
        self.day, self._now = day, now
        if days:
            self._learn_on_the_job(dice, names)
        for earlier, until in self._last_done.items():
            self.character = kept_in_use(self.character, earlier, until)
        self._last_done = {}
        study = self.today.study if days else ()
        working = self._workdays.working_days(first, day) if study else days
        passage = passage_of(
            kept_in_use(self.character, self.today, now),
            pursued(self.character, study, days, self._faculty, lambda _: working),
            (start, now),
            self._settings,
            to_come,
            self.today,
            self._standings,
        )
        passage.seen = self.before.training.last_used
        self.character, report = passage.live(dice, self._plan)
        for each in report:
            skill = each.change.skill
            goes_on = fold(skill) in passage.going_on
            self.progress[skill] = _joined(self.progress.get(skill), each).but(goes_on=goes_on)

    def next_roll(self, relied_on: Collection[str], end: int) -> int | None:
        """The first day at the end of which a roll may change a level. Rest days put it off."""
        waits = [*self._days_to_job_rolls(), *self._days_to_study_rolls(end)]
        if self._settings.decay:
            waits += self._days_to_decay(relied_on, end)
        return self.day + max(math.ceil(min(waits) - _SLACK), 1) if waits else None

    def _learn_on_the_job(self, dice: Dice, names: dict[str, str]) -> None:
        """Hours are banked for each skill, and each full 800 is one roll."""
        self._count_jobs_until(self.day)
        worked, self._put_off = self._put_off, Counter()
        for job, days in worked.items():
            skill = skill_used(self.character, job.skills[0]) if job.skills else None
            if skill is None:
                continue
            key = fold(skill.title)
            banked = self.character.training.on_the_job.get(key, 0) + job.hours * days
            while banked + _SLACK >= JOB_BLOCK and (course := self._job_course(job.skills[0])):
                banked -= JOB_BLOCK
                self._roll_for_job(job.project, *course, OwnDice(dice, names[job.project]))
            training = self.character.training
            on_the_job = training.on_the_job | {key: max(round(banked, 7), 0)}
            self.character = self.character.but(training=training.but(on_the_job=on_the_job))

    def _job_course(self, title: str) -> tuple[Standing, Course] | None:
        if not (skill := skill_used(self.character, title)):
            return None
        return job_course(self.character, skill, 1, self._settings, self._standings)

    def _roll_for_job(self, project: str, standing: Standing, course: Course, dice: Dice) -> None:
        character = self.character
        if course.step(standing.points) is None:  # work alone teaches no more
            return
        outcome = course.study(
            standing.points, dice, character.training.ledger.get(standing.key, 0)
        )
        character = noted(character, standing, course, outcome)
        self.character, change = with_points(character, standing, outcome.points)
        lesson = Progress(
            character=character.name,
            owner_id=character.owner_id,
            change=change,
            stints=tuple(course.stints),
            learned=change.gain,
            learning_rolls=tuple(Check(a.target, a.roll) for a in outcome.attempts if a.roll),
        )
        at = project, change.skill
        self.lessons[at] = _joined(self.lessons.get(at), lesson)

    def _days_to_job_rolls(self) -> Iterator[float]:
        for key, (_skill, hours) in job_hours(self.character, self.today).items():
            lacking = JOB_BLOCK - self.character.training.on_the_job.get(key, 0)
            if lacking > 0:  # otherwise the hours wait until the sheet gives the skill's type
                yield lacking / hours

    def _days_to_study_rolls(self, end: int) -> Iterator[float]:
        settings = self._settings
        kept = settings.hours_kept(self.character.training)
        at_best = sum(line.way.hours for line in self.today.study) * MODES[Mode.INTENSIVE].rate
        at_best *= talent_rate(MOST_TALENT) if settings.talents else 1
        if not at_best or max(kept.values(), default=0) + at_best * (end - self._now) / DAY < BLOCK:
            return  # which spares working out the lessons of most short spans
        for pursuit in pursued(self.character, self.today.study, 1, self._faculty):
            standing = pursuit.standing
            if step := long_course(standing, pursuit.stints, settings, 0).step(standing.points):
                yield (BLOCK - kept.get(standing.key, 0)) / step.worth

    def _days_to_decay(self, relied_on: Collection[str], end: int) -> Iterator[float]:
        character = kept_in_use(self.character, self.today, end)
        skills = {skill.title for title in relied_on for skill in character.skills_fitting(title)}
        at_risk = character.but(skills=tuple(s for s in character.skills if s.title in skills))
        for standing in fading_skills(at_risk, self._standings)[0]:
            last_used = character.training.last_used.get(standing.key, self._now)
            extreme = is_extreme(standing.ladder, standing.points)
            if moment := Neglect(last_used, self._now, end).next_roll(self._now, extreme):
                yield (moment - self._now) / DAY


def pursued(
    character: Character,
    lines: Sequence[Line],
    days: int,
    faculty: Faculty,
    working: Callable[[int], int] = int,
) -> list[Pursuit]:
    """The lines were possible when the span began, but a teacher's skills may have decayed."""
    try:
        return pursuits_of(character, lines, days, faculty, working)
    except Refusal:
        possible = possible_lines(character, lines, days, faculty)[0]
        return pursuits_of(character, possible, days, faculty, working)


def job_hours(character: Character, day: PersonDay) -> dict[str, tuple[Skill, float]]:
    """Each skill that a day's projects teach, with its hours, by the skill's folded title."""
    found: dict[str, tuple[Skill, float]] = {}
    for job in day.jobs:
        if job.skills and (skill := skill_used(character, job.skills[0])):
            key = fold(skill.title)
            found[key] = skill, job.hours + (found[key][1] if key in found else 0)
    return found


def job_course(
    character: Character, skill: Skill, rolls: int, settings: LearningSettings, standings: Standings
) -> tuple[Standing, Course] | None:
    """So many full blocks on the job. None while the sheet lacks the skill's type or a number."""
    try:
        standing = standings.of(character, skill)
    except Refusal:
        return None
    stint = Stint(mode=Mode.JOB, hours=rolls * JOB_BLOCK)
    return standing, long_course(standing, [stint], settings, 0)


def kept_in_use(character: Character, day: PersonDay, until: int) -> Character:
    """Work, care and teaching keep their skills from rust and decay."""
    titles = [title for job in day.jobs for title in job.skills]
    for title in [*titles, PHYSICIAN] if day.care else titles:
        if skill := skill_used(character, title):
            character = used(character, skill, until)
    for lecture in day.teaching:
        character = taught(character, lecture.skill, until)
    return character


def passage_of(
    character: Character,
    pursuits: Sequence[Pursuit],
    between: tuple[int, int],
    settings: LearningSettings,
    to_come: Sequence[Line],
    day: PersonDay,
    standings: Standings,
) -> SpanLived:
    """A skill that is used on a project needs no hour of upkeep out of its study."""
    going_on = {fold(subject(line)) for line in to_come if not line.upkeep}
    at_work = job_hours(character, day) if pursuits else {}
    return SpanLived(
        character,
        [each._replace(kept_up=each.kept_up or each.standing.key in at_work) for each in pursuits],
        between[0],
        between[1] - between[0],
        settings,
        {each.standing.key for each in pursuits if fold(split_type(each.named)[0]) in going_on},
        standings,
    )


def _joined(earlier: Progress | None, later: Progress) -> Progress:
    """Two parts of one skill's way through a span, as one. Points from elsewhere are left out."""
    if earlier is None:
        return later
    hours: dict[Stint, float] = defaultdict(float)
    for stint in (*earlier.stints, *later.stints):
        hours[stint.but(hours=0)] += stint.hours
    change = later.change.but(
        points_before=later.change.points_before - earlier.change.gain,
        level_before=earlier.change.level_before,
        assumed=earlier.change.assumed,
        new_type=earlier.change.new_type,
    )
    return later.but(
        change=change,
        stints=tuple(stint.but(hours=total) for stint, total in hours.items()),
        learned=earlier.learned + later.learned,
        learning_rolls=earlier.learning_rolls + later.learning_rolls,
        teaching_rolls=earlier.teaching_rolls + later.teaching_rolls,
        decay_rolls=earlier.decay_rolls + later.decay_rolls,
        stopped=earlier.stopped or later.stopped,
        fell_back=earlier.fell_back or later.fell_back,
    )
