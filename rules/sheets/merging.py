"""Bringing a sheet's numbers to a character, who may have learned things since it was written.

A skill's `earned` points are those that the player's own sheet does not hold yet. When the sheet
comes back with more points in that skill, they are taken to be the earned ones.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rules.characters import MAX_SKILLS, Character, Sheet, Trait, defence_named
from rules.errors import Refusal
from rules.learning.ladder import bases_of
from rules.rolling.luck import luck_named
from rules.sheets.pairing import paired
from rules.skills import Skill, relative_level, skill_named, technique_levels
from rules.text.names import fold, listed

MAX_ATTRIBUTES = 100
MAX_TRAITS = 500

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
    """The sheet takes the place of all that was known, but for points earned in the bot."""
    after = character.but(
        attributes=sheet.attributes,
        traits=sheet.traits,
        reaction=sheet.reaction or 0,
        partial=False,
        untrained=(),
    )
    stated, doubles = _once_each(sheet.skills)
    pairs, dropped = paired(character.skills, stated)
    skills = [_with_earned(old, new, character, after) if old else new for old, new in pairs]
    skills = _with_techniques_lifted(skills, stated)
    named: Pairs = [(old, skill) for (old, _), skill in zip(pairs, skills, strict=True)]
    for old in dropped:
        absent = old.but(points=0, level=None, earned=0, swing=None)
        named.append((old, _with_earned(old, absent, character, after) if old.earned > 0 else None))
    after = after.but(skills=tuple(new for _, new in named if new))
    return _update(character, after, named, (*sheet.unread, *doubles))


def amended(character: Character, sheet: Sheet, *, overrule: bool = False) -> Update:
    """Change what the sheet names, and keep the rest.

    A player types from their own sheet, so earned points go on top. With `overrule`, as for a GM,
    a typed level is the level.
    """
    traits = {_trait_key(trait.name): trait for trait in (*character.traits, *sheet.traits)}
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
    after = character.but(
        attributes=character.attributes | scores,
        traits=tuple(trait for trait in traits.values() if trait.level or trait.name == "Magery"),
        reaction=character.reaction if sheet.reaction is None else sheet.reaction,
    )
    stated, doubles = _once_each(stated)
    # A form once kept a defence as a skill, which would hide the score.
    skills = [s for s in character.skills if not (s.is_bare and defence_named(s.title) in scores)]
    pairs, unnamed = paired(skills, stated)
    for new in (new for old, new in pairs if not old):
        if len(meant := [skill.title for skill in unnamed if skill.fits(new)]) > 1:
            raise Refusal(f"“{new.title}” could be {listed(meant, 'or')}. Type the one you mean.")
    named: Pairs = [
        (old, _retyped(old, new, character, after, overrule) if old else new) for old, new in pairs
    ]
    replaced = {id(old): new for old, new in named if old and new}
    kept = [replaced.get(id(old), old) for old in skills]
    after = after.but(skills=(*kept, *(new for old, new in named if new and not old)))
    for old, technique in _techniques_moved(after, unnamed, named):
        after = after.but(skills=tuple(technique if s is old else s for s in after.skills))
        named.append((old, technique))
    return _update(character, after, named, (*sheet.unread, *doubles))


def _require_kinds(character: Character, stated: Sequence[Skill]) -> None:
    """Of a skill and a spell with one name, a typed level must say which it is for."""
    named = {skill.identity for skill in stated}
    for new in (skill for skill in stated if skill.is_bare):
        namesakes = [own for own in character.skills if own.marked and own.fits(new)]
        if any(own.kind != "skill" and own.identity not in named for own in namesakes):
            meant = listed([own.title for own in namesakes], "or")
            raise Refusal(f"“{new.title}” could be {meant}. Type the one you mean.")


def _retyped(old: Skill, new: Skill, before: Character, after: Character, overrule: bool) -> Skill:
    typed = _completed(new, old)
    merged = _with_earned(old, typed, before, after)
    return typed if overrule and new.level not in (None, merged.level) else merged


def _techniques_moved(
    after: Character, unnamed: Sequence[Skill], named: Pairs
) -> list[tuple[Skill, Skill]]:
    """The techniques that were not typed, before and after they follow a skill that was."""
    lifts = {
        new.title: new.level - old.level
        for old, new in named
        if old and new and old.level and new.level
    }
    moved = []
    for technique in unnamed:
        bases = bases_of(after, technique) if technique.is_technique else []
        lift = next((lifts[base.title] for base in bases if base.title in lifts), 0)
        if technique.level and lift:
            moved.append((technique, technique.but(level=max(technique.level + lift, 1))))
    return moved


def entries_of(character: Character) -> list[str]:
    """The names of all that can be taken off a character."""
    titles = [skill.title for skill in character.skills]
    traits = [trait.name for trait in character.traits]
    answers = [
        *(_place_entry(*answer) for answer in character.lived_in.items()),
        *(_fine_work_entry(*answer) for answer in character.fine_work.items()),
    ]
    return [*titles, *character.attributes, *traits, *answers]


def _place_entry(place: str, has_lived_there: bool) -> str:
    return f"{'Lived' if has_lived_there else 'Never lived'} in {place.title()}"


def _fine_work_entry(skill: str, is_fine: bool) -> str:
    return f"{'Fine' if is_fine else 'Not fine'} work: {skill.title()}"


def without(character: Character, name: str) -> Character:
    """Of two entries with one name, such as the skill and the trait Flight, the skill goes."""
    if skill := next((skill for skill in character.skills if skill.title == name), None):
        others = [other for other in character.skills if other is not skill]
        return character.with_skills(others, {skill.identity: None})
    return character.but(
        attributes={other: n for other, n in character.attributes.items() if other != name},
        traits=tuple(trait for trait in character.traits if trait.name != name),
        lived_in=dict(a for a in character.lived_in.items() if _place_entry(*a) != name),
        fine_work=dict(a for a in character.fine_work.items() if _fine_work_entry(*a) != name),
    )


def _trait_key(name: str) -> str:
    """A trait takes the place of a better or lesser kind of itself."""
    if luck_named(Trait(name=name)):
        return "luck"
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


def _typed_like(old: Skill, new: Skill) -> Skill:
    """The sheet's skill, with whatever it leaves out of how the skill is bought."""
    new = new.but(
        attribute=new.attribute or old.attribute,
        difficulty=new.difficulty or old.difficulty,
        default_points=old.default_points if new.default_points is None else new.default_points,
    )
    if old.ritual and not (new.base or new.attribute):  # text does not say that it is one
        return new.but(ritual=True, base=old.base)
    return new


