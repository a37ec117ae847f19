"""A condition as it is shown on a sheet or a roster."""

from rules.characters import Character
from rules.conditions import WELL, PersonalModifier
from rules.dates.almanac import Almanac
from rules.model import Frozen
from rules.people.healing import full_hp, mean_days_to_heal


class PersonState(Frozen):
    """It has hidden modifiers, and a guess that rests on them, only if it was made for a GM."""

    now: int
    almanac: Almanac
    injury: int
    full_hp: int | None  # if they are hurt
    days_to_heal: int | None  # on average, if they are resting
    is_cared_for: bool
    away_until: int | None
    modifiers: tuple[PersonalModifier, ...]
    died_at: int | None


def state_of(
    character: Character, now: int, almanac: Almanac, *, for_gm: bool
) -> PersonState | None:
    """None if there is nothing to say."""
    condition = character.condition.at(now)
    shown = tuple(each for each in condition.modifiers if for_gm or not each.hidden)
    condition = condition.but(modifiers=shown)
    if condition == WELL:
        return None
    known = character.but(condition=condition)
    return PersonState(
        now=now,
        almanac=almanac,
        injury=condition.injury,
        full_hp=full_hp(character) if condition.injury else None,
        days_to_heal=round(mean_days_to_heal(known, now)) if condition.is_resting else None,
        is_cared_for=condition.carer is not None,
        away_until=condition.away_until,
        modifiers=shown,
        died_at=condition.died_at,
    )
