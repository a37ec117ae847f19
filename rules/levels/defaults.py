"""Defaults: the level of someone untrained, and the start that it gives someone who learns."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.characters import ATTRIBUTES, Character
from rules.checks import Level, signed
from rules.levels.techniques import footing_of
from rules.levels.terms import bonus_to, bonuses_to, load_penalty, score_for_skills, terms_of
from rules.skill_book import ANY_SKILL, LIVED_THERE, SAME, UNSPECIALIZED
from rules.skills import OUTSIDE_SPECIALTY, KnownSkill, OwnTerms, Skill, skill_named
from rules.text.names import fold

DEFAULT_CAP = 20


class Default(NamedTuple):
    source: str  # an attribute, or the title of a skill on the sheet
    penalty: int
    level: int  # with the bonuses of neither skill
    skill: Skill | None = None


def best_default(character: Character, title: str) -> Level | None:
    """The level of someone untrained, with a note of how it comes about."""
    known = character.skill_book.find(title)
    if known is None:
        return None
    wanted = skill_named(title)
    if known.kind != "skill":  # a spell has no default, unless it is a ritual
        return _untrained_technique(character, title, known)
    default = default_for(character, wanted, terms_of(character, wanted))
    if default is None:
        return None
    added = Counter(bonuses_to(character, wanted))
    added["encumbrance"] += load_penalty(character, wanted)
    level = default.level + added.total()
    added.subtract(bonuses_to(character, default.skill) if default.skill else {})
    return Level(name=title, base=level, note=_note(default.source, default.penalty, added))


def _note(source: str, penalty: int, added: Mapping[str, int]) -> str:
    parts = [f"{name} {signed(amount)}" for name, amount in added.items() if amount]
    return ", ".join([f"default {source}{signed(penalty) if penalty else ''}", *parts])


def _untrained_technique(character: Character, title: str, known: KnownSkill) -> Level | None:
    """Kicking (Karate) builds on the skill in its brackets, and plain Kicking on the best."""
    wanted = skill_named(title).but(kind=known.kind, ritual=known.kind == "spell")
    if named := wanted.specialization:
        penalty = penalty_from(known, named)
        bases = {} if penalty is None else {named: penalty}
    else:
        bases = {base: penalty for base, penalty in known.defaults.items() if base != ANY_SKILL}
    terms, added, levels = terms_of(character, wanted), bonuses_to(character, wanted), []
    for base, penalty in bases.items():
        technique = wanted.but(base=base, terms=terms.but(penalty=penalty))
        if footing := footing_of(character, technique):
            over = penalty + footing.penalty + sum(added.values())
            if known.limit is not None and known.kind == "technique":
                over = min(over, known.limit)
            note = _note(footing.name, penalty + footing.penalty, added)
            levels.append(Level(name=title, base=footing.level + over, note=note))
    return max(levels, key=lambda level: level.base, default=None)


def penalty_from(technique: KnownSkill, base: str) -> int | None:
    """None if the technique cannot build on this."""
    penalties = {fold(name): penalty for name, penalty in technique.defaults.items()}
    names = (fold(base), fold(skill_named(base).name), ANY_SKILL)
    return next((penalties[name] for name in names if name in penalties), None)


def default_for(character: Character, skill: Skill, terms: OwnTerms) -> Default | None:
    """The best one. A default never builds on a skill that is itself at default."""
    return max(defaults_for(character, skill, terms), key=lambda each: each.level, default=None)


def defaults_for(character: Character, skill: Skill, terms: OwnTerms) -> Iterator[Default]:
    if skill.kind == "spell":
        return
    for source, penalty in terms.defaults.items():
        span = terms.tech_levels.get(source)
        for default in _from_source(character, skill, source, penalty):
            if span is None or _is_at_tech_level(character, default.skill, span):
                is_outside = default.skill and _is_outside_specialty(default.skill, source)
                yield _outside_specialty(default) if is_outside else default
    for own in character.skills_named(skill.name) if not skill.optional else ():
        is_kin = fold(own.in_general.specialization or "") == fold(skill.specialization or "")
        if own.optional and is_kin:
            yield from map(_outside_specialty, _from_skill(character, skill, own, 0))


def default_in_use(character: Character, skill: Skill, terms: OwnTerms) -> Default | None:
    """The one that a skill was bought up from, as it stands now."""
    found = _from_source(character, skill, terms.bought_from or "", terms.penalty or 0)
    return max(found, key=lambda each: each.level, default=None) if terms.bought_from else None


def _is_outside_specialty(source: Skill, named: str) -> bool:
    asked = fold(skill_named(named).specialization or "")
    return bool(source.optional) and fold(source.optional or "") not in asked


def _outside_specialty(default: Default) -> Default:
    return default._replace(
        penalty=default.penalty + OUTSIDE_SPECIALTY, level=default.level + OUTSIDE_SPECIALTY
    )


def _is_at_tech_level(character: Character, source: Skill | None, span: tuple[int, int]) -> bool:
    written = (source and source.tech_level) or character.tech_level
    number = re.search(r"\d{1,2}", written or "")
    return number is not None and span[0] <= int(number[0]) <= span[1]


def _from_source(
    character: Character, wanted: Skill, source: str, penalty: int
) -> Iterator[Default]:
    """From the attribute, or each trained skill, that a default such as "Writing" stands for."""
    name, _, detail = source.removesuffix(")").partition(" (")
    named = [] if name in ATTRIBUTES else character.skills_named(skill_named(name).name)
    if name in ATTRIBUTES or (not named and character.stated(name) is not None):
        if detail != LIVED_THERE or character.has_lived_in(wanted.specialization):
            score = score_for_skills(character, name, DEFAULT_CAP)
            yield Default(name, penalty, score + penalty)
        return
    if detail in (SAME, UNSPECIALIZED):
        needed = fold(wanted.specialization or "") if detail == SAME else ""
        named = [each for each in named if fold(each.in_general.specialization or "") == needed]
    elif detail:
        asked = skill_named(source)
        named = [each for each in named if each.fits(asked) or each.in_general.fits(asked)]
    for skill in named:
        yield from _from_skill(character, wanted, skill, penalty)


def _from_skill(
    character: Character, wanted: Skill, source: Skill, penalty: int
) -> Iterator[Default]:
    is_trained = source.points != 0 and source.kind != "spell"
    if source.level is not None and is_trained and not _rests_on(character, source, wanted):
        level = source.level - bonus_to(character, source) + penalty
        yield Default(source.title, penalty, level, source)


def _rests_on(character: Character, skill: Skill, other: Skill) -> bool:
    """Whether a skill is the other one, or was bought up from it, however indirectly."""
    if not skill.optional and skill.fits(other):
        return True
    waiting, passed = [skill], set()
    while waiting:
        each = waiting.pop()
        if each.identity == other.identity:
            return True
        if each.identity not in passed and each.terms and each.terms.bought_from:
            passed.add(each.identity)
            source = skill_named(each.terms.bought_from)
            if other.fits(source):
                return True
            waiting += character.skills_fitting(each.terms.bought_from)
    return False
