"""Attacks, defences and damage: the sheet's own figures or, failing those, the usual ones."""

from collections.abc import Iterator
from math import floor

from rules.arms import Weapon
from rules.characters import Character, defence_named
from rules.checks import Level, Modifier
from rules.dice import Throw, swing, thrust
from rules.levels.techniques import built_on
from rules.levels.terms import terms_of
from rules.rolling.formulas import Stroke
from rules.rolling.rolls import Blow
from rules.skills import Defence, Skill, skill_named
from rules.text.names import fold

MAX_BLOWS = 4  # buttons on one post
_BLOCKING = {"shield", "cloak"}
_NEVER_PARRYING = {*_BLOCKING, "garrote", "lance"}
_NEVER_STRIKING = {"fast-draw", "judo", "wrestling", "sumo wrestling", "cloak"}


def stroke_of(character: Character, stroke: Stroke) -> Throw:
    strength = character.attribute("ST").base
    if stroke == "thrust":
        return character.arms.thrust or thrust(strength)
    return character.arms.swing or swing(strength)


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
    quickness = (character.attribute(name).base for name in ("DX", "HT"))
    speed = character.arms.speed or usual_speed(*quickness)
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
    weapons = [each for each in character.arms.weapons if getattr(each, defence)]
    for weapon in weapons:
        score = getattr(weapon, defence) + _gain(character, weapon, defence)
        is_one = len({getattr(w, defence) for w in weapons if w.name == weapon.name}) == 1
        held = weapon.name if is_one else f"{weapon.name}, {weapon.mode}"
        level = Level(name=f"{name} ({held})", base=score, forced="defence")
        found.setdefault(level.name, level)
    covered = {weapon.skill for weapon in weapons}
    for skill in _defending_skills(character, defence):
        if skill.title not in covered:
            held = (skill.specialization if defence == "block" else None) or skill.name
            level = _from_level(character, defence, held, skill.level or 0)
            found.setdefault(level.name, level)
    return list(found.values())


def bare_handed_parry(character: Character) -> Level:
    return _from_level(character, "parry", "DX", character.attribute("DX").base)


def _from_level(character: Character, defence: Defence, source: str, level: int) -> Level:
    name = defence.title()
    bonus = character.particulars.defence_bonuses.get(defence)
    bonuses = [Modifier(name="bonus", value=bonus)] if bonus else _reflexes(character, name)
    title, base = f"{name} ({source})", built_on(level, defence)
    return Level(name=title, base=base, forced="defence").plus(*bonuses)


def _defending_skills(character: Character, defence: Defence) -> Iterator[Skill]:
    for skill in character.skills:
        name = fold(skill.name)
        if skill.kind != "skill" or not skill.level:
            continue
        parries = name not in _NEVER_PARRYING and _has_tag(character, skill, "Melee Combat")
        if name in _BLOCKING if defence == "block" else parries:
            yield skill


def _has_tag(character: Character, skill: Skill, tag: str) -> bool:
    """By the campaign's book first, since a file's tags are its author's own."""
    known = character.skill_book.row_for(skill)
    return tag in (known.terms if known else terms_of(character, skill)).tags


def _gain(character: Character, weapon: Weapon, defence: Defence | None = None) -> int:
    """How far its skill has moved it since the sheet was read."""
    skills = character.trained_in(weapon.skill) if weapon.skill else []
    if not (skills and weapon.skill_level):
        return 0
    return built_on(skills[0].level or 0, defence) - built_on(weapon.skill_level, defence)


def attack_level(character: Character, weapon: Weapon) -> int | None:
    return weapon.level and weapon.level + _gain(character, weapon)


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
    weapons += [each for each in character.arms.weapons if each.skill == level.name]
    blows = [
        Blow(name=weapon.title, damage=weapon.damage)
        for weapon in weapons
        if weapon.damage and attack_level(character, weapon) in (None, level.base)
    ]
    named = skills[0] if skills else skill_named(level.name)
    if not weapons and fold(named.name) not in _NEVER_STRIKING:
        blows += [Blow(name=level.name)] if _has_tag(character, named, "Weapon") else []
    return tuple(dict.fromkeys(blows))[:MAX_BLOWS]
