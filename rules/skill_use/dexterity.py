"""High Manual Dexterity, which adds to DX in fine work. Only a person can say what work is fine."""

from collections.abc import Sequence

from rules.characters import Character
from rules.checks import Level, Modifier
from rules.skills import skill_named
from rules.text.names import fold

MANUAL_DEXTERITY = "High Manual Dexterity"


def manual_dexterity(character: Character) -> int:
    name = fold(MANUAL_DEXTERITY)
    return max((t.level for t in character.traits if fold(t.name).startswith(name)), default=0)


def fine_work_key(skill: str) -> str:
    return fold(skill_named(skill).name)


def with_dexterity(
    character: Character, level: Level, skill: str, typed: Sequence[Modifier] = ()
) -> Level:
    """Add the bonus, if this skill's work was said to be fine and the bonus was not typed too."""
    if not (character.fine_work and character.fine_work.get(fine_work_key(skill))):
        return level
    if any("dexterity" in fold(each.name) or fold(each.name) == "hmd" for each in typed):
        return level
    return level.plus(Modifier(name=MANUAL_DEXTERITY, value=manual_dexterity(character)))


def affecting_score(
    character: Character, attribute: str, skill: str | None, bonuses: Sequence[Modifier] = ()
) -> Level:
    """The score on which someone's work on a task progresses."""
    score = character.attribute(attribute)
    return (
        with_dexterity(character, score, skill, bonuses) if skill and attribute == "DX" else score
    )