def _with_earned(old: Skill, new: Skill, before: Character, after: Character) -> Skill:
    """The sheet's skill, plus those of the earned points that the sheet still lacks."""
    new = _typed_like(old, new)
    swing = old.swing if new.points is not None else None
    if not (old.earned or swing) or old.points is None:
        return new
    credit = before.training.credit_in(old.but(default_points=new.default_points))
    moved = 0
    if old.attribute and before.stated(old.attribute) and after.stated(old.attribute):
        moved = after.attribute(old.attribute).base - before.attribute(old.attribute).base

    def steps(points: int) -> int | None:
        if new.difficulty is None:
            return None
        if old.is_technique:
            return technique_levels(new.difficulty, points)
        return relative_level(new.difficulty, points + credit) if points > 0 else None

    def level_at(points: int) -> int | None:
        """By the bot's own record, once any change of attribute is allowed for."""
        here, there = steps(old.points or 0), steps(points)
        if old.level is None or points == old.points:
            return old.level and old.level + moved
        return None if here is None or there is None else old.level + moved + there - here

    own = old.points - old.earned
    held = new.points if new.points is not None else _points_behind(new, own, old.points, level_at)
    if held is None:
        return new
    known = (own, old.points, *(swing or ()))
    # A sketch's own points were only a guess, so there it is the level that shows a change.
    is_as_sketched = before.partial and new.level == level_at(own)
    copied = own if is_as_sketched else min(max(held, min(known)), max(known))
    pending = max(old.points - copied, -held)
    if not pending:
        return new.but(points=held)
    here, there = steps(held), steps(held + pending)
    if held + pending == old.points == 0 and not old.is_technique:
        level = level_at(0)  # forgotten down to its default, if it has one
    elif new.level is None or here is None or there is None:
        level = level_at(held + pending) or new.level
    else:
        level = new.level + there - here
    swing = old.swing if held == own else None
    return new.but(points=held + pending, level=level, earned=pending, swing=swing)


def _points_behind(
    skill: Skill, own: int, total: int, level_at: Callable[[int], int | None]
) -> int | None:
    """The points that a bare level stands for. None if it has gone past all that was earned."""
    if skill.level is None:
        return own
    # An unchanged level is an unchanged sheet. Any other stands for its fewest points.
    for points in (own, *range(min(own, total), max(own, total) + 1)):
        if level_at(points) == skill.level:
            return points
    direction, reached = 1 if total > own else -1, level_at(total)
    return None if reached is None or (skill.level - reached) * direction > 0 else own


def _with_techniques_lifted(skills: list[Skill], stated: list[Skill]) -> list[Skill]:
    """A technique on the sheet lacks whatever its skill has gained in the bot."""
    lifts = [
        (skill, skill.level - written.level)
        for skill, written in zip(skills, stated, strict=True)
        if not skill.is_technique and skill.earned and skill.level and written.level
    ]
    lifted = []
    for skill in skills:
        if skill.is_technique and skill.base and skill.level:
            base = skill_named(skill.base)
            lift = next((levels for each, levels in lifts if each.fits(base)), 0)
            skill = skill.but(level=skill.level + lift)
        lifted.append(skill)
    return lifted
