"""Telling which of a sheet's skills are ones that a character has already."""

from collections.abc import Callable, Sequence

from rules.skills import Skill
from rules.text.names import fold


def paired(
    known: Sequence[Skill], stated: Sequence[Skill]
) -> tuple[list[tuple[Skill | None, Skill]], list[Skill]]:
    """Each stated skill with the known one that it is, and the known ones that are left.

    "Lockpicking" is "Lockpicking/TL3" as long as neither could be anything else.
    """
    left = dict(enumerate(known))
    found: dict[int, Skill] = {}

    def pair_by(key: Callable[[Skill], object]) -> None:
        groups: dict[object, tuple[list[int], list[int]]] = {}
        for at, skill in left.items():
            groups.setdefault(key(skill), ([], []))[0].append(at)
        for at, skill in enumerate(stated):
            if at not in found:
                groups.setdefault(key(skill), ([], []))[1].append(at)
        for olds, news in groups.values():
            if len(olds) == len(news) == 1:
                old, new = left[olds[0]], stated[news[0]]
                is_alike = _letters(old) == _letters(new) or old.fits(new) or new.fits(old)
                if is_alike and _may_be_one(old, new):
                    found[news[0]] = left.pop(olds[0])

    pair_by(lambda skill: skill.identity)
    pair_by(lambda skill: fold(skill.unmarked_title))
    pair_by(lambda skill: (skill.kind, fold(skill.name), fold(skill.specialization or "")))
    pair_by(lambda skill: (fold(skill.name), fold(skill.specialization or "")))
    pair_by(_letters)
    pair_by(lambda skill: fold(skill.name))
    return [(found.get(at), skill) for at, skill in enumerate(stated)], list(left.values())


def _may_be_one(old: Skill, new: Skill) -> bool:
    """A skill is never a spell, unless one of the two was typed with no word of its kind."""
    if old.kind == new.kind:
        return True
    if old.marked or new.marked:
        return False
    return old.is_bare or new.is_bare or "spell" not in (old.kind, new.kind)


def _letters(skill: Skill) -> str:
    """What "guns pistol" has in common with "Guns (Pistol)", and "fast talk" with "Fast-Talk"."""
    return "".join(filter(str.isalnum, fold(skill.but(tech_level=None).unmarked_title)))
