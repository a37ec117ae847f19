"""Where a character stands in a skill, and writing a change of its points back to the sheet."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.characters import ATTRIBUTES, MAX_LEVEL, MAX_SKILLS, Character
from rules.errors import Refusal
from rules.levels.defaults import default_for
from rules.levels.following import followed
from rules.levels.ladder import Anchor, Ladder, bought_up_from, ladder_of, level_of, type_of
from rules.levels.techniques import footing_of
from rules.levels.terms import gift_for, terms_of
from rules.marks import SkillName
from rules.model import Frozen
from rules.skills import Skill
from rules.text.names import fold, listed

# What points go into. Techniques and spells count as skills, and all else as an advantage.
Bought = Literal["skill", "attribute", "advantage"]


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
    next_level_at: int | None = None  # in points; None at a technique's maximum
    assumed: bool = False  # the sheet gave no points, so the level's lowest cost was taken
    new_type: SkillName | None = None  # of a skill that had no points, such as "DX/A"
    kind: Bought = "skill"

    @property
    def gain(self) -> int:
        return self.points - self.points_before


_shared_change = lru_cache(maxsize=1024)(Change)  # a town's report has thousands that are alike


def standing_in(character: Character, skill: Skill) -> Standing:
    """Work out the ladder from the sheet, or say what the sheet lacks for that."""
    if skill.is_technique:
        return _technique_standing(character, skill)
    skill, attribute = _typed(character, skill)
    require_asked(character, [skill.title], [attribute])
    if skill.level is None and attribute not in ATTRIBUTES and character.stated(attribute) is None:
        raise NumberUnknown(character, [], [attribute])
    points = skill.points
    if points is None:
        by_rules = ladder_of(character, skill.but(level=None))
        points = 0 if skill.level is None else by_rules._replace(talent=0).cost(skill.level)
    if not points:
        skill = _beginner(character, skill)
    ladder = ladder_of(character, _as_bought(skill, points))
    if skill.level is None and points and ladder.level(points) is not None:
        raise NumberUnknown(character, [skill.title])
    return Standing(skill, ladder._replace(gift=gift_for(character, skill)), points)


class Standings:
    """`standing_in` for one campaign's people in turn. A crew's members differ only in their
    skills, so each level of a skill is worked out once for them all."""

    def __init__(self) -> None:
        self._build: object = None  # all else that a trained skill's standing rests on
        self._known: dict[Skill, Standing] = {}

    def of(self, character: Character, skill: Skill) -> Standing:
        build = character.attributes, character.traits, character.particulars, character.partial
        if build != self._build or len(self._known) > 2 * MAX_SKILLS:
            self._known = {}
        self._build = build
        if (standing := self._known.get(skill)) is None:
            standing = standing_in(character, skill)
            # Defaults, techniques and spells rest on the rest of the sheet too.
            if standing.points and standing.skill.kind == "skill" and not skill.is_technique:
                self._known[skill] = standing
        return standing


def _as_bought(skill: Skill, points: int) -> Skill:
    """A typed level that is under the first is somebody's default, and tells of no bonus."""
    is_default = skill.points is None and not points
    return skill.but(points=points, level=None if is_default else skill.level)


def _typed(character: Character, skill: Skill) -> tuple[Skill, str]:
    if not (skill.attribute and skill.difficulty):
        known = character.skill_book.row_for(skill)
        if known and not known.attribute:  # a technique, whose base has to be settled first
            raise TypeUnknown(skill.title)
        skill = skill.but(kind="spell") if known and known.kind == "spell" else skill
    attribute, difficulty = type_of(character, skill)
    if attribute is None or difficulty is None:
        raise TypeUnknown(skill.title)
    return skill.but(attribute=attribute, difficulty=difficulty), attribute


def _beginner(character: Character, skill: Skill) -> Skill:
    """The skill at its best default, or at the level that the sheet gives if that is higher."""
    terms, stated = terms_of(character, skill), skill.level
    points = None if skill.points is None and stated is not None else 0
    if stated is not None and skill.default_points:
        return skill
    default = default_for(character, skill, terms)
    skill = bought_up_from(character, skill.but(level=None, points=0), default)
    level = level_of(character, skill, Anchor(character, skill))
    if stated is not None and level is None:
        skill = skill.but(default_points=ladder_of(character, skill).cost(stated))
    levels = [each for each in (stated, level) if each is not None]
    return skill.but(level=max(levels, default=None), points=points)


def _technique_standing(character: Character, skill: Skill) -> Standing:
    if skill.difficulty is None or skill.points is None:
        raise TypeUnknown(skill.title)
    has_start = skill.terms and skill.terms.penalty is not None and footing_of(character, skill)
    if skill.level is None and not has_start:
        raise NumberUnknown(character, [skill.title])
    return Standing(skill, ladder_of(character, skill), skill.points)


def with_points(
    character: Character, standing: Standing, points: int, highest: int = MAX_LEVEL
) -> tuple[Character, Change]:
    """Put a skill at a number of points. All that rests on it moves with its level."""
    skill, ladder, before = standing
    level = skill.level
    if ladder.technique:  # a typed "Kicking-12" gives way to the "Kicking (Karate)" that it is
        others = [s for s in character.skills if not (s.is_bare and s.title == skill.name)]
        character = character.but(skills=tuple(others))
    if points != before:
        was = character.with_skill(_as_bought(skill, before))
        character = followed(was, was.with_skill(_at_points(standing, points)))
        level = next(own.level for own in character.skills if own.identity == skill.identity)
    elif ladder.technique or skill.marked or not character.skill_book.row_for(skill):
        character = character.with_skill(skill)  # so that its type is asked for only once
    return character, _change(standing, points, level, highest)


def with_points_lost(
    character: Character, outcomes: Sequence[tuple[Standing, int]]
) -> tuple[Character, list[Change]]:
    """Put many of the sheet's skills at the points that they have left. Levels follow only once."""
    places = {fold(skill.title): at for at, skill in enumerate(character.skills)}
    were, are = list(character.skills), list(character.skills)
    lowered = [(standing, left) for standing, left in outcomes if left < standing.points]
    for standing, left in lowered:
        at = places[standing.key]
        were[at], are[at] = _as_bought(standing.skill, standing.points), _at_points(standing, left)
    if lowered:
        was = character.but(skills=tuple(were))
        character = followed(was, was.but(skills=tuple(are)), is_loss=True)
    changes = []
    for standing, left in outcomes:
        now = character.skills[places[standing.key]] if left < standing.points else standing.skill
        changes.append(_change(standing, left, now.level, MAX_LEVEL))
    return character, changes


def _at_points(standing: Standing, points: int) -> Skill:
    skill, _ladder, before = standing
    held = (*(skill.swing or ()), before, points)
    return skill.but(
        points=points, earned=skill.earned + points - before, swing=(min(held), max(held))
    )


def _change(standing: Standing, points: int, level: int | None, highest: int) -> Change:
    skill, ladder, before = standing
    return _shared_change(
        skill=skill.title,
        points_before=before,
        points=points,
        level_before=skill.level,
        level=level,
        next_level_at=None if points >= ladder.cost(highest) else _next_level_at(ladder, points),
        assumed=skill.points is None and before > 0,
        new_type=None if before or ladder.technique else f"{skill.attribute}/{skill.difficulty}",
    )


@lru_cache(maxsize=1024)
def _next_level_at(ladder: Ladder, points: int) -> int:
    more = points + 1
    while ladder.level(more) == ladder.level(points):
        more += 1
    return more
