"""Many careers, summed up: the usual level, the spread, and when a goal is reached."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil, gcd, inf
from typing import NamedTuple, TypeVar

from rules.dice import Dice
from rules.errors import Refusal
from rules.learning.careers import Calling, Career, Life, Start, Technique
from rules.learning.settings import LearningSettings

LIVES = 1000
FEWEST_LIVES = 100
MAX_PEOPLE = 1000
# A very long, busy life is played fewer times, so that one question cannot hold up the rest.
_ENOUGH_ROLLS = 300_000
_TOO_MANY_ROLLS = 1_000_000
_HORIZONS = (1, 2, 5, 10)  # years
_GROUPS = 200

T = TypeVar("T", int, float)


class CareerGoal(NamedTuple):
    level: int
    people: int = 1  # how many must reach it


class CareerQuestion(NamedTuple):
    who: str
    skill: str
    career: Career
    people: Sequence[Start]
    technique: Technique | None
    goal: CareerGoal | None
    settings: LearningSettings
    until_goal: bool = False  # look no further ahead than the goal needs


class Band(NamedTuple):
    """One in ten is at `low` or below, and one in ten at `high` or above."""

    low: float
    median: float
    high: float


class Projection(NamedTuple):
    years: int
    lives: int
    per_year: int  # how many entries of `levels` make a year
    levels: list[Band]  # from the start
    technique: list[Band]  # at the end of each year
    balance: int | None  # for the most common kind of person
    idle_balance: int | None  # the same, if idle years kept coming in the career's proportion
    reached: Band | None  # in years; infinite for those who never get there
    chance: float  # that the goal is reached within the career


def project(inquiry: CareerQuestion, dice: Dice) -> Projection:
    career = inquiry.career
    career.require_sense()
    if inquiry.until_goal:
        for years in (years for years in _HORIZONS if career.apprenticeship <= years):
            near = _project(inquiry, career.but(years=years), dice)
            if near.reached and near.reached.high < inf:
                return near
    return _project(inquiry, career, dice)


def _project(inquiry: CareerQuestion, career: Career, dice: Dice) -> Projection:
    goal, settings, kinds = inquiry.goal, inquiry.settings, Counter(inquiry.people)
    callings = {start: Calling(career, start, inquiry.technique, settings) for start in kinds}
    usual = callings[kinds.most_common(1)[0][0]]
    lives = {
        start: [callings[start].live(dice) for _ in range(count)]
        for start, count in _sample_sizes(kinds, usual.live(dice).rolls).items()
    }
    everyone = [life for some in lives.values() for life in some]
    idle = career.idle / max(career.years - career.apprenticeship, 1)
    per_year = 72 if career.years <= 2 else 12 if career.years <= 5 else 4
    times = _times_to_goal(kinds, lives, goal, dice) if goal else []
    return Projection(
        years=career.years,
        lives=len(everyone),
        per_year=per_year,
        levels=_levels(everyone, career.years, per_year),
        technique=[band(year) for year in zip(*(life.technique for life in everyone), strict=True)],
        balance=usual.balance(),
        idle_balance=usual.balance(idle) if idle and settings.decay else None,
        reached=band(times) if times else None,
        chance=sum(time < inf for time in times) / len(times) if times else 0,
    )


def _sample_sizes(kinds: Counter[Start], rolls_a_life: int) -> dict[Start, int]:
    """How many lives to play for each kind of person, keeping their proportions."""
    wanted = min(max(_ENOUGH_ROLLS // max(rolls_a_life, 1), FEWEST_LIVES), LIVES)
    common = gcd(*kinds.values())
    smallest_group = kinds.total() // common
    groups = ceil(wanted / smallest_group)
    if groups * smallest_group * rolls_a_life > _TOO_MANY_ROLLS:
        raise Refusal("That is too much to play out. Give fewer years or hours, or fewer people.")
    return {start: groups * count // common for start, count in kinds.items()}


def band(values: Sequence[T]) -> Band:
    ranked = sorted(values)
    return Band(*(ranked[ceil(len(ranked) * tenths / 10) - 1] for tenths in (1, 5, 9)))


def _levels(lives: Sequence[Life], years: int, per_year: int) -> list[Band]:
    """The band at each moment. Only those whose level has changed are counted again."""
    moves: list[dict[int, int]] = [defaultdict(int) for _ in range(years * per_year + 1)]
    for life in lives:
        before = None
        for moment, level in life.levels:
            then = moves[ceil(moment * per_year - 1e-9)]
            then[level] += 1
            if before is not None:
                then[before] -= 1
            before = level
    at_level: Counter[int] = Counter()
    bands = []
    for move in moves:
        at_level.update(move)
        bands.append(band(list(at_level.elements())))
    return bands


def _times_to_goal(
    kinds: Counter[Start], lives: dict[Start, list[Life]], goal: CareerGoal, dice: Dice
) -> list[float]:
    """For each of many groups like this one, when enough of them had first reached the level."""
    firsts = {
        start: [
            next((at for at, level in life.levels if level >= goal.level), inf) for life in some
        ]
        for start, some in lives.items()
    }
    if kinds.total() == 1:
        return next(iter(firsts.values()))
    return [
        sorted(
            firsts[start][dice.below(len(firsts[start]), "career")] for start in kinds.elements()
        )[goal.people - 1]
        for _ in range(_GROUPS)
    ]
