"""What points buy one character in one skill, and writing a change back to the sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.characters import Character
from rules.checks import Level
from rules.errors import Refusal
from rules.marks import SkillName
from rules.model import Frozen
from rules.skills import (
    Difficulty,
    Skill,
    cost_of_level,
    relative_level,
    technique_levels,
)
from rules.text.names import fold, listed


class TypeUnknown(Refusal):
    """The skill's attribute and difficulty have to be asked for."""

    def __init__(self, title: str) -> None:
        super().__init__(
            f"I do not know the type of “{title}”. Check the spelling, or put the type after the "
            f"name, as in “{title} DX/A”."
        )
        self.title = title


class NumberUnknown(Refusal):
    """The levels of some skills, or the scores of some attributes, have to be asked for."""

    def __init__(
        self, character: Character, skills: Sequence[str], attributes: Sequence[str] = ()
    ) -> None:
        self.skills, self.attributes = list(dict.fromkeys(skills)), list(dict.fromkeys(attributes))
        super().__init__(
            f"The sheet of {character.name} gives no number for "
            f"{listed([*self.skills, *self.attributes], 'or')}. Add it with /character set."
        )


def require_asked(character: Character, skills: Sequence[str], attributes: Sequence[str]) -> None:
    """A character made from a form may have any skill on paper, until their player is asked."""
    if not character.partial:
        return
    skills = [
        title
        for title in skills
        if not character.is_said_to_lack(title)
        and all(own.level is None and own.points is None for own in character.skills_fitting(title))
    ]
    attributes = [name for name in attributes if character.stated(name) is None]
    if skills or attributes:
        raise NumberUnknown(character, skills, attributes)


class Ladder(NamedTuple):
    difficulty: Difficulty
    attribute: int  # for a technique, the level that it defaults to
    talent: int = 0  # whatever the sheet's level holds beyond the attribute and the points
    credit: int = 0  # the points that a high default saves
    technique: bool = False
    room: int | None = None  # the levels from a technique's default up to the rules' limit
    gift: int = 0  # levels of the best talent, or of Magery, which may shorten study

    def level(self, points: int) -> int | None:
        """None while the points buy no level."""
        if self.technique:
            return self.attribute + technique_levels(self.difficulty, points)
        relative = relative_level(self.difficulty, points + self.credit)
        return None if relative is None else self.attribute + self.talent + relative

    def cost(self, level: int) -> int:
        """The fewest points that buy a level."""
        if self.technique:
            levels = max(level - self.attribute, 0)
            return levels + 1 if levels and self.difficulty is Difficulty.HARD else levels
        relative = level - self.attribute - self.talent
        return max(cost_of_level(self.difficulty, relative) - self.credit, 0)

    def one_level_down(self, points: int) -> int:
        """The lowest cost of the level below. From the first level that is 0: the default."""
        level = self.level(points)
        return 0 if level is None else self.cost(level - 1)


class Standing(NamedTuple):
    """Where a character stands in a skill. The skill has its type filled in."""

    skill: Skill
    ladder: Ladder
    points: int

    @property
    def key(self) -> str:
        return fold(self.skill.title)


class Change(Frozen):
    """A skill before and after, which is what a player has to change on their own sheet."""

    skill: SkillName
    points_before: int
    points: int
    level_before: int | None
    level: int | None
    next_level_at: int | None = None  # in points
    assumed: bool = False  # the sheet gave no points, so the level's lowest cost was taken
    new_type: SkillName | None = None  # of a skill that had no points, such as "DX/A"

    @property
    def gain(self) -> int:
        return self.points - self.points_before


def standing_in(character: Character, skill: Skill) -> Standing:
    """Work out the ladder from the sheet. A level that includes a talent keeps it."""
    if skill.is_technique:
        return _technique_standing(character, skill)
    skill, attribute, difficulty = _typed(character, skill)
    gift = _gift_for(character, skill)
    require_asked(character, [skill.title], [attribute])
    score = character.attribute(attribute).base
    points, credit = skill.points, character.training.credit_in(skill)
    if points is None:
        cost = 0 if skill.level is None else cost_of_level(difficulty, skill.level - score)
        points = max(cost - credit, 0)
    at_stored_default = skill.points == 0 and skill.default_points and skill.level is not None
    relative = relative_level(difficulty, points + credit) if points or at_stored_default else None
    if relative is None:
        return _beginner(character, skill, Ladder(difficulty, score, gift=gift), max(points, 0))
    if skill.level is None:
        raise NumberUnknown(character, [skill.title])
    talent = skill.level - score - relative
    return Standing(skill, Ladder(difficulty, score, talent, credit, gift=gift), points)


def _gift_for(character: Character, skill: Skill) -> int:
    helping = (trait for trait in character.traits if trait.bonus_to(skill) > 0)
    return max((t.level for t in helping if t.is_talent or skill.kind == "spell"), default=0)


def _talent_in(character: Character, skill: Skill) -> int:
    return sum(character.talents_for(skill).values())


