"""The demo's dice."""

from rules.dice import Dice

_QUIET_ROLLS = 7, 11


class StageDice:
    """While a scene is being set, no 3d roll is a triumph or a disaster, so that its steps fit.

    The visitor's own rolls are left as they fall.
    """

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.is_scene_set = False

    def roll(self, count: int, purpose: str) -> int:
        total = self._dice.roll(count, purpose)
        least, most = _QUIET_ROLLS
        return total if self.is_scene_set or count != 3 else min(max(total, least), most)

    def below(self, limit: int, purpose: str) -> int:
        return self._dice.below(limit, purpose)
