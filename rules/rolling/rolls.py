"""A single roll that belongs to no task."""

import re
from typing import Self

from rules.characters import defence_named, standard_attribute
from rules.checks import (
    Check,
    Level,
    Modifier,
    read_modifier,
    read_modifiers,
    split_modifiers,
    take_hidden_mark,
)
from rules.errors import Refusal
from rules.marks import CharacterKey, CharacterName, Writing
from rules.model import Event, Frozen, Said, Told
from rules.rolling.luck import LuckyRoll
from rules.text.names import plain_dashes


class Blow(Frozen):
    """What a hit can do."""

    name: Writing
    damage: Writing | None = None  # None if it has yet to be asked for


class Rolled(Told, stored_as="roll"):
    character: CharacterName | None
    level: Level
    check: Check
    entered: bool = False
    character_key: CharacterKey | None = None
    has_luck: bool = False
    luck: LuckyRoll | None = None  # once it is used on this roll
    blows: tuple[Blow, ...] = ()  # if it is an attack
    fright_dice: int | None = None  # rolled after a failed Fright Check

    @property
    def is_success(self) -> bool:
        return self.level.outcome_of(self.check.roll).is_success

    @property
    def hits(self) -> tuple[Blow, ...]:
        return self.blows if self.is_success else ()

    @property
    def fright(self) -> int | None:
        """The line of the Fright Check Table to read: three dice and the margin of failure."""
        if self.fright_dice is None or self.is_success:
            return None
        return self.fright_dice - self.check.margin

    @property
    def may_use_luck(self) -> bool:
        return self.has_luck and self.luck is None

    def with_luck(self, luck: LuckyRoll) -> Self:
        check = self.check._replace(roll=luck.kept)
        return self.but(check=check, luck=luck, entered=self.entered and luck.kept == luck.was)

    def once_undone(self) -> Self:
        return self


class Opposition(Frozen):
    """The other side of a Quick Contest."""

    name: CharacterName | None = None  # None for a plain number
    level: Level
    check: Check
    is_known: bool = False  # a player gave the number, so it is no secret
    character: CharacterKey | None = None


class RolledInSecret(Event, stored_as="roll.secret"):
    rolled: Rolled
    by_gm: bool
    opposition: Opposition | None = None

    def told(self) -> Said | None:
        if self.by_gm:
            return None
        who = self.rolled.character or "Someone"
        return Said(text=f"{who} · {self.rolled.level.name} · rolled in secret for the GM")


# "Per (-2 for fog)" or "Per (fog -2)", but not the technique "Kicking (Karate-2)".
_IN_BRACKETS = re.compile(r"(.*\S) ?\(((?:[^()]* )?[+-][0-9][^()]*)\)")


def split_check(typed: str, *, takes_a_level: bool = True) -> tuple[str, tuple[Modifier, ...]]:
    """Take the modifier off "DX-2" or "Stealth +1". "Stealth-12" may be a level, so is refused."""
    if noted := _IN_BRACKETS.fullmatch(plain_dashes(typed).strip()):
        # Its words are left off, since a GM's notes give reasons that are not for the table.
        found_in = read_modifiers(noted[2])
        return noted[1], tuple(each.but(name="modifier") for each in found_in)
    unmarked, hidden = take_hidden_mark(",".join(split_modifiers(typed)))
    found = re.fullmatch(r"(.*[^\s+-])( ?)([+-]) ?([0-9]{1,3})", plain_dashes(unmarked).strip())
    if not found:
        return typed.strip(), ()
    name, space, sign, number = found.groups()
    is_attribute = standard_attribute(name.split()[-1])  # also that of "Guard Per-2"
    is_attribute = is_attribute or (defence_named(name) if int(number) < 6 else None)
    if sign == "-" and not (space or is_attribute or name.isdecimal()):
        own = f"{name} alone for each worker's own level"
        level = f"{number} alone for a level" if takes_a_level else own
        raise Refusal(
            f"“{typed}” could be a level or a penalty. Type {level}, or "
            f"{name} -{number}, with a space, for a penalty."
        )
    return name, (read_modifier(sign + number).but(hidden=hidden),)
