"""The learning roll: what a stretch of study earns."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules.characters import MAX_LEVEL
from rules.checks import (
    CHANCE_OF_ROLL,
    LOWEST_LEVEL,
    Check,
    Level,
    Modifier,
    roll_check,
    success_chance,
    total,
)
from rules.dice import Dice
from rules.learning.ladder import Standing
from rules.learning.settings import LearningSettings, StudyMethod, WorkCeiling
from rules.levels.ladder import Ladder
from rules.marks import CharacterName
from rules.model import Frozen

TABLE_HOURS = (2, 8, 20, 40, 64, 100, 150, 200, 250, 300, 330, 360, 380, 400)  # targets 3 to 16
BLOCK = 400
TEACHING_NEEDED = 12
STORY_BONUS = 4
MOST_TALENT = 4
EXTREME = 10  # levels over the attribute, from which a skill needs daily upkeep

_SLACK = 1e-6  # hours are added up in floats, and 330 must not come out as 329.999…
_NEGLIGIBLE = 1e-12
_CHANCE = {target: success_chance(target) for target in range(LOWEST_LEVEL, 17)}


class Mode(StrEnum):
    JOB = "job"
    ALONE = "alone"
    TEACHER = "teacher"
    INTENSIVE = "intensive"


class ModeRules(NamedTuple):
    words: str
    modifier: int
    rate: float


MODES = {
    Mode.JOB: ModeRules("on the job", -1, 0.5),
    Mode.ALONE: ModeRules("alone", 0, 1),
    Mode.TEACHER: ModeRules("with a teacher", +1, 2),
    Mode.INTENSIVE: ModeRules("intensive", +2, 4),
}


class Stint(Frozen):
    """Hours spent in one way. A teacher's or a source's levels are for the GM alone."""

    mode: Mode
    hours: float
    teacher: CharacterName | None = None
    source: str | None = None
    teaching: Level | None = None  # the source's
    up_to: int | None = None  # the teacher's or the source's own level in the skill
    then_alone: bool = False  # past that level, its hours are study alone and are not lost

    @property
    def rate(self) -> float:
        if self.teaching and self.teaching.value >= TEACHING_NEEDED:
            return 2
        return MODES[self.mode].rate

    @property
    def words(self) -> str:
        return way_words(self.mode, self.teacher, self.source)


def way_words(mode: Mode, teacher: str | None, source: str | None) -> str:
    if source:
        return f"from {source}"
    if teacher:
        return f"{'intensive ' if mode is Mode.INTENSIVE else ''}with {teacher}"
    return MODES[mode].words


def table_target(hours: float) -> int:
    """The last row that the hours reach. Under two hours it is 2, which gets no roll."""
    return LOWEST_LEVEL - 1 + bisect_right(TABLE_HOURS, hours + _SLACK)


def talent_rate(levels: int) -> float:
    """What an hour counts for, when study takes 10% less time for each level of talent."""
    return 10 / (10 - levels)


def mastery_penalty(point: int) -> Modifier:
    if point > 20:
        return Modifier(name="past 20 points", value=-2)
    return Modifier(name="past 16 points", value=-1 if point > 16 else 0)


def teaching_bonus(check: Check) -> int:
    """What a source's own Teaching roll adds to one learning roll."""
    if check.success:
        return 2 if check.critical_success else 1
    return -1 if check.critical_failure else 0


def work_ceiling(ladder: Ladder, ceiling: WorkCeiling) -> int:
    """The highest level that work alone teaches. A talent comes on top of a relative ceiling."""
    if ladder.technique or ceiling is WorkCeiling.NONE:
        return MAX_LEVEL
    if ceiling is WorkCeiling.SKILL_17:
        return 17
    return ladder.attribute + ladder.talent + (7 if ceiling is WorkCeiling.ATTRIBUTE_7 else 0)


@lru_cache(maxsize=1024)  # asked before every roll against decay
def is_extreme(ladder: Ladder, points: int) -> bool:
    level = ladder.level(points)
    return not ladder.technique and level is not None and level >= ladder.attribute + EXTREME


class PointTerms(NamedTuple):
    """The terms on which the next point is studied for."""

    worth: float  # what the whole study counts for, in hours on the table
    modifiers: tuple[Modifier, ...]
    bonus: int
    teaching: int | None


