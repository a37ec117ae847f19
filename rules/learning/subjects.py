"""Which skill someone means to study, and the type that they may have typed after its name."""

import re
from typing import NamedTuple

from rules.characters import ATTRIBUTES, Character, standard_attribute
from rules.errors import Refusal
from rules.learning.ladder import require_asked
from rules.levels.defaults import penalty_from
from rules.levels.ladder import ladder_of
from rules.levels.techniques import base_skill, footing_of
from rules.levels.terms import terms_of
from rules.skill_book import ANY_SKILL
from rules.skill_use.levels import bracketed
from rules.skills import Difficulty, KnownSkill, Skill, skill_named
from rules.text.names import (
    clean_name,
    fold,
    listed,
    matches,
    near_matches,
    plain_dashes,
    starts_with_words,
)

MAX_SKILL_TEXT = 200
TYPE_EXAMPLES = "DX/A for a skill, IQ/H spell for a spell, or Karate-2/H for a technique"

# Each specialisation of these has a type of its own, and the table gives only the usual one.
_TYPE_VARIES = ("Combat Art", "Combat Sport", "Hobby Skill", "Professional Skill", "Sports")
_DIFFICULTIES = {
    "e": Difficulty.EASY,
    "easy": Difficulty.EASY,
    "a": Difficulty.AVERAGE,
    "avg": Difficulty.AVERAGE,
    "average": Difficulty.AVERAGE,
    "h": Difficulty.HARD,
    "hard": Difficulty.HARD,
    "vh": Difficulty.VERY_HARD,
    "very hard": Difficulty.VERY_HARD,
    "w": Difficulty.WILDCARD,
    "wc": Difficulty.WILDCARD,
    "wildcard": Difficulty.WILDCARD,
}
_GRADES = "|".join(_DIFFICULTIES)
_TYPE = re.compile(
    rf"(?:(?P<before>spell|technique):? )?(?P<base>.+?) ?(?P<penalty>[+-] ?[0-9]{{1,2}})? ?[/, -] ?"
    rf"(?P<difficulty>{_GRADES})(?:,? (?P<after>spell|technique))?",
    re.IGNORECASE,
)
_TRAILING_TYPE = re.compile(
    r"(?P<title>.+?)[ ,:]+"
    rf"(?:\[(?P<square>[^\[\]]+[/, -](?:{_GRADES})(?:,? spell|,? technique)?)\]"
    rf"|\(?(?P<bare>(?:[^\s(]+?/|(?:{'|'.join(ATTRIBUTES)}) ?[/ -] ?)(?:{_GRADES})"
    r"(?: spell| technique)?)\)?)",
    re.IGNORECASE,
)


class SkillType(NamedTuple):
    base: str  # an attribute, or for a technique the skill that it builds on
    difficulty: Difficulty
    spell: bool = False
    penalty: int | None = None  # a technique's default, counted from its base


def read_type(text: str) -> SkillType:
    """Read "DX/A", "IQ/Very Hard spell", or a technique's default, such as "Karate-2/H"."""
    found = _TYPE.fullmatch(clean_name(plain_dashes(text), "type", MAX_SKILL_TEXT))
    if not found:
        raise Refusal(f"“{text}” is not a type. Try {TYPE_EXAMPLES}.")
    difficulty = _DIFFICULTIES[fold(found["difficulty"])]
    kind = fold(found["before"] or found["after"] or "")
    attribute = standard_attribute(found["base"])
    if found["penalty"] or kind == "technique":
        if difficulty not in (Difficulty.AVERAGE, Difficulty.HARD):
            raise Refusal("A technique is Average or Hard. End its type with /A or /H.")
        penalty = int((found["penalty"] or "0").replace(" ", ""))
        if penalty > 0:
            raise Refusal(
                "A technique starts at its skill or below it. Try Karate-2/H or Karate+0/H."
            )
        return SkillType(attribute or found["base"], difficulty, penalty=penalty)
    if attribute is None:
        raise Refusal(f"“{found['base']}” is not an attribute. Try {TYPE_EXAMPLES}.")
    return SkillType(attribute, difficulty, spell=kind == "spell")


def tidy_skill(text: str) -> str:
    return clean_name(plain_dashes(text), "skill", MAX_SKILL_TEXT)


def split_type(text: str) -> tuple[str, SkillType | None]:
    """Take "Stealth DX/A" or "Kicking [Karate-2/H]" apart."""
    text = tidy_skill(text)
    found = _TRAILING_TYPE.fullmatch(text)
    return (found["title"], read_type(found["square"] or found["bare"])) if found else (text, None)


