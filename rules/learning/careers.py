"""A working life, projected: each year is a downtime, played by the same rules."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from rules.characters import MAX_LEVEL, Character
from rules.dice import Dice
from rules.errors import Refusal
from rules.learning.forgetting import CRAMMED, Neglect, chances_after_decay, decay, memory_of
from rules.learning.ladder import Standing
from rules.learning.lessons import is_intensive
from rules.learning.plans import MAX_HOURS_A_DAY
from rules.learning.previews import mean, median
from rules.learning.settings import LearningSettings, StudyMethod
from rules.learning.span_lived import long_course
from rules.learning.study import BLOCK, Course, Mode, Stint
from rules.levels.defaults import best_default
from rules.levels.ladder import Ladder
from rules.levels.techniques import built_on
from rules.model import Frozen
from rules.skills import Defence, Skill
from rules.spans import DAY, YEAR
from rules.text.names import counted

MAX_YEARS = 100
DAYS_A_YEAR = YEAR // DAY
NO_LEVEL = 0

TAUGHT = (Mode.TEACHER, Mode.INTENSIVE)
_BALANCE_YEARS = 300
_RUNAWAY_POINTS = 150


class Career(Frozen):
    """Apprenticeship, then the main years, with the idle years among them or at the end."""

    years: int
    mode: Mode = Mode.JOB
    hours: float = 8.0  # a day
    days: int = 300  # a year; the rest are spent away from the skill, in one piece
    apprenticeship: int = 0  # years with a teacher
    master: int | None = None  # the level of the teacher; an apprentice who reaches it moves on
    practice: float = 0  # of the day's hours, set aside to study alone
    technique_hours: float = 0  # of the day's hours, spent on the technique
    idle: int = 0  # years
    idle_after: int | None = None  # years; None puts the idle years last

    def require_sense(self) -> None:
        if not 1 <= self.years <= MAX_YEARS:
            raise Refusal(f"A career lasts from 1 to {MAX_YEARS} years. Give a number in between.")
        if not 0 < self.hours <= MAX_HOURS_A_DAY or not 1 <= self.days <= DAYS_A_YEAR:
            raise Refusal(
                f"Give more than 0 and at most {MAX_HOURS_A_DAY} hours a day, on 1 to "
                f"{DAYS_A_YEAR} days a year."
            )
        if not all(each >= 0 for each in (self.apprenticeship, self.idle, self.practice)):
            raise Refusal("Years and hours cannot be negative. Give 0 or more.")
        if self.practice + self.technique_hours > self.hours:
            raise Refusal(
                f"Practice and a technique come out of the day's {counted(self.hours, 'hour')}. "
                "Set fewer aside, or make the day longer."
            )
        if self.apprenticeship + self.idle > self.years or self.idle_from + self.idle > self.years:
            raise Refusal(
                "The apprenticeship and the idle years do not fit in "
                f"{counted(self.years, 'year')}. Shorten them, or make the career longer."
            )

    @property
    def idle_from(self) -> int:
        return self.years - self.idle if self.idle_after is None else max(self.idle_after, 0)

    def stages(self) -> list[str]:
        """What each year is spent on."""
        main = self.years - self.apprenticeship - self.idle
        active = ["apprenticeship"] * self.apprenticeship + ["main"] * main
        return [*active[: self.idle_from], *["idle"] * self.idle, *active[self.idle_from :]]


class Technique(NamedTuple):
    """Its ladder counts from the level of the skill, so it starts at the default's penalty."""

    skill: Skill
    ladder: Ladder
    points: int
    defence: Defence | None = None  # if it counts from that, and not from the level itself


class Start(NamedTuple):
    """All that matters about someone as their career begins. Those who are alike are equal."""

    ladder: Ladder
    points: int
    default: int  # their level with no points
    memory: int
    intensive: bool = False
    banked: float = 0


def start_of(character: Character, standing: Standing) -> Start:
    training, default = character.training, best_default(character, standing.skill.title)
    untrained = standing.skill.level if not standing.points else default and default.base
    return Start(
        standing.ladder,
        standing.points,
        untrained or NO_LEVEL,
        memory_of(character, intensive=False).value,
        standing.key in training.intensive,
        training.ledger.get(standing.key, 0),
    )


class Life(NamedTuple):
    levels: list[tuple[float, int]]  # each new level, with the years that had passed
    technique: list[int]  # its level at the end of each year
    rolls: int  # how much work it was to play


