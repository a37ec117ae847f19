"""Attacks, defences and damage: the sheet's own figures or, failing those, the usual ones."""

import re
from math import floor

from rules.arms import Weapon
from rules.characters import Character, defence_named
from rules.checks import Level, Modifier
from rules.dice import Throw, swing, thrust
from rules.levels.attributes import speed_of
from rules.levels.defences import defending_skills, has_tag
from rules.levels.techniques import built_on
from rules.rolling.formulas import Stroke
from rules.rolling.rolls import Blow
from rules.skills import Defence, skill_named
from rules.text.names import fold

MAX_BLOWS = 4  # buttons on one post
_NEVER_STRIKING = {
    *("fast-draw", "judo", "wrestling", "sumo wrestling", "cloak"),
    *("feint", "disarming", "retain weapon", "sweep"),
}
_LEADING_DICE = re.compile(r"([0-9]+)d6?([+-][0-9]+)?(?![0-9d])")


def stroke_of(character: Character, stroke: Stroke) -> Throw:
    """A sheet's own dice, as for Striking ST, move along the table as ST does."""
    arms, strength = character.arms, character.attribute("ST").base
    table, own = (thrust, arms.thrust) if stroke == "thrust" else (swing, arms.swing)
    if not own:
        return table(strength)
    if not arms.strength or arms.strength == strength:
        return own
    both = arms.thrust or thrust(arms.strength), arms.swing or swing(arms.strength)
    striking = next((n for n in range(1, 200) if (thrust(n), swing(n)) == both), None)
    return table(striking + strength - arms.strength) if striking else own


def damage_of(character: Character, weapon: Weapon) -> str | None:
    """Damage by muscle moves by as much as its thrust or swing has since the sheet was read."""
    found, then = _LEADING_DICE.match(weapon.damage or ""), weapon.stroke_dice
    if not (found and then and weapon.stroke):
        return weapon.damage
    now = stroke_of(character, weapon.stroke)
    dice = max(int(found[1]) + now.dice - then.dice, 1)
    adds = int(found[2] or 0) + now.adds - then.adds
    return f"{dice}d{adds:+}".removesuffix("+0") + found.string[found.end() :]


def usual_speed(dexterity: int, health: int) -> float:
    return (dexterity + health) / 4


def stated_defences(character: Character, name: str) -> list[Level]:
    """Such as "Parry 10" or "Parry (Staff) 11". A form once kept these as skills."""
    scores = {s.title: s.level for s in character.skills_named(name) if s.is_bare and s.level}
    return [
        Level(name=title, base=score, forced="defence")
        for written, score in (scores | character.attributes).items()
        if (title := defence_named(written)) and title.partition(" (")[0] == name
    ]


def dodge(character: Character) -> Level:
    if stated := stated_defences(character, "Dodge"):
        return stated[0]
    speed = speed_of(character)
    load = character.particulars.load
    burden = load.encumbrance(character.attribute("ST").base) if load else 0
    level = Level(name="Dodge", base=floor(speed) + 3, forced="defence")
    return level.but(note=f"Basic Speed {speed:g}").plus(
        *_reflexes(character, "Dodge"), Modifier(name="encumbrance", value=-burden)
    )


def _reflexes(character: Character, defence: str) -> list[Modifier]:
    names = ["Combat Reflexes"] + ([] if defence == "Parry" else [f"Enhanced {defence}"])
    return [Modifier(name=name, value=character.levels_of_trait(name)) for name in names]


def defences(character: Character, defence: Defence) -> list[Level]:
    """Each parry or block: those that the sheet gives, then those of its other skills."""
    name = defence.title()
    found = {level.name: level for level in stated_defences(character, name)}
    for held, score in weapon_defences(character, defence).items():
        level = Level(name=f"{name} ({held})", base=score, forced="defence")
        found.setdefault(level.name, level)
    covered = {weapon.skill for weapon in character.arms.weapons if getattr(weapon, defence)}
    for skill in defending_skills(character, defence):
        if skill.title not in covered:
            held = (skill.specialization if defence == "block" else None) or skill.name
            level = _from_level(character, defence, held, skill.level or 0)
            found.setdefault(level.name, level)
    return list(found.values())


