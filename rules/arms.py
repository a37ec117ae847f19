"""What a sheet says that a character fights with. Their defences are among their scores."""

from typing import Annotated

from pydantic import FiniteFloat

from rules.dice import Throw
from rules.marks import AMOUNT_CEILING, LEVEL_CEILING, SkillName, Writing
from rules.model import Frozen
from rules.text.names import fold

MAX_WEAPONS = 200
Score = Annotated[int | None, LEVEL_CEILING]


class Weapon(Frozen):
    """One way to use a weapon, such as a spear that is thrown."""

    name: Writing
    mode: Writing | None = None
    level: Score = None
    damage: Writing | None = None  # as /roll reads it: "2d+1 cut" or "sw+2 cr"
    parry: Score = None
    block: Score = None
    # The skill behind it, and its level when the sheet was read. The weapon follows it from there.
    skill: SkillName | None = None
    skill_level: Score = None

    @property
    def title(self) -> str:
        return f"{self.name} ({self.mode})" if self.mode else self.name


class Arms(Frozen):
    weapons: tuple[Weapon, ...] = ()
    # These are None where they are the usual ones, so that they follow the attributes.
    speed: Annotated[FiniteFloat | None, AMOUNT_CEILING] = None
    thrust: Throw | None = None
    swing: Throw | None = None

    def amended(self, typed: "Arms") -> "Arms":
        """A typed weapon takes the place of all that have its title."""
        titles = {fold(weapon.title) for weapon in typed.weapons}
        kept = (weapon for weapon in self.weapons if fold(weapon.title) not in titles)
        return Arms(
            weapons=(*kept, *typed.weapons),
            speed=typed.speed or self.speed,
            thrust=typed.thrust or self.thrust,
            swing=typed.swing or self.swing,
        )
