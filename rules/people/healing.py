"""Healing: one HT roll for each day of rest."""

from rules.characters import Character
from rules.checks import Check, Level, Modifier, roll_check, success_chance
from rules.dice import Dice
from rules.spans import DAY
from rules.text.names import fold

PHYSICIAN, PHYSICIAN_NEEDED = "Physician", 12
HOURS_OF_CARE = 1  # a day, for each patient
MAX_PATIENTS = 16  # of one carer, whose day they then fill
CARE = Modifier(name="care", value=1)
RAPID_HEALING = Modifier(name="Rapid Healing", value=5)
_RAPID, _VERY_RAPID = "rapid healing", "very rapid healing"


def full_hp(character: Character) -> int:
    stated = character.stated("HP")
    return character.attribute("ST").base if stated is None else stated


def healing_level(character: Character, now: int, *, is_cared_for: bool) -> Level:
    level = character.attribute("HT").plus(*character.modifiers_at(now))
    if _has(character, _RAPID) or _has(character, _VERY_RAPID):
        level = level.plus(RAPID_HEALING)
    return level.plus(CARE) if is_cared_for else level


def healed_by_a_success(character: Character) -> int:
    """1 HP, or 1 for each full 10 HP. Very Rapid Healing doubles it."""
    return max(full_hp(character) // 10, 1) * (2 if _has(character, _VERY_RAPID) else 1)


def day_of_rest(
    character: Character, now: int, dice: Dice, *, is_cared_for: bool
) -> tuple[int, Check]:
    """The HP that it can heal, and its roll. Anyone may roll to heal, however low their level."""
    level = healing_level(character, now, is_cared_for=is_cared_for)
    check = roll_check(level.value, dice, f"healing of {character.name}")
    return healed_by_a_success(character) * check.success, check


def successes_needed(character: Character) -> int:
    return -(-character.condition.injury // healed_by_a_success(character))


def mean_days_to_heal(character: Character, now: int) -> float:
    """Each modifier counts for as long as it lasts. Care counts while they are not away."""
    condition, needed, days = character.condition, float(successes_needed(character)), 0.0
    for until in (*condition.days_of_change(now), None):
        moment = now + round(days) * DAY
        is_cared_for = condition.carer is not None and not condition.is_away(moment)
        chance = success_chance(healing_level(character, moment, is_cared_for=is_cared_for).value)
        if until is None or (until - days) * chance >= needed:
            break
        needed, days = needed - (until - days) * chance, until
    return days + needed / chance


def mean_days_off(character: Character, now: int) -> float:
    away = max((character.condition.away_until or 0) - now, 0) / DAY
    return max(away, mean_days_to_heal(character, now) if character.condition.is_resting else 0)


def physician_level(character: Character) -> int:
    return max((skill.level or 0 for skill in character.trained_in(PHYSICIAN)), default=0)


def _has(character: Character, trait: str) -> bool:
    return any(fold(each.name) == trait for each in character.traits)
