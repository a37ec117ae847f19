"""The terms on which a character has a skill: by their sheet, or else by the campaign's book."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import floor

from rules.characters import UNSTATED_ATTRIBUTE, Character
from rules.skills import NO_TERMS, OwnTerms, Skill, Terms, skill_named
from rules.text.names import fold


def terms_of(character: Character, skill: Skill) -> OwnTerms:
    if skill.terms:
        return skill.terms
    name = skill_named(skill.name).name  # a sheet may have Feint (Rapier)
    known = character.skill_book.row_for(skill if name == skill.name else skill.but(name=name))
    terms = known.terms if known else NO_TERMS
    if skill.kind == "spell" or (known and known.kind == "spell"):
        terms = _like_their_spells(character, terms)
    defaults, limit = (known.defaults, known.limit) if known else ({}, None)
    return OwnTerms(**vars(terms), defaults=defaults, limit=0 if skill.ritual else limit)


def _like_their_spells(character: Character, terms: Terms) -> Terms:
    """A priest's new spell has the source of her others, whatever a wizard's library says."""
    theirs = [s.terms for s in character.skills if s.kind == "spell" and s.terms]
    conditions = [
        condition
        for trait in character.traits
        for bonus in trait.bonuses or ()
        if bonus.to_spells and bonus.amount > 0
        for condition in bonus.conditions
        if not condition.negated
    ]
    sources = Counter(each.power_source for each in theirs if each.power_source) or Counter(
        each.texts[0].title() for each in conditions if each.aspect == "power source"
    )
    is_of_their_source = fold(terms.power_source or "") in map(fold, sources)
    if is_of_their_source and terms.colleges:
        return terms

    def shared(aspect: str, lists: Sequence[Sequence[str]]) -> list[str]:
        """What all their spells have, and a bonus asks for: some sheets have a Clerical college."""
        asked = [each for each in conditions if each.aspect == aspect]
        common = [mark for each in lists[:1] for mark in each if all(mark in e for e in lists)]
        return [mark for mark in common if any(each.holds_for([mark]) for each in asked)]

    colleges = shared("college", [each.colleges for each in theirs])
    tags = shared("tag", [each.tags for each in theirs])
    return terms.but(
        power_source=max(sources, key=sources.__getitem__, default=terms.power_source),
        colleges=tuple(dict.fromkeys([*terms.colleges, *colleges])),
        tags=tuple(dict.fromkeys([*terms.tags, *tags])),
    )


def bonuses_to(character: Character, skill: Skill, *, in_points: bool = False) -> dict[str, int]:
    """What each trait and item adds to a skill's level, or else to its points."""
    if not (character.traits or character.particulars.gear):
        return {}
    terms = partial(terms_of, character, skill)
    given = [
        (trait.name, amount)
        for trait in character.traits
        if (amount := trait.adds_to(skill, terms, in_points=in_points))
    ]
    given += [
        (item.name, bonus.amount)
        for item in character.particulars.gear
        for bonus in item.bonuses
        if bonus.in_points == in_points and bonus.applies_to(skill, terms)
    ]
    # Fractions add up before they are dropped, so each gets what it adds to the running total.
    found: dict[str, int] = {}
    total = 0.0
    for name, amount in given:
        found[name] = found.get(name, 0) + floor(total + amount) - floor(total)
        total += amount
    return {name: amount for name, amount in found.items() if amount}


def bonus_to(character: Character, skill: Skill) -> int:
    return sum(bonuses_to(character, skill).values())


def load_penalty(character: Character, skill: Skill) -> int:
    """What encumbrance takes from Climbing, Stealth and their like: 0 or less."""
    load = character.particulars.load
    penalty = terms_of(character, skill).encumbrance if load else 0
    return -penalty * load.encumbrance(character.attribute("ST").base) if load and penalty else 0


def gift_for(character: Character, skill: Skill) -> int:
    """The levels of the best talent for a skill, or of Magery or its like for a spell."""
    gifts = (t for t in character.traits if t.is_talent or skill.kind == "spell")
    helping = (t for t in gifts if t.adds_to(skill, lambda: terms_of(character, skill)) > 0)
    return max((trait.level for trait in helping), default=0)


def score_for_skills(character: Character, attribute: str, most: int | None = None) -> int:
    stated = character.stated(attribute)
    score = UNSTATED_ATTRIBUTE if stated is None else stated
    score = score if most is None else min(score, most)
    return score // 2 + 5 if character.particulars.half_attributes else score
