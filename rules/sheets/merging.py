"""Bringing a sheet's numbers to a character, who may have learned things since it was written."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.arms import MAX_WEAPONS, Weapon
from rules.characters import MAX_SKILLS, Character, Purchase, Sheet, Trait, defence_named
from rules.checks import Modifier
from rules.errors import Refusal
from rules.levels.attributes import raised
from rules.levels.defences import with_defences_followed
from rules.levels.following import followed
from rules.rolling.luck import luck_named
from rules.rolling.nerve import with_self_control
from rules.sheets.earned import SkillPair, still_lacking, with_earned
from rules.sheets.pairing import paired
from rules.skills import Skill
from rules.text.names import fold, listed

MAX_ATTRIBUTES = 100
MAX_TRAITS = 500
MAX_REACTIONS = 100

Pairs = list[tuple[Skill | None, Skill | None]]


class Update(NamedTuple):
    before: Character
    after: Character
    skills: Pairs  # each skill that was named, before and after
    left_out: tuple[str, ...]
    paid: int = 0  # unspent points that turned out to have been spent on the sheet
    debt: int = 0  # what it cost beyond those, which their next awards pay
    study: tuple[tuple[str, float], ...] = ()  # hours that the sheet logs, which are not counted


def imported(character: Character, sheet: Sheet) -> Update:
    """The sheet takes the place of all that was known, but for what was earned in the bot."""
    stated, doubles = _once_each(sheet.skills)
    pairs, dropped = paired(character.skills, stated)
    lines = [SkillPair(*pair) for pair in pairs] + [
        SkillPair(old, old.but(points=0, level=None, earned=0, swing=None))
        for old in dropped
        if old.earned > 0
    ]
    written = character.but(
        attributes=sheet.attributes,
        skills=tuple(line.new for line in lines),
        traits=sheet.traits,
        reaction=sheet.reaction or 0,
        reactions_of_some=sheet.reactions_of_some,
        arms=sheet.arms,
        particulars=sheet.particulars,
        partial=False,
        untrained=(),
    )
    lacking = still_lacking(character, written, sheet)
    after = with_earned(character, written, lines, lacking).but(purchases=lacking)
    named: Pairs = [(line.old, new) for line, new in zip(lines, after.skills, strict=True)]
    named += [(old, None) for old in dropped if old.earned <= 0]
    return _update(character, after, named, (*sheet.unread, *doubles))


def amended(character: Character, sheet: Sheet, *, overrule: bool = False) -> Update:
    """Change what the sheet names, and keep the rest.

    A player types from their own sheet, so earned points go on top. With `overrule`, as for a GM,
    a typed level is the level.
    """
    spelling = {fold(name): name for name in character.attributes}
    scores = {spelling.get(fold(name), name): score for name, score in sheet.attributes.items()}
    stated = []
    for skill in sheet.skills:
        custom = spelling.get(fold(skill.title))  # a typed "Sanity 12" looks like a skill
        if custom and skill.level and not character.skills_fitting(skill.title):
            scores[custom] = skill.level
        else:
            stated.append(skill.but(marked=True) if skill.kind == "spell" else skill)
    _require_kinds(character, stated)
    stated, doubles = _once_each(stated)
    # A form once kept a defence as a skill, which would hide the score.
    skills = [s for s in character.skills if not (s.is_bare and defence_named(s.title) in scores)]
    pairs, unnamed = paired(skills, stated)
    for new in (new for old, new in pairs if not old):
        if len(meant := [skill.title for skill in unnamed if skill.fits(new)]) > 1:
            raise Refusal(f"“{new.title}” could be {listed(meant, 'or')}. Type the one you mean.")
    lines = [SkillPair(old, _completed(new, old) if old else new) for old, new in pairs]
    bought = {each.name: -each.levels for each in character.purchases if each.levels}
    written = character.but(
        attributes=raised(character, bought) | scores,
        skills=(*(line.new for line in lines), *unnamed),
        traits=_with_traits(character, sheet.traits),
        reaction=character.reaction if _leaves_reaction(sheet) else sheet.reaction,
        reactions_of_some=_with_reactions(character, sheet.reactions_of_some),
        arms=character.arms.amended(sheet.arms),
    )
    lacking = still_lacking(character, written, sheet)
    if overrule:
        lacking = tuple(each for each in lacking if each.name not in scores)
    levels = {each.name: each.levels for each in lacking if each.levels}
    after = written.but(attributes=raised(written, levels), purchases=lacking)
    if overrule or not scores.keys() & bought.keys():  # typed levels go with the scores as they are
        merged = with_earned(character, after, lines, ())
    else:
        merged = with_earned(character, written, lines, lacking)
    typed = [
        line.new if overrule and new.level not in (None, skill.level) else skill
        for (_, new), line, skill in zip(pairs, lines, merged.skills, strict=False)
    ]
    named: Pairs = [(line.old, skill) for line, skill in zip(lines, typed, strict=True)]
    replaced = {id(old): new for old, new in named if old and new}
    kept = [replaced.get(id(old), old) for old in skills]
    after = after.but(skills=(*kept, *(new for old, new in named if new and not old)))
    moved = _following_typed(character, after, typed).but(attributes=after.attributes)
    # A skill that is typed for the first time was behind their defences all along.
    had = character.but(skills=(*skills, *(new for old, new in named if new and not old)))
    defences = with_defences_followed(had, moved).attributes
    moved = moved.but(attributes=defences | {name: after.attributes[name] for name in scores})
    named += [(a, b) for a, b in zip(after.skills, moved.skills, strict=True) if a.level != b.level]
    return _update(character, moved, named, (*sheet.unread, *doubles))


def _leaves_reaction(typed: Sheet) -> bool:
    """ "Reaction +2 from masons" says nothing of what everyone feels."""
    return typed.reaction is None or (not typed.reaction and bool(typed.reactions_of_some))


def _with_reactions(character: Character, typed: Sequence[Modifier]) -> tuple[Modifier, ...]:
    names = {fold(each.name) for each in typed}
    return (*(each for each in character.reactions_of_some if fold(each.name) not in names), *typed)


def _with_traits(character: Character, typed: Sequence[Trait]) -> tuple[Trait, ...]:
    """A new level of a trait keeps the bonuses that their file gave it."""
    traits = {_trait_key(trait.name): trait for trait in character.traits}
    for trait in typed:
        old = traits.get(key := _trait_key(trait.name))
        traits[key] = trait.but(bonuses=old.bonuses) if old else trait
    return tuple(trait for trait in traits.values() if trait.level or trait.name == "Magery")


def _following_typed(before: Character, after: Character, typed: Sequence[Skill]) -> Character:
    """What was not typed follows what was.

    A typed attribute or trait may only put a slip right, so it leaves typed levels as they are.
    It moves those that came from a GCS file or were learned here.
    """
    known = {trait.name for trait in before.traits}
    before = before.but(  # what is given for the first time was in their levels all along
        attributes={n: score for n, score in after.attributes.items() if before.stated(n) is None}
        | before.attributes,
        traits=(*before.traits, *(trait for trait in after.traits if trait.name not in known)),
    )
    loose = {skill.identity for skill in before.skills if not (skill.terms or skill.is_technique)}
    rescored = before.but(attributes=after.attributes, traits=after.traits)
    rescored = followed(before, rescored, stated=loose)
    now = {id(old): new for old, new in zip(before.skills, rescored.skills, strict=True)}
    stated = {skill.identity for skill in typed}
    skills = (s if s.identity in stated else now.get(id(s), s) for s in after.skills)
    return followed(rescored, after.but(skills=tuple(skills)), stated=stated)


def _require_kinds(character: Character, stated: Sequence[Skill]) -> None:
    """Of a skill and a spell with one name, a typed level must say which it is for."""
    named = {skill.identity for skill in stated}
    for new in (skill for skill in stated if skill.is_bare):
        namesakes = [own for own in character.skills if own.marked and own.fits(new)]
        if any(own.kind != "skill" and own.identity not in named for own in namesakes):
            meant = listed([own.title for own in namesakes], "or")
            raise Refusal(f"“{new.title}” could be {meant}. Type the one you mean.")


def entries_of(character: Character) -> list[str]:
    """The names of all that can be taken off a character."""
    titles = [skill.title for skill in character.skills]
    traits = [trait.name for trait in character.traits]
    answers = [
        *(_place_entry(*answer) for answer in character.lived_in.items()),
        *(_fine_work_entry(*answer) for answer in character.fine_work.items()),
    ]
    purchases = [_purchase_entry(each) for each in character.purchases if not each.levels]
    weapons = [_weapon_entry(each) for each in character.arms.weapons]
    reactions = [_reaction_entry(each) for each in character.reactions_of_some]
    return [*titles, *character.attributes, *traits, *answers, *purchases, *weapons, *reactions]


def _weapon_entry(weapon: Weapon) -> str:
    return f"Attack: {weapon.title}"


def _reaction_entry(modifier: Modifier) -> str:
    return f"Reaction: {modifier.name}"


def _purchase_entry(purchase: Purchase) -> str:
    return f"Still to copy: {purchase.name}"


def _place_entry(place: str, has_lived_there: bool) -> str:
    return f"{'Lived' if has_lived_there else 'Never lived'} in {place.title()}"


def _fine_work_entry(skill: str, is_fine: bool) -> str:
    return f"{'Fine' if is_fine else 'Not fine'} work: {skill.title()}"


def without(character: Character, name: str) -> Character:
    """Of two entries with one name, such as the skill and the trait Flight, the skill goes."""
    if skill := next((skill for skill in character.skills if skill.title == name), None):
        others = [other for other in character.skills if other is not skill]
        return character.with_skills(others, {skill.identity: None})
    if bought := {p.name: -p.levels for p in character.purchases if p.levels and p.name == name}:
        character = followed(character, character.but(attributes=raised(character, bought)))
    return character.but(
        attributes={other: n for other, n in character.attributes.items() if other != name},
        traits=tuple(trait for trait in character.traits if trait.name != name),
        purchases=tuple(
            each
            for each in character.purchases
            if name != (each.name if each.levels else _purchase_entry(each))
        ),
        arms=character.arms.but(
            weapons=tuple(each for each in character.arms.weapons if _weapon_entry(each) != name)
        ),
        reactions_of_some=tuple(
            each for each in character.reactions_of_some if _reaction_entry(each) != name
        ),
        lived_in=dict(a for a in character.lived_in.items() if _place_entry(*a) != name),
        fine_work=dict(a for a in character.fine_work.items() if _fine_work_entry(*a) != name),
    )


def _trait_key(name: str) -> str:
    """A trait takes the place of a better or lesser kind of itself."""
    if luck_named(Trait(name=name)):
        return "luck"
    name = with_self_control(Trait(name=name)).name
    return fold(name).replace("photographic memory", "eidetic memory")


def _update(
    before: Character,
    after: Character,
    skills: Pairs,
    left_out: tuple[str, ...],
) -> Update:
    for what, count, limit in (
        ("skills", len(after.skills), MAX_SKILLS),
        ("attributes", len(after.attributes), MAX_ATTRIBUTES),
        ("traits", len(after.traits), MAX_TRAITS),
        ("attacks", len(after.arms.weapons), MAX_WEAPONS),
        ("reaction modifiers", len(after.reactions_of_some), MAX_REACTIONS),
    ):
        if count > limit:
            raise Refusal(f"A character can have {limit:,} {what}. Use /character remove first.")
    became = {old.identity: new for old, new in skills if old and (new or old.marked)}
    after = after.but(skills=before.skills).with_skills(after.skills, became)
    final = {skill.identity: skill for skill in after.skills}
    return Update(
        before, after, [(old, new and final[new.identity]) for old, new in skills], left_out
    )


def _once_each(skills: Iterable[Skill]) -> tuple[list[Skill], list[str]]:
    """Of a skill that is listed twice, the higher level stands."""
    best: dict[tuple[str, str], Skill] = {}
    doubles = []
    for skill in skills:
        key = skill.identity
        twin = best.setdefault(key, skill)
        if twin.level != skill.level:
            lower, best[key] = sorted((twin, skill), key=lambda each: each.level or 0)
            if lower.level:
                doubles.append(f"a second {lower.title}, at {lower.level}")
    return list(best.values()), doubles


def _completed(new: Skill, old: Skill) -> Skill:
    """A typed skill, with the details that were known already."""
    unchanged = new.points is None and new.level == old.level and not old.earned
    return old.but(
        specialization=old.specialization or (None if old.base else new.specialization),
        base=old.base or (new.base if old.is_technique else None),
        tech_level=new.tech_level or old.tech_level,
        attribute=new.attribute or old.attribute,
        difficulty=new.difficulty or old.difficulty,
        level=new.level or old.level,
        points=old.points if unchanged else new.points,
        earned=0,
        swing=None,
    )