def _typed(character: Character, skill: Skill) -> tuple[Skill, str, Difficulty]:
    if skill.attribute and skill.difficulty:
        return skill, skill.attribute, skill.difficulty
    known = character.skill_book.row_for(skill)
    if known and known.kind == "technique":
        raise TypeUnknown(skill.title)
    if known and known.kind == "spell":
        skill = skill.but(kind="spell")
    attribute = skill.attribute or (known.attribute if known else None)
    if skill.kind == "spell":
        attribute = attribute or "IQ"
    difficulty = skill.difficulty or (known.difficulty if known else None)
    if attribute is None or difficulty is None:
        raise TypeUnknown(skill.title)
    return skill.but(attribute=attribute, difficulty=difficulty), attribute, difficulty


def _beginner(character: Character, skill: Skill, ladder: Ladder, points: int) -> Standing:
    """Someone at default. A default above the first level counts as points already paid."""
    default = _default_in(character, skill)
    unexplained = 0  # what a sheet's own default holds beyond the talents that are known
    if default and skill.points == 0 and skill.level is not None:
        unexplained = max(skill.level - default.base, 0)
    ladder = ladder._replace(talent=_talent_in(character, skill) + unexplained)
    levels = [skill.level, default.base if default else None]
    level = max((each for each in levels if each is not None), default=None)
    skill = skill.but(level=level, points=points)
    credit = 0 if level is None else ladder.cost(level)
    return Standing(skill, ladder._replace(credit=credit), points)


def _default_in(character: Character, skill: Skill) -> Level | None:
    """A spell has none, even if a skill of its name has."""
    return None if skill.kind == "spell" else character.best_default(skill.title)


def _technique_standing(character: Character, skill: Skill) -> Standing:
    if skill.difficulty is None or skill.points is None:
        raise TypeUnknown(skill.title)
    if skill.level is None:
        raise NumberUnknown(character, [skill.title])
    default = skill.level - technique_levels(skill.difficulty, skill.points)
    highest = _highest_level(character, skill)
    room = None if highest is None else highest - default
    ladder = Ladder(skill.difficulty, default, technique=True, room=room)
    return Standing(skill, ladder, skill.points)


def _highest_level(character: Character, technique: Skill) -> int | None:
    """A ritual spell stops at its skill, and a technique where the rules say, if they do."""
    known = None if technique.ritual else character.skill_book.find(technique.name)
    over_base = 0 if technique.ritual else known.limit if known else None
    base = base_skill(character, technique)
    level = base.level if base else character.stated(technique.base or "")
    return None if over_base is None or not level else level + over_base


def base_skill(character: Character, technique: Skill) -> Skill | None:
    """What a technique builds on: a skill or, as Finger Lock on Arm Lock, another technique."""
    return next(iter(bases_of(character, technique)), None)


def bases_of(character: Character, technique: Skill) -> list[Skill]:
    """Its base on the sheet, then that one's base, and so on down to a skill."""
    chain = [technique]
    while chain[-1].base and (chain[-1] is technique or chain[-1].is_technique):
        titles = {each.title for each in chain}  # a sheet may have them in a circle
        bases = [s for s in character.skills_fitting(chain[-1].base) if s.title not in titles]
        if not bases:
            break
        chain.append(min(bases, key=lambda skill: (skill.is_technique, skill.kind == "spell")))
    return chain[1:]


def root_skill(character: Character, skill: Skill) -> Skill:
    """What a use keeps in practice: the skill itself, or the one beneath a technique."""
    return [skill, *bases_of(character, skill)][-1] if skill.is_technique else skill


def with_points(character: Character, standing: Standing, points: int) -> tuple[Character, Change]:
    """Put a skill at a number of points. The techniques built on it move with its level."""
    skill, ladder, before = standing
    level = skill.level
    if ladder.technique:  # a typed "Kicking-12" gives way to the "Kicking (Karate)" that it is
        others = [s for s in character.skills if not (s.is_bare and s.title == skill.name)]
        character = character.but(skills=tuple(others))
    if points != before:
        level = ladder.level(points)
        if level is None and (default := _default_in(character, skill)):
            level = default.base + max(ladder.talent - _talent_in(character, skill), 0)
        earned = skill.earned + points - before
        held = (*(skill.swing or ()), before, points)
        character = character.with_skill(
            skill.but(points=points, level=level, earned=earned, swing=(min(held), max(held)))
        )
    elif ladder.technique or skill.marked or not character.skill_book.row_for(skill):
        character = character.with_skill(skill)  # so that its type is asked for only once
    if level is not None and skill.level is not None and level != skill.level:
        character = _with_techniques_moved(character, skill, level - skill.level)
    if points and ladder.credit and not skill.default_points:
        credit = character.training.credit | {standing.key: ladder.credit}
        character = character.but(training=character.training.but(credit=credit))
    return character, Change(
        skill=skill.title,
        points_before=before,
        points=points,
        level_before=skill.level,
        level=level,
        next_level_at=_next_level_at(ladder, points),
        assumed=skill.points is None and before > 0,
        new_type=None if before or ladder.technique else f"{skill.attribute}/{skill.difficulty}",
    )


def _next_level_at(ladder: Ladder, points: int) -> int:
    more = points + 1
    while ladder.level(more) == ladder.level(points):
        more += 1
    return more


def _with_techniques_moved(character: Character, skill: Skill, levels: int) -> Character:
    for technique in character.skills:
        bases = bases_of(character, technique) if technique.is_technique else []
        if technique.level is not None and any(base.title == skill.title for base in bases):
            character = character.with_skill(technique.but(level=technique.level + levels))
    return character