def weapon_defences(character: Character, defence: Defence) -> dict[str, int]:
    """The parries or blocks that the sheet gives its weapons, by what is held."""
    weapons = [each for each in character.arms.weapons if getattr(each, defence)]
    scores: dict[str, int] = {}
    for weapon in weapons:
        is_one = len({getattr(w, defence) for w in weapons if w.name == weapon.name}) == 1
        held = weapon.name if is_one else f"{weapon.name}, {weapon.mode}"
        scores.setdefault(held, getattr(weapon, defence) + _gain(character, weapon, defence))
    return scores


def bare_handed_parry(character: Character) -> Level:
    return _from_level(character, "parry", "DX", character.attribute("DX").base)


def _from_level(character: Character, defence: Defence, source: str, level: int) -> Level:
    name = defence.title()
    bonus = character.particulars.defence_bonuses.get(defence)
    bonuses = [Modifier(name="bonus", value=bonus)] if bonus else _reflexes(character, name)
    title, base = f"{name} ({source})", built_on(level, defence)
    return Level(name=title, base=base, forced="defence").plus(*bonuses)


def _gain(character: Character, weapon: Weapon, defence: Defence | None = None) -> int:
    """How far its skill, or else DX, has moved it since the sheet was read."""
    skills = character.trained_in(weapon.skill) if weapon.skill else []
    if skills and weapon.skill_level:
        return built_on(skills[0].level or 0, defence) - built_on(weapon.skill_level, defence)
    if not (weapon.level and weapon.dexterity):
        return 0
    learned = [
        (skill.level or 0) + each.value
        for each in weapon.unlearned
        for skill in character.trained_in(each.name)
    ]
    now = max([weapon.level + character.attribute("DX").base - weapon.dexterity, *learned])
    return built_on(now, defence) - built_on(weapon.level, defence)


def attack_level(character: Character, weapon: Weapon) -> int | None:
    return weapon.level and weapon.level + _gain(character, weapon)


def as_it_is_now(character: Character, weapon: Weapon) -> Weapon:
    """With the figures that the sheet would give it today."""
    return weapon.but(
        level=attack_level(character, weapon),
        damage=damage_of(character, weapon),
        parry=weapon.parry and weapon.parry + _gain(character, weapon, "parry"),
        block=weapon.block and weapon.block + _gain(character, weapon, "block"),
    )


def weapons_called(character: Character, typed: str) -> list[Weapon]:
    """By title, by name, or by a mode such as Kick."""
    wanted, weapons = fold(typed), character.arms.weapons
    for names in (
        lambda weapon: (weapon.name, weapon.title, f"{weapon.name} {weapon.mode}"),
        lambda weapon: (weapon.mode or "", skill_named(weapon.name).name),
    ):
        if found := [weapon for weapon in weapons if wanted in map(fold, names(weapon))]:
            return found
    return []


def attacks(character: Character, typed: str) -> list[Level]:
    """What a weapon's name could mean. Its modes are one roll if they have one level."""
    weapons = [weapon for weapon in weapons_called(character, typed) if weapon.level]
    levels = [Level(name=each.title, base=attack_level(character, each) or 0) for each in weapons]
    if len({level.base for level in levels}) != 1:
        return list({level.name: level for level in levels}.values())
    first = weapons[0]
    shared = (name for name in (first.mode, first.name) if name and fold(name) == fold(typed))
    return [levels[0].but(name=next(shared, first.name if weapons[1:] else first.title))]


def blows_of(character: Character, level: Level) -> tuple[Blow, ...]:
    """What a success at this level can do. A weapon skill with no weapon has its damage to ask."""
    if level.forced:
        return ()
    skills = character.skills_fitting(level.name)
    if any(skill.kind == "spell" for skill in skills):  # which is cast, and not yet thrown
        return ()
    weapons = weapons_called(character, level.name)
    weapons += [
        each
        for each in character.arms.weapons
        if level.name in (each.skill, *(skill.name for skill in each.unlearned if skills))
    ]
    blows = [
        Blow(name=weapon.title, damage=damage_of(character, weapon))
        for weapon in weapons
        if weapon.damage and attack_level(character, weapon) in (None, level.base)
    ]
    named = skills[0] if skills else skill_named(level.name)
    if not weapons and fold(named.name) not in _NEVER_STRIKING:
        blows += [Blow(name=level.name)] if has_tag(character, named, "Weapon") else []
    return tuple(dict.fromkeys(blows))[:MAX_BLOWS]
