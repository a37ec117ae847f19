"""What was earned here and a sheet still lacks, which goes on top of that sheet.

A skill's `earned` points are those that the player's own sheet does not hold yet. When the sheet
comes back with more points in that skill, they are taken to be the earned ones. So too with the
levels of an attribute.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.characters import Character, Purchase, Sheet
from rules.levels.attributes import bases_of, raised, score_of
from rules.levels.following import followed
from rules.levels.ladder import Anchor, level_of
from rules.skills import Skill, stem


class SkillPair(NamedTuple):
    """A skill as the bot had it, and as a sheet states it."""

    old: Skill | None
    new: Skill


def with_earned(
    before: Character, written: Character, lines: Sequence[SkillPair], pending: Sequence[Purchase]
) -> Character:
    """The sheet as it is written, plus the points and attributes that it lacks.

    The first of its skills are those of the lines.
    """
    held, wanted, anchors = list(written.skills), list(written.skills), {}
    for at, (old, new) in enumerate(lines):
        if old:
            held[at], wanted[at] = _squared(Anchor(before, old), written, _typed_like(old, new))
            if wanted[at].earned and not (held[at].points and held[at].level):
                # Only the bot has a level that points bought.
                wanted[at] = wanted[at].but(terms=old.terms, default_points=old.default_points)
                anchors[wanted[at].identity] = Anchor(before, old)
    levels = {each.name: each.levels for each in pending if each.levels}
    after = written.but(skills=tuple(wanted), attributes=raised(written, levels))
    return followed(written.but(skills=tuple(held)), after, anchors=anchors)


def _typed_like(old: Skill, new: Skill) -> Skill:
    """The sheet's skill, with whatever it leaves out of how the skill is bought."""
    is_alike = (old.specialization, old.kind) == (new.specialization, new.kind)
    new = new.but(
        attribute=new.attribute or old.attribute,
        difficulty=new.difficulty or old.difficulty,
        default_points=old.default_points if new.default_points is None else new.default_points,
        terms=new.terms or (old.terms if is_alike else None),
        optional=new.optional or (old.optional if is_alike else None),
    )
    if old.ritual and not (new.base or new.attribute):  # text does not say that it is one
        return new.but(ritual=True, base=old.base)
    return new


def _squared(anchor: Anchor, written: Character, new: Skill) -> tuple[Skill, Skill]:
    """The sheet's skill with the points that it holds, and with those that it lacks too."""
    old = anchor.skill
    swing = old.swing if new.points is not None else None
    if not (old.earned or swing) or old.points is None:
        return new, new
    own = old.points - old.earned
    held = new.points if new.points is not None else _points_behind(anchor, written, new.level)
    if held is None:
        return new, new
    known = (own, old.points, *(swing or ()))
    # A sketch's own points were only a guess, so there it is the level that shows a change.
    is_as_sketched = anchor.character.partial and new.level == _level_at(anchor, written, own)
    copied = own if is_as_sketched else min(max(held, min(known)), max(known))
    pending, new = max(old.points - copied, -held), new.but(points=held)
    if not pending:
        return new, new
    swing = old.swing if held == own else None
    return new, new.but(points=held + pending, earned=pending, swing=swing)


def _level_at(anchor: Anchor, written: Character, points: int) -> int | None:
    """The level that a sheet with these points would give. It lists no skill at default."""
    old = anchor.skill
    is_listed = points or old.is_technique or points == old.points
    return level_of(written, old.but(points=points), anchor) if is_listed else None


def _points_behind(anchor: Anchor, written: Character, level: int | None) -> int | None:
    """The points that a bare level stands for. None if it has gone past all that was earned."""
    old = anchor.skill
    total = old.points or 0
    own = total - old.earned
    if level is None:
        return own
    # An unchanged level is an unchanged sheet. Any other stands for its fewest points.
    for points in (own, *range(min(own, total), max(own, total) + 1)):
        if _level_at(anchor, written, points) == level:
            return points
    direction, reached = 1 if total > own else -1, _level_at(anchor, written, total)
    return None if reached is None or (level - reached) * direction > 0 else own


def still_lacking(before: Character, written: Character, sheet: Sheet) -> tuple[Purchase, ...]:
    """The purchases that a sheet does not hold. Of an attribute it may hold some levels."""
    bought = {each.name: each.levels for each in before.purchases if each.levels}

    def rise(name: str) -> int:
        """On their own sheet, since the last one."""
        own = score_of(before, name) - sum(bought.get(each, 0) for each in bases_of(before, name))
        return score_of(written, name) - own

    had = {trait.name: trait.level for trait in before.traits}
    gained = [t for t in sheet.traits if t.name not in had or t.level > had[t.name]]
    lacking = []
    for each in before.purchases:
        if each.levels:
            is_stated = each.name in written.attributes
            inherited = sum(map(rise, bases_of(before, each.name)[1:2]))
            copied = min(max(rise(each.name) - inherited, 0), each.levels) if is_stated else 0
            if left := each.levels - copied:
                lacking.append(each.but(levels=left, points=each.points * left // each.levels))
            continue
        name = stem(each.name.rstrip("0123456789+ "))
        # A sheet may spell it otherwise, so failing its name it is known by its cost.
        costs = sheet.trait_costs
        same = [t for t in gained if stem(t.name) == name] or [
            t for t in gained if t.name not in had and costs.get(t.name) == each.points
        ]
        if not same:
            lacking.append(each)
        elif same[0].name not in had and same[0].level == 1:
            gained.remove(same[0])
    return tuple(lacking)
