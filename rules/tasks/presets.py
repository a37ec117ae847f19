"""The ready-made tasks, and how a task's total is sized."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.checks import Level
from rules.dates.almanac import Almanac
from rules.dice import Dice
from rules.spans import DAY, HOUR, MINUTE, SECOND, is_in_days, read_span, read_working_span
from rules.tasks.odds import mean_progress
from rules.tasks.task import Goal, TaskPlan, TaskSkill, Visibility
from rules.text.names import fold

TYPICAL = 12


class Size(NamedTuple):
    """The number that a preset's total depends on, and how to ask for it."""

    question: str
    most: int


HEXES = Size("How many hexes are to be concealed?", 25)
ANIMAL_IQ = Size("What is the animal's IQ?", 10)
SIZES = {"conceal": HEXES, "train-animal": ANIMAL_IQ}
NEEDS_A_WEAPON = "evaluate-weapon"
ANY_WAY_TO_GATHER = "gather-information"
GATHERED = {
    ANY_WAY_TO_GATHER: "Clue",
    "gather-carousing": "Clue",
    "gather-streetwise": "Clue",
    "gather-research": "Find",
}
_ROUNDS = re.compile(r"([0-9]{1,12}) ?(?:round|turn)s?")

_TABLE = (
    ("lockpick", "Lockpicking", 180, "DX", SECOND, "The lock opens."),
    ("escape", "Escape", 200, "DX", SECOND, "The bonds come loose."),
    ("escape-again", "Escape", 30, "DX", MINUTE, "The bonds come loose."),
    ("haggle", "Merchant", 100, "Per", SECOND, "A price is agreed."),
    (NEEDS_A_WEAPON, None, 60, "IQ", SECOND, "The weapon is sized up."),
    ("repair-vehicle-simple", "Mechanic", 200, "DX", SECOND, "The repair is made."),
    ("repair-vehicle-complex", "Mechanic", 200, "DX", MINUTE, "The repair is made."),
    ("repair-vehicle-body", "Mechanic", 200, "DX", HOUR, "The repair is made."),
    ("repair-leather-armor", "Armoury", 50, "IQ", MINUTE, "The armor is mended."),
    ("repair-metal-armor", "Armoury", 30, "ST", HOUR, "The armor is mended."),
    ("conceal", "Camouflage", 10, "IQ", MINUTE, "It is out of sight."),
    ("disguise", "Disguise", 150, "Vision", MINUTE, "The disguise is ready."),
    ("salvage", "Scrounging", 40, "Per", MINUTE, "Something useful turns up."),
    ("train-animal", "Animal Handling", 100, "IQ", HOUR, "The animal has learned it."),
    (ANY_WAY_TO_GATHER, "Carousing", 10, "IQ", HOUR, "The GM will say what was learned."),
    ("gather-carousing", "Carousing", 10, "IQ", HOUR, "The GM will say what was learned."),
    ("gather-streetwise", "Streetwise", 10, "Per", HOUR, "The GM will say what was learned."),
    ("gather-research", "Research", 20, "IQ", HOUR, "The GM will say what was learned."),
    ("find-item", "Streetwise", 30, "Per", HOUR, "A seller is found."),
    ("build-house", "Carpentry", 300, "ST", DAY, "The house stands."),
)
# A find by Research takes twice the points of a clue, and −3 about halves a worker's progress.
_WAYS_TO_GATHER = (
    TaskSkill(skill="Carousing", attribute="IQ"),
    TaskSkill(skill="Streetwise", attribute="Per"),
    TaskSkill(skill="Research", attribute="IQ", modifier=-3),
)
PRESETS = {
    name: TaskPlan(
        name=name,
        skill=skill,
        skills=_WAYS_TO_GATHER if name == ANY_WAY_TO_GATHER else (),
        points=points,
        attribute=attribute,
        interval=interval,
        ending=ending,
        useful_crew=1 if name == "lockpick" else None,
        # A setback can make a clue false, so the gatherers must not see their rolls.
        visibility=Visibility.BLIND if name in GATHERED else Visibility.OPEN,
    )
    for name, skill, points, attribute, interval, ending in _TABLE
}


def has_own_ending(plan: TaskPlan) -> bool:
    """Whether the GM wrote its ending, which may then be a secret."""
    return plan.ending not in ("", *(preset.ending for preset in PRESETS.values()))


def preset_points(preset: TaskPlan, size: int) -> int:
    """The total for so many hexes, or for an animal of that IQ. For the others, that of one job."""
    if SIZES.get(preset.name) is ANIMAL_IQ:
        return math.ceil(preset.points / size)
    return preset.points * size if preset.name in SIZES else preset.points


def clues(preset: TaskPlan, count: int, points: int) -> tuple[Goal, ...]:
    noun = GATHERED[preset.name]
    return tuple(Goal(name=f"{noun} {number + 1}", points=points) for number in range(count))


def is_bare_clue(goal: Goal) -> bool:
    """Whether it is still as `clues` made it, and so tells the table nothing by itself."""
    return not goal.text and goal.name.rstrip("0123456789 ") in GATHERED.values()


def varied(points: int, percent: int, dice: Dice) -> int:
    spread = points * percent // 100
    return points - spread + dice.below(2 * spread + 1, "total") if spread else points


def rounds_in(duration: str, interval: int, resting_by: Almanac | None = None) -> float:
    """Read "6 rounds" or a span. On a task counted in hours or less, a day is a working day.

    For a project that keeps an almanac's rest days, only the working days count.
    """
    if count := _ROUNDS.fullmatch(fold(duration).replace(",", "")):
        return int(count[1])
    rounds = (read_span if interval >= DAY else read_working_span)(duration) / interval
    days = read_span(duration) // DAY if is_in_days(duration) else 0
    return rounds * resting_by.usual_working_days(days) / days if resting_by and days else rounds


def interval_for(duration: str) -> int:
    """The longest usual interval that still leaves a few rounds to play."""
    if _ROUNDS.fullmatch(fold(duration).replace(",", "")):
        return SECOND
    units = (DAY, HOUR, MINUTE) if is_in_days(duration) else (HOUR, MINUTE)
    return next((unit for unit in units if rounds_in(duration, unit) >= 4), SECOND)


def typical_worker(task: TaskPlan) -> tuple[Level | None, Level]:
    """The skill and the attribute that are supposed when nobody is known."""
    skill = Level(name=task.skill, base=TYPICAL) if task.skill else None
    return skill, Level(name=task.attribute, base=TYPICAL)


def sized(rounds: float, workers: Iterable[tuple[int | None, int]]) -> int:
    """Total = rounds wanted × mean progress a round, for workers given as (level, score)."""
    return max(round(rounds * sum(mean_progress(*worker) for worker in workers)), 1)
