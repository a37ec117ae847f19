"""What a sheet says that a character fights with. Their defences are among their scores."""

from typing import Annotated, Literal

from pydantic import FiniteFloat

from rules.checks import Modifier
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
    # With no such skill it follows DX from this score, until one of these skills is learned.
    dexterity: Score = None
    unlearned: tuple[Modifier, ...] = ()
    # If its damage is by muscle: which stroke, and what that was when the sheet was read.
    stroke: Literal["thrust", "swing"] | None = None
    stroke_dice: Throw | None = None

    @property
    def title(self) -> str:
        return f"{self.name} ({self.mode})" if self.mode else self.name


class Arms(Frozen):
    weapons: tuple[Weapon, ...] = ()
    # These are None where they are the usual ones, so that they follow the attributes.
    speed: Annotated[FiniteFloat | None, AMOUNT_CEILING] = None
    thrust: Throw | None = None
    swing: Throw | None = None
    # The scores that came with them, from which they follow too.
    quickness: Annotated[int | None, AMOUNT_CEILING] = None  # DX + HT
    strength: Score = None

    def amended(self, typed: "Arms") -> "Arms":
        """A typed weapon takes the place of all that have its title."""
        titles = {fold(weapon.title) for weapon in typed.weapons}
        kept = (weapon for weapon in self.weapons if fold(weapon.title) not in titles)
        return Arms(
            weapons=(*kept, *typed.weapons),
            speed=typed.speed or self.speed,
            thrust=typed.thrust or self.thrust,
            swing=typed.swing or self.swing,
            quickness=(typed if typed.speed else self).quickness,
            strength=(typed if typed.thrust or typed.swing else self).strength,
        )
