"""Which skill on a sheet a title stands for, and on which attribute it is rolled."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.characters import Character, standard_attribute
from rules.checks import Level, Modifier
from rules.knowledge.subjects import serving_skill
from rules.levels.defaults import best_default
from rules.levels.ladder import type_of
from rules.levels.techniques import root_skill
from rules.skill_use.dexterity import with_dexterity
from rules.skills import Skill, skill_named
from rules.text.names import fold


class SkillUse(NamedTuple):
    skill: str
    attribute: str | None = None  # in place of the skill's own

    @property
    def title(self) -> str:
        return f"{self.skill} ({self.attribute})" if self.attribute else self.skill


def use_of(character: Character, title: str) -> SkillUse:
    """Lockpicking (DX) is Lockpicking on DX, and plain Research serves for Research (Library)."""
    if "(" not in title or character.trained_in(title):
        return SkillUse(title)
    wanted = skill_named(title)
    specialization, _, last = (wanted.specialization or "").rpartition(", ")
    word = fold(last).removesuffix("based").rstrip(" -")
    attribute = standard_attribute(word)
    if attribute and (known := character.skill_book.find(wanted.name)):
        # Current Affairs (Health) is not on HT, and Kicking (DX) names what it builds on.
        is_subject = known.needs_specialization and word != fold(attribute) and not specialization
        is_base = known.kind == "technique" and not specialization and attribute in known.defaults
        attribute = None if is_subject or is_base else attribute
    if attribute:
        title = wanted.but(specialization=specialization or None).title
    return SkillUse(serving_skill(character, title), attribute)


def best_among(skills: Iterable[Skill]) -> Skill | None:
    """For those who cannot be asked. The skill Climbing comes before the spell, however low."""
    return max(skills, key=lambda skill: (skill.kind == "skill", skill.level or 0), default=None)


def own_attribute(character: Character, title: str) -> str | None:
    """The attribute that a skill is based on, by the sheet or else by the rules."""
    for skill in character.skills_fitting(title):
        if skill.attribute:
            return skill.attribute
        if skill.is_technique and skill.base:
            root = root_skill(character, skill)
            return root.base if root.is_technique else type_of(character, root)[0]
    known = character.skill_book.find(title)
    if known and known.kind == "technique":  # on the attribute of what it builds on
        bases = [skill_named(title).specialization or "", *known.defaults]
        theirs = [base for base in bases if base and character.trained_in(base)]
        skills = (character.skill_book.find(base) for base in (*theirs, *bases) if base)
        found = (skill.attribute for skill in skills if skill)
        return next(filter(None, (*found, *map(standard_attribute, bases))), None)
    return (known.attribute or None) if known else None


def on_attribute(character: Character, level: Level, attribute: str | None) -> Level | None:
    """The level, less the skill's own attribute, plus another. None if its own is unknown."""
    if attribute is None:
        return level
    own = own_attribute(character, level.name)
    if own is None:
        return None
    old, new = character.attribute(own).base, character.attribute(attribute).base
    change = Modifier(name=f"{attribute} {new} for {own} {old}", value=new - old)
    moved = level.but(name=SkillUse(level.name, attribute).title).plus(change)
    is_moved_to_dx = attribute == "DX" and own != "DX"
    return with_dexterity(character, moved, level.name) if is_moved_to_dx else moved


def other_specializations(character: Character, title: str) -> list[str]:
    """What the sheet has of a skill whose wanted specialisation it lacks."""
    wanted = skill_named(title)
    kin = character.skills_named(wanted.name) if wanted.specialization else []
    return [s.title for s in kin if s.level is not None and s.points != 0 and s.kind != "spell"]


def is_default_in_doubt(character: Character, title: str) -> bool:
    """Whether another specialisation may be meant. Guns (Rifle) from Guns (Pistol) is the rule."""
    known, kin = character.skill_book.find(title), other_specializations(character, title)
    if not kin or not known or known.kind == "technique" or character.is_said_to_lack(title):
        return False
    sources = {fold(skill_named(source).name) for source in known.defaults}
    return not (known.specialization and fold(known.name) in sources)


def default_level(character: Character, title: str) -> Level | None:
    """The best default. Its note says so if the sheet has a skill of that name all the same."""
    level = best_default(character, title)
    if level and is_default_in_doubt(character, title):
        kin = other_specializations(character, title)
        if not any(each in (level.note or "") for each in kin):
            return level.but(note=f"{level.note}; the sheet has {kin[0]}")
    return level


def bracketed(typed: str, titles: list[str]) -> str | None:
    """The one title that was typed without its punctuation: "guns rifle" is Guns/TL8 (Rifle)."""
    words = _words(typed)
    found = [title for title in dict.fromkeys(titles) if _words(title) == words]
    return found[0] if len(found) == 1 else None


def _words(title: str) -> list[str]:
    return re.findall(r"[\w!]+", fold(skill_named(title).but(tech_level=None).title))