class Calling:
    """A career as it falls to one kind of person."""

    def __init__(
        self,
        career: Career,
        start: Start,
        technique: Technique | None,
        settings: LearningSettings,
    ) -> None:
        self.career, self.start, self.technique, self.settings = career, start, technique, settings
        self.stages = career.stages()
        standing = Standing(Skill(name="skill"), start.ladder, start.points)
        working = career.hours - career.practice - career.technique_hours
        self.courses = {
            "apprenticeship": self._course(standing, [(Mode.TEACHER, career.hours)]),
            "main": self._course(standing, [(career.mode, working), (Mode.ALONE, career.practice)]),
        }
        self.intensive = {stage for stage, course in self.courses.items() if is_intensive(course)}
        self.drill = technique and self._course(
            Standing(technique.skill, technique.ladder, technique.points),
            [(career.mode, career.technique_hours)],
        )
        self.level = cache(lambda points: start.ladder.level(points) if points else None)

    def _course(self, standing: Standing, daily: list[tuple[Mode, float]]) -> Course:
        days = self.career.days
        master = None if standing.ladder.technique else self.career.master
        stints = [
            Stint(mode=mode, hours=hours * days, up_to=master if mode in TAUGHT else None)
            for mode, hours in daily
            if hours > 0
        ]
        return long_course(standing, stints, self.settings, days)

    def live(self, dice: Dice) -> Life:
        ladder, points, default, _memory, intensive, banked = self.start
        levels, tricks = [(0.0, self.level(points) or default)], []
        days, drill, decays = self.career.days, self.drill, self.settings.decay
        drilled, drill_banked = self.technique.points if self.technique else 0, 0.0
        last_used = rolls = 0

        def note(moment: float) -> None:
            if (level := self.level(points) or default) != levels[-1][1]:
                levels.append((moment, level))

        for year, planned in enumerate(self.stages):
            outgrown = planned == "apprenticeship" and not self.courses[planned].step(points)
            stage = "main" if outgrown else planned
            if course := self.courses.get(stage):
                _, attempts, earned_at, banked, _ = course.study(points, dice, banked)
                for share in earned_at:
                    points += 1
                    note(year + share * days / DAYS_A_YEAR)
                intensive = stage in self.intensive if earned_at else intensive
                last_used = year * YEAR + days * DAY
                rolls += len(attempts or earned_at)
            if decays:
                neglect = Neglect(last_used, year * YEAR, (year + 1) * YEAR)
                for at, _, left in decay(ladder, points, self._memory(intensive), neglect, dice):
                    rolls += 1
                    if left != points:
                        points = left
                        note(at / YEAR)
            if drill and self.technique:
                if stage == "main" and drill.step(drilled):
                    drilled, _, _, drill_banked, _ = drill.study(drilled, dice, drill_banked)
                level = levels[-1][1]
                base = level and built_on(level, self.technique.defence)
                tricks.append(base and base + (drill.ladder.level(drilled) or 0))
        return Life(levels, tricks, rolls)

    def _memory(self, intensive: bool) -> int:
        return self.start.memory + (CRAMMED.value if intensive else 0)

    def balance(self, idle: float = 0) -> int | None:
        """The level at which the main years would settle if they went on for ever, with this share
        of them idle. None if it would never stop rising."""
        career, start, course = self.career, self.start, self.courses["main"]
        if not self.settings.decay or (career.days == DAYS_A_YEAR and not idle):
            top = max((course.ceiling(stint) for stint in course.stints), default=NO_LEVEL)
            return None if top == MAX_LEVEL else max(top, self.level(start.points) or start.default)
        memory = self._memory(is_intensive(course))

        @cache
        def a_year_on(points: int) -> list[tuple[int, float]]:
            studied = course.chances(points)
            if self.settings.method is StudyMethod.LEDGER:
                # The hours left over carry on, which in the long run is a share of a point.
                outcome = course.enter_in_ledger(points, 0)
                share = outcome.banked / BLOCK
                studied = {outcome.points: 1 - share, outcome.points + 1: share}
            away = Neglect(career.days * DAY, 0, YEAR)
            years = [(1 - idle, chances_after_decay(start.ladder, studied, memory, away))]
            if idle:
                all_year = Neglect(0, 0, YEAR)
                years += [(idle, chances_after_decay(start.ladder, {points: 1}, memory, all_year))]
            return [(end, share * chance) for share, ends in years for end, chance in ends.items()]

        chances = {start.points: 1.0}
        for _year in range(_BALANCE_YEARS):
            after: dict[int, float] = defaultdict(float)
            for points, chance in chances.items():
                for end, share in a_year_on(points) if chance > 1e-6 else ():
                    after[end] += chance * share
            settled = abs(mean(after) - mean(chances)) < 0.002
            chances = after
            if settled:
                break
            if median(chances) > start.points + _RUNAWAY_POINTS:
                return None
        return self.level(median(chances)) or start.default
