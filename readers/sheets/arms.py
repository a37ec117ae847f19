"""Weapons and damage, as any sheet writes them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.arms import Weapon
from rules.checks import MAX_MODIFIER, Modifier
from rules.dice import Throw, read_throw
from rules.errors import Refusal
from rules.rolling.formulas import Stroke, damage_in, read_formula
from rules.skills import Skill, skill_named
from rules.text.names import MAX_NAME, fold

MAX_DEFAULTS = 12  # that are kept for a weapon


class ListedWeapon(NamedTuple):
    weapon: Weapon
    defaults: Sequence[tuple[str, int]] = ()  # the skills that it may be used with, and penalties


def usable_damage(text: str) -> str | None:
    """The damage if /roll can roll it. Words such as "special" are the table's to settle."""
    found = damage_in(text)
    if not found or found.start():
        return None
    for damage in (text, found[0]):
        try:
            read_formula(damage, lambda _: Throw(1, 0))
        except Refusal:
            continue
        return damage
    return None


def throw_in(text: str) -> Throw | None:
    try:
        throw = read_throw(text)
    except Refusal:
        return None
    return throw if throw.dice else None


def defence_in(text: str) -> int | None:
    """ "9U" is 9. "No" is none, and so are "0U" and "+1", which only modify a parry."""
    found = re.fullmatch(r"([0-9]{1,2}) ?[A-Za-z]?(?:/.*)?", text)
    return int(found[1]) if found and int(found[1]) >= 3 else None


def stroke_in(damage: str) -> Stroke | None:
    """Of a file's own way to work damage out, such as "sw+2"."""
    return "swing" if damage.startswith("sw") else "thrust" if damage.startswith("thr") else None


def with_skills(
    listed: Iterable[ListedWeapon], skills: Sequence[Skill], dexterity: int | None
) -> tuple[Weapon, ...]:
    """Each weapon once, with the skill behind it, and a title that no other level shares."""
    by_name: dict[str, list[Skill]] = {}
    for skill in (each for each in skills if each.level and each.kind != "spell"):
        by_name.setdefault(fold(skill.name), []).append(skill)
    spells = {fold(skill.name) for skill in skills if skill.kind == "spell"}
    weapons: list[Weapon] = []
    for weapon, defaults in listed:
        if fold(weapon.title) in spells:  # whose own name is for casting it
            weapon = weapon.but(mode="attack")
        wanted = [
            (skill_named(title), penalty) for title, penalty in defaults or [(weapon.name, 0)]
        ]
        usable = [
            ((skill.level or 0) + penalty, skill)
            for named, penalty in wanted
            for skill in by_name.get(fold(named.name), ())
            if skill.fits(named)
        ]
        best = max(usable, key=lambda each: each[0])[1] if usable else None
        if best:
            weapon = weapon.but(skill=best.title, skill_level=best.level)
        elif defaults:
            unlearned = (
                Modifier(name=title[:MAX_NAME], value=penalty)
                for title, penalty in defaults[:MAX_DEFAULTS]
                if abs(penalty) <= MAX_MODIFIER
            )
            weapon = weapon.but(dexterity=dexterity, unlearned=tuple(unlearned))
        weapons.append(weapon)
    return _told_apart(dict.fromkeys(weapons))


def _told_apart(weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    levels: dict[str, list[int | None]] = {}
    told = []
    for weapon in weapons:
        seen = levels.setdefault(fold(weapon.title), [])
        seen += [] if weapon.level in seen else [weapon.level]
        number = seen.index(weapon.level) + 1
        mode = f"{weapon.mode or ''} {number}".strip() if number > 1 else weapon.mode
        told.append(weapon.but(mode=mode))
    return tuple(told)
