"""What the GM can do to a condition."""

from dataclasses import dataclass

from rules.characters import Character
from rules.checks import Modifier
from rules.conditions import MAX_INJURY, MAX_PERSONAL_MODIFIERS, WELL, Condition, PersonalModifier
from rules.errors import Refusal
from rules.text.names import fold


@dataclass(frozen=True)
class ConditionChange:
    """None, 0 or nothing leaves that part as it is."""

    hurt: int = 0
    heal: int = 0
    away_until: int | None = None  # now or earlier brings them back
    modifiers: tuple[Modifier, ...] = ()  # one worth 0 lifts its namesake
    modifiers_until: int | None = None
    dead: bool | None = None
    sent_back: bool | None = None  # True also ends an absence
    carer: str | None = None  # a key, or "" for nobody


def changed(character: Character, change: ConditionChange, now: int) -> Condition:
    condition = character.condition.at(now)
    if change.dead is False:
        condition = condition.but(died_at=None)
    if condition.is_dead:
        return condition
    injury = min(condition.injury + change.hurt, MAX_INJURY) - change.heal
    if change.hurt:
        condition = condition.but(sent_back=False)
    if change.sent_back is not None:
        condition = condition.but(sent_back=change.sent_back)
    if change.sent_back:
        condition = condition.but(away_until=None, carer=None)
    if change.carer is not None and change.carer != character.key and condition.is_resting:
        condition = condition.but(carer=change.carer or None)
    if change.away_until is not None:
        condition = condition.but(away_until=change.away_until)
    condition = _with_modifiers(character.name, condition.with_injury(injury), change)
    return WELL.but(injury=condition.injury, died_at=now) if change.dead else condition.at(now)


def _with_modifiers(name: str, condition: Condition, change: ConditionChange) -> Condition:
    """One takes the place of its namesake, and stays hidden if that was."""
    kept = {fold(each.name): each for each in condition.modifiers}
    for typed in change.modifiers:
        old = kept.pop(fold(typed.name), None)
        if typed.value:
            typed = typed.but(hidden=typed.hidden or bool(old and old.hidden))
            kept[fold(typed.name)] = PersonalModifier(**dict(typed), until=change.modifiers_until)
    if len(kept) > MAX_PERSONAL_MODIFIERS:
        raise Refusal(
            f"{name} can have {MAX_PERSONAL_MODIFIERS} modifiers. Lift one, as in modifier:shock 0."
        )
    return condition.but(modifiers=tuple(kept.values()))