class StudyBlock(NamedTuple):
    """The hours that go into one roll."""

    hours: float
    step: PointTerms
    target: int  # before a source rolls its Teaching
    left: float  # the share of the study that remains after it

    def gets_a_roll(self, target: int) -> bool:
        return target >= LOWEST_LEVEL and self.hours + _SLACK >= TABLE_HOURS[0]

    @property
    def chance_of_point(self) -> float:
        def chance_at(target: int) -> float:
            return _CHANCE[min(target, 16)] if self.gets_a_roll(target) else 0

        if self.step.teaching is None:
            return chance_at(self.target)
        return sum(
            chance * chance_at(self.target + teaching_bonus(Check(self.step.teaching, roll)))
            for roll, chance in CHANCE_OF_ROLL.items()
        )


class LearningRoll(NamedTuple):
    """One block of hours and its roll. With a target under 3 there is no roll."""

    hours: float
    modifiers: tuple[Modifier, ...]
    teaching: Check | None
    target: int
    roll: int | None

    @property
    def teaching_bonus(self) -> int:
        return teaching_bonus(self.teaching) if self.teaching else 0

    @property
    def success(self) -> bool:
        return self.roll is not None and Check(self.target, self.roll).success


class StudyResult(NamedTuple):
    points: int
    attempts: list[LearningRoll]
    earned_at: list[float]  # for each new point, the share of the study that had gone by
    banked: float  # hours kept for later: in the ledger, or of a course that goes on
    stopped: bool  # a ceiling left some of the hours with nothing to teach