def require_no_attribute(title: str) -> None:
    """ST is never the start of Streetwise, nor the name of a new skill."""
    if attribute := standard_attribute(title.rstrip("0123456789+- ")):
        raise Refusal(f"{attribute} is an attribute. Study teaches skills, techniques and spells.")


def subject_of(character: Character, text: str) -> Skill:
    """The skill on the sheet that the text names, or else a new one."""
    title, skill_type = split_type(text)
    # A name typed with its type is never taken for the start of another: it is a new skill.
    skill = _named(character, _of_its_kind(character, title, skill_type), skill_type is None)
    skill_type = skill_type or _type_of_technique(character, skill)
    return with_type(character, skill, skill_type) if skill_type else _like_kin(character, skill)


def _type_of_technique(character: Character, skill: Skill) -> SkillType | None:
    """A technique that the rules know builds on the skill in its brackets, or on the best one."""
    if skill.ritual or (skill.difficulty and (skill.points is not None or not skill.is_technique)):
        return None
    known = character.skill_book.row_for(skill)
    if not known or known.attribute:
        return None
    if known.is_ritual:
        base, prerequisites = next(iter(known.defaults.items()))
        return SkillType(base, known.difficulty, spell=True, penalty=prerequisites)
    base = skill.base or skill.specialization or _best_base(character, known)
    penalty = penalty_from(known, base)
    base = standard_attribute(base) or base
    return None if penalty is None else SkillType(base, known.difficulty, penalty=penalty)


def _best_base(character: Character, technique: KnownSkill) -> str:
    bases = {base: penalty for base, penalty in technique.defaults.items() if base != ANY_SKILL}
    levels: dict[str, int] = {}
    for base, penalty in bases.items():
        if base in ATTRIBUTES:
            levels[base] = character.attribute(base).base + penalty
        levels |= {s.title: s.level + penalty for s in character.skills_fitting(base) if s.level}
    if not bases or (not levels and len(technique.defaults) > 1):
        raise Refusal(
            f"{technique.name} is a technique. Name the skill that it builds on, as in "
            f"{technique.name} ({next(iter(bases), 'Karate')})."
        )
    return max(levels, key=lambda base: levels[base], default=next(iter(bases)))


def _of_its_kind(character: Character, title: str, skill_type: SkillType | None) -> str:
    """A type tells a spell from a skill of its name: "Shield IQ/H spell" is Shield (spell)."""
    namesakes = [own for own in character.skills_fitting(title) if not own.is_technique]
    if (
        not (skill_type and namesakes)
        or skill_type.penalty is not None
        or skill_named(title).marked
    ):
        return title
    first = namesakes[0]
    known = character.skill_book.find(first.name)
    is_a_skill = first.kind == "skill" and (first.difficulty or (known and known.kind == "skill"))
    if first.marked or (skill_type.spell and is_a_skill):
        return f"{title} ({'spell' if skill_type.spell else 'skill'})"
    return title


def _like_kin(character: Character, skill: Skill) -> Skill:
    """Guns (Rifle) has the type of the Guns (Pistol) that is on the sheet."""
    if skill.is_technique or skill.difficulty or not skill.specialization:
        return skill
    for kin in character.skills_fitting(skill.name):
        if not (kin.is_technique or kin.optional) and kin.attribute and kin.difficulty:
            return skill.but(attribute=kin.attribute, difficulty=kin.difficulty, kind=kin.kind)
    return skill


def lookalikes(character: Character, text: str) -> list[str]:
    """The skills on the sheet that a new specialisation may be a slip for: (Pistols), (Pistol)."""
    title, skill_type = split_type(text)
    wanted = skill_named(_without_level(title))
    if not wanted.specialization or _fitting(character, title, by_prefix=skill_type is None):
        return []
    typed, alike = fold(wanted.specialization), []
    for kin in character.skills_fitting(wanted.but(specialization=None).title):
        own = fold(skill_named(kin.title).specialization or "")
        if typed.startswith(own) or own.startswith(typed) or near_matches(typed, [own]):
            alike.append(kin.title)
    return alike


def longer_namesake(character: Character, text: str) -> str | None:
    """The skill that a name is taken for, where it may as well be another: Throwing (Art)."""
    title, skill_type = split_type(text)
    if skill_type or _fitting(character, title, by_prefix=False):
        return None
    found = list(_fitting(character, title, by_prefix=True).values())
    if len(found) != 1 or found[0] not in character.skills:
        return None
    is_unsure = found[0].kind == "spell" or starts_with_words(found[0].name, title)
    return found[0].title if is_unsure and fold(found[0].name) != fold(title) else None


def titles_started(character: Character, title: str) -> list[str]:
    """The skills that a name, or the start of one, may stand for."""
    return sorted(_fitting(character, title, by_prefix=True))


