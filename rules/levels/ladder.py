"""The level that points buy, from attribute, default, bonuses and encumbrance.

A sheet's own level is the anchor: whatever it holds that these rules do not explain is kept.
"""

from collections import Counter
from typing import NamedTuple

from rules.characters import Character
from rules.levels.defaults import Default, default_for
from rules.levels.techniques import footing_of
from rules.levels.terms import bonus_to, bonuses_to, load_penalty, score_for_skills, terms_of
from rules.skills import Difficulty, Skill, cost_of_level, relative_level, technique_levels

# Where a sheet gives no points, any number that buys a level shows how that level moves.
_SOME_POINTS = 12
_SPELLS_COMPARED = 20


class Ladder(NamedTuple):
    """What points buy one character in one skill."""

    difficulty: Difficulty
    attribute: int  # for a technique, the level that it defaults to
    talent: int = 0  # whatever the level holds beyond the attribute and the points
    credit: int = 0  # the points that a high default saves, or that a trait gives
    technique: bool = False
    room: int | None = None  # the levels from a technique's default up to its limit
    gift: int = 0  # levels of the best talent, or of Magery, which may shorten study

    def level(self, points: int) -> int | None:
        """None while the points buy no level."""
        if self.technique:
            return self.attribute + technique_levels(self.difficulty, points + self.credit)
        relative = relative_level(self.difficulty, points + self.credit)
        return None if relative is None else self.attribute + self.talent + relative

    def cost(self, level: int) -> int:
        """The fewest points that buy a level."""
        if self.technique:
            levels = max(level - self.attribute, 0)
            points = levels + 1 if levels and self.difficulty is Difficulty.HARD else levels
        else:
            points = cost_of_level(self.difficulty, level - self.attribute - self.talent)
        return max(points - self.credit, 0)

    def one_level_down(self, points: int) -> int:
        """The lowest cost of the level below. From the first level that is 0: the default."""
        level = self.level(points)
        return 0 if level is None else self.cost(level - 1)


class Anchor(NamedTuple):
    """A skill whose level is taken as given, and its owner at that time."""

    character: Character
    skill: Skill


def level_of(character: Character, skill: Skill, anchor: Anchor) -> int | None:
    """The level that a skill's points give this character. None if they have no use of it."""
    return _level_on(ladder_of(character, skill, anchor), character, skill)


def ladder_of(character: Character, skill: Skill, anchor: Anchor | None = None) -> Ladder:
    """With no other anchor, the skill's present level is it."""
    anchor = anchor or Anchor(character, skill)
    if skill.is_technique:
        return _technique_ladder(character, skill, anchor)
    ladder, held = _skill_ladder(character, skill), _unexplained(*anchor)
    return ladder._replace(talent=ladder.talent + (max(held, 0) if skill.points == 0 else held))


def type_of(character: Character, skill: Skill) -> tuple[str | None, Difficulty | None]:
    """Its attribute and difficulty, as far as the sheet or the campaign's book gives them."""
    if skill.attribute and skill.difficulty:
        return skill.attribute, skill.difficulty
    known = character.skill_book.row_for(skill)
    attribute = skill.attribute or (known and known.attribute) or None
    difficulty = skill.difficulty or (known.difficulty if known else None)
    if skill.name.endswith("!"):
        difficulty = difficulty or Difficulty.WILDCARD
    return attribute or ("IQ" if skill.kind == "spell" else None), difficulty


def points_saved(character: Character, skill: Skill, default: Default | None) -> int:
    """A default at the skill's first level or above counts as points already paid."""
    difficulty, score = _difficulty_and_score(character, skill)
    if default is None or difficulty is Difficulty.WILDCARD:
        return 0
    return cost_of_level(difficulty, default.level - score)


def bought_up_from(character: Character, skill: Skill, default: Default | None) -> Skill:
    terms = terms_of(character, skill).but(
        bought_from=default and default.source, penalty=default and default.penalty
    )
    return skill.but(default_points=points_saved(character, skill, default), terms=terms)


def _difficulty_and_score(character: Character, skill: Skill) -> tuple[Difficulty, int]:
    """Unknown ones make no difference: from level to level, all but wildcards cost the same."""
    attribute, difficulty = type_of(character, skill)
    return difficulty or Difficulty.AVERAGE, score_for_skills(character, attribute or "")


def _skill_ladder(character: Character, skill: Skill) -> Ladder:
    return Ladder(
        *_difficulty_and_score(character, skill),
        talent=bonus_to(character, skill) + load_penalty(character, skill),
        credit=(skill.default_points or 0) + _free_points(character, skill),
    )


def _points_in(skill: Skill) -> int:
    return _SOME_POINTS if skill.points is None else skill.points


def _free_points(character: Character, skill: Skill) -> int:
    return sum(bonuses_to(character, skill, in_points=True).values())


def _level_on(ladder: Ladder, character: Character, skill: Skill) -> int | None:
    level = ladder.level(_points_in(skill))
    if level is not None or ladder.difficulty is Difficulty.WILDCARD:
        return level
    default = default_for(character, skill, terms_of(character, skill))
    return default.level + ladder.talent if default else None


def _unexplained(character: Character, skill: Skill) -> int:
    """What a level holds beyond these rules, such as a bonus that a pasted sheet never names."""
    if skill.level is None:
        return _unexplained_in_spells(character, skill) if skill.kind == "spell" else 0
    by_rules = _level_on(_skill_ladder(character, skill), character, skill)
    return 0 if by_rules is None else skill.level - by_rules


def _unexplained_in_spells(character: Character, new: Skill) -> int:
    """A new spell gets what most of their others have."""
    spells = [s for s in character.skills if s.kind == "spell" and not s.ritual and s is not new]
    stated = [s for s in spells if s.level and s.points and s.difficulty][:_SPELLS_COMPARED]
    found = Counter(_unexplained(character, spell) for spell in stated)
    return next((held for held, count in found.items() if 2 * count > len(stated)), 0)


def _technique_ladder(character: Character, technique: Skill, anchor: Anchor) -> Ladder:
    now, then = _start_of(character, technique), _start_of(*anchor)
    difficulty = technique.difficulty or Difficulty.AVERAGE
    ladder = Ladder(difficulty, 0, credit=_free_points(character, technique), technique=True)
    start = now.level if now else 0
    if anchor.skill.level is not None:
        bought = _points_in(anchor.skill) + _free_points(*anchor)
        start = anchor.skill.level - technique_levels(difficulty, bought)
        start += now.level - then.level if now and then else 0
    room = None if now is None or now.highest is None else now.highest - start
    return ladder._replace(attribute=start, room=room)


class _Start(NamedTuple):
    level: int
    highest: int | None


def _start_of(character: Character, technique: Skill) -> _Start | None:
    """A technique's level with no points, and its limit. None without a level in its base."""
    footing = footing_of(character, technique)
    if footing is None:
        return None
    terms, bonus = terms_of(character, technique), bonus_to(character, technique)
    level = footing.level + footing.penalty + (terms.penalty or 0) + bonus
    if terms.limit is None:  # which a file may leave out, though the rules have one
        by_rules = terms_of(character, technique.but(terms=None)).limit
        return _Start(level, None if by_rules is None else footing.level + by_rules)
    highest = footing.level + terms.limit + (bonus if technique.ritual else 0)  # Magery goes on top
    return _Start(min(level, highest), highest)