class Course:
    """One study of one skill. Its stints run side by side, each until its own ceiling."""

    def __init__(
        self,
        standing: Standing,
        stints: Sequence[Stint],
        settings: LearningSettings,
        story: bool = False,
        upkeep: float = 0,
        *,
        carried: float = 0,
        goes_on: bool = False,
    ) -> None:
        """`upkeep` is the hours that stop being study once the skill is extreme.

        A course that `goes_on` rolls only for each full 400 hours. The rest is `carried` into its
        next part, so that cutting it into parts changes no odds.
        """
        self.carried, self.goes_on = carried, goes_on
        self.ladder = standing.ladder
        self.stints = stints
        self.settings = settings
        self.story = story
        self.upkeep = upkeep
        self.hours = sum(stint.hours for stint in stints)
        self.talent = min(self.ladder.gift, MOST_TALENT) if settings.talents else 0
        self.highest = MAX_LEVEL
        if self.ladder.technique:
            limit = settings.limit_of(standing.skill, self.ladder.room)
            self.highest = self.ladder.attribute + limit
        # A projection plays one course many thousands of times.
        self._steps: dict[int, PointTerms | None] = {}
        self._blocks: dict[tuple[int, float], StudyBlock | None] = {}
        self.one_roll = (
            settings.method is StudyMethod.TABLE
            and len({stint.mode for stint in stints}) == 1
            and not any(stint.source for stint in stints)
            and self.hours * talent_rate(self.talent)
            <= (2 * BLOCK if stints[0].mode is Mode.JOB else BLOCK)
        )

    def ceiling(self, stint: Stint) -> int:
        """The highest level that a stint teaches."""
        level = self.highest if stint.up_to is None else min(self.highest, stint.up_to)
        if stint.mode is Mode.JOB:
            return min(level, work_ceiling(self.ladder, self.settings.work_ceiling))
        return level

    def teaches(self, stint: Stint, points: int) -> bool:
        return points < self.ladder.cost(self.ceiling(stint))

    def step(self, points: int) -> PointTerms | None:
        """The terms for someone who has these points. None if nothing here can teach them."""
        if points not in self._steps:
            self._steps[points] = self._work_out_step(points)
        return self._steps[points]

    def _work_out_step(self, points: int) -> PointTerms | None:
        stints = [
            Stint(mode=Mode.ALONE, hours=stint.hours)
            if stint.then_alone and not self.teaches(stint, points)
            else stint
            for stint in self.stints
        ]
        stints = [stint for stint in stints if self.teaches(stint, points)]
        worth = sum(stint.hours * stint.rate for stint in stints) * talent_rate(self.talent)
        if self.upkeep and is_extreme(self.ladder, points):
            worth *= 1 - self.upkeep / self.hours
        if worth <= _SLACK:
            return None
        modifiers = [mastery_penalty(points + 1)]
        if self.one_roll:
            worth = min(sum(stint.hours for stint in stints) * talent_rate(self.talent), BLOCK)
            mode = MODES[stints[0].mode]
            modifiers.insert(0, Modifier(name=mode.words, value=mode.modifier))
        source = next((stint for stint in stints if stint.source), None)
        if source and source.up_to is not None and points >= self.ladder.cost(source.up_to - 1):
            modifiers.append(Modifier(name="the source's last level", value=-1))
        if self.story:
            modifiers.append(Modifier(name="story", value=STORY_BONUS))
        teaching = source.teaching.value if source and source.teaching else None
        return PointTerms(
            worth, tuple(each for each in modifiers if each.value), total(modifiers), teaching
        )

    def next_block(self, points: int, left: float) -> StudyBlock | None:
        """A full 400 hours, or else the rest. `left` is the share of the study still to come."""
        if (points, left) not in self._blocks:
            step, block = self.step(points), None
            if step and (hours := min(left * step.worth, BLOCK)) > _SLACK:
                rest = 0 if self.one_roll else round(left - hours / step.worth, 13)
                block = StudyBlock(hours, step, table_target(hours) + step.bonus, rest)
            self._blocks[points, left] = block
        return self._blocks[points, left]

    def study(
        self, points: int, dice: Dice, banked: float = 0, entered: int | None = None
    ) -> StudyResult:
        """Roll once for each block. A failure spends the hours."""
        if self.settings.method is StudyMethod.LEDGER:
            return self.enter_in_ledger(points, banked)
        attempts, earned_at, left = [], [], self._with_carried(points)
        unrolled = 0 if self.step(points) else self.carried
        while left and (block := self.next_block(points, left)):
            hours, step, target, left = block
            if self._is_kept(block):
                unrolled = round(hours, 7)
                break
            teaching = roll = None
            if step.teaching is not None:
                teaching = roll_check(step.teaching, dice, "teaching")
                target += teaching_bonus(teaching)
            if block.gets_a_roll(target):
                check = roll_check(target, dice, "learning", entered)
                roll = check.roll
                if check.success:
                    points += 1
                    earned_at.append(1 - left)
            attempts.append(LearningRoll(hours, step.modifiers, teaching, target, roll))
        banked = unrolled if self.goes_on or self.carried else banked
        return StudyResult(points, attempts, earned_at, banked, left * self.hours > _SLACK)

    def _with_carried(self, points: int) -> float:
        """The share of the study that is to come: all of it, and whatever was carried in."""
        step = self.step(points)
        return 1 + self.carried / step.worth if step else 1.0

    def _is_kept(self, block: StudyBlock) -> bool:
        return self.goes_on and block.hours + _SLACK < BLOCK

    def enter_in_ledger(self, points: int, banked: float) -> StudyResult:
        earned_at: list[float] = []
        left = 1.0
        while step := self.step(points):
            if banked + left * step.worth + _SLACK < BLOCK:
                return StudyResult(
                    points, [], earned_at, round(banked + left * step.worth, 6), False
                )
            left = max(left - (BLOCK - banked) / step.worth, 0)
            points, banked = points + 1, 0
            earned_at.append(1 - left)
        return StudyResult(points, [], earned_at, banked, stopped=left * self.hours > _SLACK)

    def chances(self, points: int, banked: float = 0) -> dict[int, float]:
        """The exact chance of ending with each number of points."""
        if self.settings.method is StudyMethod.LEDGER:
            return {self.enter_in_ledger(points, banked).points: 1.0}
        ends: dict[int, float] = defaultdict(float)
        studying = {(points, self._with_carried(points)): 1.0}
        while studying:
            after: dict[tuple[int, float], float] = defaultdict(float)
            for (points, left), chance in studying.items():
                block = self.next_block(points, left)
                if block is None or self._is_kept(block):
                    ends[points] += chance
                elif chance > _NEGLIGIBLE:
                    success = block.chance_of_point
                    after[points + 1, block.left] += chance * success
                    after[points, block.left] += chance * (1 - success)
            studying = {state: chance for state, chance in after.items() if chance}
        return dict(ends)
