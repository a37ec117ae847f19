"""Rust and decay: what becomes of a skill that is not used."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.characters import Character
from rules.checks import Check, Level, Modifier, roll_check, success_chance
from rules.dice import Dice
from rules.errors import Refusal
from rules.learning.ladder import Standing, Standings
from rules.learning.settings import Rust
from rules.learning.study import is_extreme
from rules.levels.ladder import Ladder, type_of
from rules.levels.techniques import root_skill
from rules.skills import Difficulty, Skill
from rules.spans import DAY, MONTH
from rules.text.names import fold

RUST = "rust"
RUST_PROOF_LEVEL = 17
LIGHT_RUST_AFTER = 6 * MONTH
HEAVY_RUST_AFTER = 24 * MONTH
DECAY_EVERY = 6 * MONTH
CRAMMED = Modifier(name="learned intensively", value=-2)

_NEGLIGIBLE = 1e-9


def can_fade(character: Character, skill: Skill) -> bool:
    """A default has nothing to lose, and a technique only follows the skill it builds on."""
    trained = skill.points != 0 and skill.level is not None and not skill.is_technique
    return trained and fold(skill.title) not in character.training.regular


def rust_of(character: Character, skill: Skill, now: int, rust: Rust) -> Modifier | None:
    skill = root_skill(character, skill)
    level = skill.level
    if rust is Rust.OFF or level is None or level >= RUST_PROOF_LEVEL:
        return None
    unused = now - character.training.last_used.get(fold(skill.title), now)
    if rust is Rust.SOONER and level > 12:
        unused *= 2 if level <= 14 else 3
    if unused < LIGHT_RUST_AFTER or not can_fade(character, skill):
        return None
    return Modifier(name=RUST, value=-4 if unused >= HEAVY_RUST_AFTER else -2)


def rust_in(level: Level) -> int:
    """The penalty that one use will clear, or 0."""
    return sum(modifier.value for modifier in level.modifiers if modifier.name == RUST)


def used(character: Character, skill: Skill, now: int) -> Character:
    """Note a use, which clears rust. The same character comes back if there is nothing to note."""
    skill = root_skill(character, skill)
    training, key = character.training, fold(skill.title)
    if training.last_used.get(key, -1) < now:
        training = training.but(last_used=training.last_used | {key: now})
    if training.used_after_award.get(key, -1) < training.awards:
        noted = training.used_after_award | {key: training.awards}
        training = training.but(used_after_award=noted)
    return character if training is character.training else character.but(training=training)


def watched_from(character: Character, now: int) -> Character:
    """Start the count for skills that the bot has not seen used, since the clock is moving."""
    training = character.training
    keys = [fold(skill.title) for skill in character.skills if not skill.is_technique]
    last_used = {key: training.last_used.get(key, now) for key in keys}
    if last_used == training.last_used:
        return character
    return character.but(training=training.but(last_used=last_used))


def in_regular_use(character: Character, titles: list[str], regular: bool, now: int) -> Character:
    """Mark skills as in regular use, or stop. Either way they have been used until now."""
    training, keys = character.training, [fold(title) for title in titles]
    marked = [key for key in training.regular if key not in keys]
    in_use = keys if regular else [key for key in keys if key in training.regular]
    return character.but(
        training=training.but(
            regular=(*marked, *keys) if regular else tuple(marked),
            last_used=training.last_used | dict.fromkeys(in_use, now),
        )
    )


def memory_of(character: Character, intensive: bool) -> Level:
    """What a roll against decay is made at."""
    memory = []
    for trait in character.traits:
        # Sheets write the better trait as "Eidetic Memory (Photographic)", or as a second level.
        name = fold(trait.name)
        if "memory" in name and ("photographic" in name or ("eidetic" in name and trait.level > 1)):
            memory = [Modifier(name="Photographic Memory", value=10)]
        elif name.startswith("eidetic memory") and not memory:
            memory = [Modifier(name="Eidetic Memory", value=5)]
    return character.attribute("IQ").plus(*memory, *[CRAMMED] if intensive else [])


class Neglect(NamedTuple):
    """A stretch of the clock in which a skill goes unused."""

    last_used: int
    start: int
    end: int
    used_that_day: bool = False  # the day that begins at `last_used` needs no upkeep

    def next_roll(self, after: int, extreme: bool) -> int | None:
        """When the next roll falls: each day for an extreme skill, else every six months."""
        every = DAY if extreme else DECAY_EVERY
        count = (max(after, self.last_used) - self.last_used) // every + 1
        if extreme and self.used_that_day:
            count = max(count, 2)
        moment = self.last_used + count * every
        return moment if moment <= self.end else None


def decay(
    ladder: Ladder, points: int, memory: int, neglect: Neglect, dice: Dice
) -> Iterator[tuple[int, Check, int]]:
    """Each roll as it falls: its moment, the roll, and the points left after it."""
    now = neglect.start
    while points and (moment := neglect.next_roll(now, is_extreme(ladder, points))):
        now = moment
        check = roll_check(memory, dice, "decay")
        if not check.success:
            points = ladder.one_level_down(points)
        yield now, check, points


def chances_after_decay(
    ladder: Ladder, before: dict[int, float], memory: int, neglect: Neglect
) -> dict[int, float]:
    """The exact chance of each number of points afterwards, given their chances before."""
    keep = success_chance(memory)
    ends: dict[int, float] = defaultdict(float)
    # Rolls are taken in the order of the clock, so that paths which meet are followed as one.
    waiting = {neglect.start: before}
    while waiting:
        now = min(waiting)
        for points, chance in waiting.pop(now).items():
            moment = neglect.next_roll(now, is_extreme(ladder, points)) if points else None
            if moment is None or chance < _NEGLIGIBLE:
                ends[points] += chance
                continue
            then = waiting.setdefault(moment, defaultdict(float))
            then[points] += chance * keep
            then[ladder.one_level_down(points)] += chance * (1 - keep)
    return dict(ends)


def _standing_to_lose(character: Character, skill: Skill, standings: Standings) -> Standing:
    """With the points known, a level down costs the same at any difficulty but a wildcard's."""
    if skill.points and not skill.difficulty and not character.skill_book.row_for(skill):
        stand_in = type_of(character, skill)[1] or Difficulty.AVERAGE
        return standings.of(character, skill.but(difficulty=stand_in))._replace(skill=skill)
    return standings.of(character, skill)


def fading_skills(
    character: Character, standings: Standings | None = None
) -> tuple[list[Standing], list[str]]:
    """The skills that can decay, and the titles of those whose cost cannot be worked out."""
    fading, unknown, standings = [], [], standings or Standings()
    for skill in character.skills:
        if can_fade(character, skill):
            try:
                fading.append(_standing_to_lose(character, skill, standings))
            except Refusal:
                unknown.append(skill.title)
    return [standing for standing in fading if standing.points], unknown
