"""A roll of any dice, which is against nothing."""

from typing import Annotated, Self

from rules.dice import Dice
from rules.marks import CharacterKey, Keyword, NameOf, Writing
from rules.model import Event, Frozen, Told
from rules.rolling.formulas import Formula


class DiceThrow(Frozen):
    formula: Formula
    on_the_dice: int
    faces: tuple[tuple[int, ...], ...] = ()  # of each pool; none if real dice were entered

    @property
    def total(self) -> int:
        return self.formula.total(self.on_the_dice)


def throw(formula: Formula, dice: Dice, purpose: str, entered: int | None = None) -> DiceThrow:
    if entered is not None:
        return DiceThrow(formula=formula, on_the_dice=formula.checked(entered))
    faces = tuple(pool.roll(dice, purpose) for pool in formula.pools)
    shown = sum(
        sum(each) if pool.dice > 0 else -sum(each)
        for pool, each in zip(formula.pools, faces, strict=True)
    )
    return DiceThrow(formula=formula, on_the_dice=shown, faces=faces)


class DiceRolled(Told, stored_as="dice"):
    character_key: CharacterKey | None = None
    character: Annotated[str | None, NameOf("character_key")] = None
    label: Writing = ""
    total: int | None = None  # None if only the GM may know it
    is_damage: bool = False
    damage_type: Keyword | None = None
    thrown: DiceThrow | None = None  # None for an NPC, whose dice would tell their ST

    @property
    def injures(self) -> bool:
        return self.is_damage and bool(self.total) and self.damage_type != "fat"

    def once_undone(self) -> Self:
        return self


class DiceForTheGm(Event, stored_as="dice.for_gm"):
    """An NPC's dice, or secret ones."""

    rolled: DiceRolled
    is_npc: bool = False
    is_secret: bool = False
    by_gm: bool = True

    @property
    def in_the_open(self) -> DiceRolled:
        return self.rolled.but(thrown=None) if self.is_npc else self.rolled

    def told(self) -> DiceRolled | None:
        if not self.is_secret:
            return self.in_the_open
        return None if self.by_gm else self.rolled.but(total=None, thrown=None)
