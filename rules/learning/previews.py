"""What a span of time is likely to bring, worked out exactly and without a roll."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from rules.characters import Character
from rules.learning.forgetting import chances_after_decay, rust_of
from rules.learning.lessons import ceiling_met, is_intensive
from rules.learning.settings import Rust
from rules.learning.span_lived import SpanLived, Stretch
from rules.marks import CharacterName, SkillName, UserId


class Odds(NamedTuple):
    gain: float  # points expected from study
    loss: float  # points expected to decay
    likely_level: int | None  # the median
    chance_up: float  # of ending at a higher level
    chance_down: float


class Prospect(NamedTuple):
    character: str
    owner_id: int | None
    plan: str | None
    skill: str
    level: int | None
    study: str | None  # how it is studied, in words; None if it only fades
    hours: float
    odds: Odds
    warning: str | None


class Rusting(NamedTuple):
    character: CharacterName
    owner_id: UserId | None
    skill: SkillName
    penalty: int


class Preview:
    """Gathers the prospects of everyone in a campaign. Those who are alike are worked out once."""

    def __init__(self) -> None:
        self.prospects: list[Prospect] = []
        self.rusting: list[Rusting] = []
        self.untyped: list[str] = []  # skills that cannot decay until their type is known
        self._odds: dict[Hashable, Odds] = {}

    def add(self, before: Character, passage: SpanLived, plan: str | None = None) -> None:
        character = passage.character
        for stretch in passage.stretches():
            standing, course, neglect = stretch
            if not course and not neglect:
                continue
            stints = course.stints if course else ()
            name = plan or character.name
            warning = ceiling_met(name, standing, course, standing.points) if course else None
            self.prospects.append(
                Prospect(
                    character.name,
                    character.owner_id,
                    plan,
                    standing.skill.title,
                    standing.skill.level,
                    ", ".join(dict.fromkeys(stint.words for stint in stints)) or None,
                    course.hours if course else 0,
                    self._odds_of(passage, stretch),
                    warning,
                )
            )
        self.untyped += passage.untyped
        rust = passage.settings.rust
        self.rusting += new_rust(before, character, passage.start, passage.end, rust)

    def _odds_of(self, passage: SpanLived, stretch: Stretch) -> Odds:
        standing, course, neglect = stretch
        training, key = passage.character.training, standing.key
        banked = training.ledger.get(key, 0)
        memory = (0, 0)
        if neglect:
            was, will_be = key in training.intensive, bool(course and is_intensive(course))
            memory = (passage.memory(intensive=was), passage.memory(intensive=will_be))
        study = course and (
            tuple(course.stints), course.upkeep, course.highest, course.carried, course.goes_on
        )  # fmt: skip
        alike = (standing.ladder, standing.points, study, neglect, memory, banked)
        if alike not in self._odds:
            self._odds[alike] = odds_of(stretch, memory, banked)
        return self._odds[alike]


def odds_of(stretch: Stretch, memory: tuple[int, int], banked: float) -> Odds:
    """`memory` is the level of a decay roll if no point is gained first, and if one is."""
    (_skill, ladder, points), course, neglect = stretch
    studied = course.chances(points, banked) if course else {points: 1.0}
    ends: dict[int, float] = studied
    if neglect:
        ends = defaultdict(float)
        for gained in (False, True):
            some = {end: chance for end, chance in studied.items() if (end > points) == gained}
            for end, chance in chances_after_decay(ladder, some, memory[gained], neglect).items():
                ends[end] += chance
    level = ladder.level(points) or 0
    return Odds(
        gain=mean(studied) - points,
        loss=max(mean(studied) - mean(ends), 0),
        likely_level=ladder.level(median(ends)),
        chance_up=sum(chance for end, chance in ends.items() if (ladder.level(end) or 0) > level),
        chance_down=sum(chance for end, chance in ends.items() if (ladder.level(end) or 0) < level),
    )


def mean(chances: dict[int, float]) -> float:
    return sum(points * chance for points, chance in chances.items()) / sum(chances.values())


def median(chances: dict[int, float]) -> int:
    left = sum(chances.values()) / 2
    for points in sorted(chances):
        left -= chances[points]
        if left <= 0:
            break
    return points


def new_rust(
    before: Character, after: Character, start: int, end: int, rust: Rust
) -> list[Rusting]:
    """The rust that sets in or deepens between two moments."""
    already = set(rusty_skills(before, start, rust))
    return [each for each in rusty_skills(after, end, rust) if each not in already]


def rusty_skills(character: Character, now: int, rust: Rust) -> list[Rusting]:
    if rust is Rust.OFF:
        return []
    skills = [skill for skill in character.skills if not skill.is_technique]
    found = ((skill, rust_of(character, skill, now, rust)) for skill in skills)
    return [
        Rusting(character.name, character.owner_id, skill.title, each.value)
        for skill, each in found
        if each
    ]