def _without_level(title: str) -> str:
    return re.sub(r" ?[- ] ?[0-9]{1,2}$", "", title)  # as copied from a sheet


def _fitting(character: Character, title: str, by_prefix: bool) -> dict[str, Skill]:
    require_no_attribute(title)
    own_skills = character.skills_fitting(title) or character.skills_fitting(_without_level(title))
    fitting = {skill.title: skill for skill in own_skills}
    book = character.skill_book
    if fitting or not by_prefix or book.find(title):
        return fitting
    own = {skill.title: skill for skill in character.skills}
    whole = bracketed(title, list(own)) or bracketed(title, book.titles_like(title))
    names = [whole] if whole else matches(title, own) or matches(title, book.names())
    return {name: own.get(name) or skill_named(name) for name in names}


def _named(character: Character, title: str, by_prefix: bool) -> Skill:
    fitting = _fitting(character, title, by_prefix)
    if len(fitting) > 1:
        raise Refusal(f"“{title}” could be {listed(sorted(fitting), 'or')}. Type the one you mean.")
    return next(iter(fitting.values()), None) or _new(character, title)


def _new(character: Character, title: str) -> Skill:
    skill = skill_named(clean_name(title, "skill"))
    known = character.skill_book.row_for(skill)
    if known is None:
        return skill.but(name=skill.name[:1].upper() + skill.name[1:])
    return skill.but(name=known.name, specialization=known.specialization or skill.specialization)


def with_type(character: Character, skill: Skill, skill_type: SkillType) -> Skill:
    """Fill in a type. What the sheet says stands, once the skill has a level or points."""
    base, difficulty, spell, penalty = skill_type
    is_typed = skill.difficulty and (
        skill.points is not None if skill.is_technique else skill.attribute
    )
    differs = not skill.is_technique and (skill.attribute, skill.difficulty) != (base, difficulty)
    if is_typed and not differs:
        return skill
    if is_typed and not skill.is_unlearned:
        raise Refusal(
            f"The sheet has {skill.title} as {skill.attribute}/{skill.difficulty}. Leave the type "
            "out, or correct it with /character set."
        )
    if penalty is None:
        if skill.is_technique:
            raise Refusal(f"{skill.title} is a technique. Give its default, as in Karate-2/H.")
        kind = "spell" if spell else skill.kind
        known = character.skill_book.row_for(skill) if kind == "skill" else None
        if known and known.kind == "skill" and not _may_be(known, skill, skill_type):
            raise Refusal(
                f"{known.name} is {known.attribute}/{known.difficulty}. Leave the type out, or "
                "ask the GM to change it with /skill set."
            )
        skill = skill.but(attribute=base, difficulty=difficulty, kind=kind)
        return skill.but(optional=known.optional_in(skill)) if known else skill
    if standard_attribute(base):
        require_asked(character, [skill.title], [base])
    else:
        require_asked(character, [skill.title, base], [])
    return _technique_on(character, skill, skill_type)


def _technique_on(character: Character, skill: Skill, skill_type: SkillType) -> Skill:
    """A level that the sheet gives is taken to have been bought with the fewest points."""
    ritual = skill.ritual or skill_type.spell
    technique = skill.but(
        kind="spell" if ritual else "technique",
        ritual=ritual,
        base=skill.base or _base_title(character, skill_type.base),
        difficulty=skill_type.difficulty,
        level=None,
        points=0,
    )
    technique = technique.but(terms=terms_of(character, technique).but(penalty=skill_type.penalty))
    if footing_of(character, technique) is None:
        raise Refusal(
            f"{character.name} has no level in {skill_type.base}, which this "
            f"{technique.kind} builds on. Learn that skill first, or add it with /character set."
        )
    ladder = ladder_of(character, technique)
    if skill.level is None:
        return technique.but(level=ladder.level(skill.points or 0), points=skill.points or 0)
    return technique.but(level=skill.level, points=skill.points or ladder.cost(skill.level))


def _may_be(known: KnownSkill, skill: Skill, typed: SkillType) -> bool:
    """A specialisation that is not required makes a skill one step easier."""
    if known.name in _TYPE_VARIES:
        return True
    steps = list(Difficulty)
    easier_by = steps.index(known.difficulty) - steps.index(typed.difficulty)
    is_optional = skill.specialization and not (known.needs_specialization or known.specialization)
    return typed.base == known.attribute and easier_by in ((0, 1) if is_optional else (0,))


def _base_title(character: Character, base: str) -> str:
    """The title of the best skill on the sheet that a technique's base may mean."""
    skill = None if standard_attribute(base) else base_skill(character, Skill(name="", base=base))
    return skill.title if skill else base
