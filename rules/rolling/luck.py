"""Luck: roll twice more and keep the best, then wait a while in real time."""

import re
from collections.abc import Iterable

from rules.characters import Character, Trait
from rules.dice import Dice
from rules.model import Frozen, Record
from rules.text.names import fold

WAIT_MINUTES = {"Luck": 60, "Extraordinary Luck": 30, "Ridiculous Luck": 10}
# Some sheets write the better kinds as levels of Luck, or by their cost in points.
_KIND_BY_LEVEL = {2: "Extraordinary", 30: "Extraordinary", 3: "Ridiculous", 60: "Ridiculous"}
_WRITTEN = re.compile(
    r"(?:(extraordinary|ridiculous) )?luck(?:[ ,:(-]+(extraordinary|ridiculous)\b.*| ?[(,].*)?"
)


class LuckyRoll(Frozen):
    was: int
    rerolls: tuple[int, int]

    @property
    def kept(self) -> int:
        return min(self.was, *self.rerolls)


class LuckSpent(Record, stored_as="luck_spent"):
    """When a character last used their Luck. It has that character's key."""

    at: int  # seconds of real time

    def back_at(self, kind: str) -> int:
        return self.at + 60 * WAIT_MINUTES[kind]


def roll_twice_more(was: int, dice: Dice) -> LuckyRoll:
    return LuckyRoll(was=was, rerolls=(dice.roll(3, "luck"), dice.roll(3, "luck")))


def luck_named(trait: Trait) -> str | None:
    """Which kind of Luck a trait is, however the sheet writes it. Super Luck is none of them."""
    if not (found := _WRITTEN.fullmatch(fold(trait.name))):
        return None
    kind = found[1] or found[2] or _KIND_BY_LEVEL.get(trait.level)
    return f"{kind.title()} Luck" if kind else "Luck"


def best_luck(traits: Iterable[Trait]) -> str | None:
    kinds = [kind for trait in traits if (kind := luck_named(trait))]
    return min(kinds, key=WAIT_MINUTES.__getitem__, default=None)


def has_luck(character: Character | None) -> bool:
    """An NPC is offered none, since the button would show the table what is on their sheet."""
    return bool(character and character.owner_id and best_luck(character.traits))
