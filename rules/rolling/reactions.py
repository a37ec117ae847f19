"""A reaction roll: how an NPC takes to a character. Only the GM sees it."""

from bisect import bisect_left
from typing import Annotated

from rules.characters import Character
from rules.checks import Modifier, in_force, total
from rules.marks import CharacterKey, NameOf
from rules.model import Event, Frozen
from rules.rolling.thrown import DiceRolled
from rules.text.names import fold

REACTION = "Reaction"
_GRADES = ("Disastrous", "Very Bad", "Bad", "Poor", "Neutral", "Good", "Very Good", "Excellent")
_TOP_OF_EACH_GRADE = (0, 3, 6, 9, 12, 15, 18)


def is_reaction(typed: str) -> bool:
    return fold(typed) in ("reaction", "reactions", "reaction roll")


def grade_of(result: int) -> str:
    return _GRADES[bisect_left(_TOP_OF_EACH_GRADE, result)]


class OfferedModifier(Frozen):
    modifier: Modifier
    applies: bool


def modifiers_of(character: Character) -> list[OfferedModifier]:
    """Those that everyone feels apply until the GM says otherwise. The others wait to be ticked."""
    general = [
        Modifier(name="Charisma", value=character.levels_of_trait("Charisma")),
        Modifier(name="from everyone", value=character.reaction),
    ]
    return [
        *(OfferedModifier(modifier=each, applies=True) for each in in_force(general)),
        *(OfferedModifier(modifier=each, applies=False) for each in character.reactions_of_some),
    ]


class Reacted(Event, stored_as="roll.reaction"):
    character_key: CharacterKey | None = None
    character: Annotated[str | None, NameOf("character_key")] = None  # to whom
    roll: int
    entered: bool = False
    offered: tuple[OfferedModifier, ...] = ()
    by_gm: bool = True
    first_entry: int  # of the journal; each tick makes another entry, with the same dice

    @property
    def applied(self) -> list[Modifier]:
        return [each.modifier for each in self.offered if each.applies]

    @property
    def result(self) -> int:
        return self.roll + total(self.applied)

    def ticked(self, place: int) -> "Reacted":
        offered = (
            each.but(applies=not each.applies) if at == place else each
            for at, each in enumerate(self.offered)
        )
        return self.but(offered=tuple(offered), by_gm=True)

    def told(self) -> DiceRolled | None:
        if self.by_gm:
            return None
        key, name = self.character_key, self.character
        return DiceRolled(character_key=key, character=name, label=REACTION)
