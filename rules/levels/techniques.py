"""What a technique or a ritual spell builds on."""

from typing import NamedTuple

from rules.characters import ATTRIBUTES, Character
from rules.levels.terms import terms_of
from rules.skills import Defence, Skill, skill_named
from rules.text.names import fold

# For a ritual spell cast by the core skill, where the caster lacks the path of its college.
WITHOUT_A_PATH = -6


class Footing(NamedTuple):
    name: str
    level: int  # of the base skill, attribute or defence
    penalty: int = 0  # beyond the technique's own


def footing_of(character: Character, technique: Skill) -> Footing | None:
    """None if the character has no level in its base."""
    if technique.ritual and technique.terms and technique.terms.colleges:
        return _path_of(character, technique)
    base = base_skill(character, technique)
    if base is None or base.level is None:
        name = technique.base or ""
        is_score = name in ATTRIBUTES or character.stated(name) is not None
        return Footing(name, character.attribute(name).base) if is_score else None
    defence = terms_of(character, technique).defence
    bonus = character.particulars.defence_bonuses.get(defence, 0) if defence else 0
    name = f"{base.title} {defence.title()}" if defence else base.title
    return Footing(name, built_on(base.level, defence) + bonus)


def built_on(level: int, defence: Defence | None) -> int:
    """What a technique counts from: its skill's level, or the parry or block that it gives."""
    return level // 2 + 3 if defence else level


def _path_of(character: Character, spell: Skill) -> Footing | None:
    """The best path of its colleges, or the core skill: the plain one, or the only one."""
    colleges = set(map(fold, terms_of(character, spell).colleges))
    named = character.skills_named(skill_named(spell.base or "").name)
    footings = [
        Footing(each.title, each.level, 0 if is_path else WITHOUT_A_PATH)
        for each in named
        if each.level is not None and each.kind == "skill"
        if (is_path := fold(each.specialization or "") in colleges)
        or not each.specialization
        or len(named) == 1
    ]
    return max(footings, key=lambda each: each.level + each.penalty, default=None)


def base_skill(character: Character, technique: Skill) -> Skill | None:
    """The best skill that fits its base or, as Arm Lock for Finger Lock, another technique."""
    fitting = character.skills_fitting(technique.base) if technique.base else []
    return max(
        (skill for skill in fitting if skill.identity != technique.identity),
        key=lambda skill: (not skill.is_technique, skill.kind != "spell", skill.level or 0),
        default=None,
    )


def root_skill(character: Character, skill: Skill) -> Skill:
    """What a use keeps in practice: the skill itself, or the one beneath a technique."""
    # Physics, as rolled by someone who has only Physics (Optics), is a use of that.
    own = character.skills_fitting(skill.title)
    skill = own[0] if own and all(each.optional for each in own) else skill
    passed = {skill.identity}  # a sheet may have them in a circle
    while skill.is_technique and (base := base_skill(character, skill)):
        if base.identity in passed:
            break
        passed.add(base.identity)
        skill = base
    return skill
