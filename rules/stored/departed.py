"""What is left of a player's character who was deleted."""

from rules.marks import Keyword
from rules.model import Record


class Departed(Record, stored_as="departed_characters"):
    """Kept under the character's key, which no newcomer gets by chance.

    If a player deleted them, the next character of that name takes the key over, and with it the
    dice that deleting must not reroll.
    """

    heir: Keyword = ""  # the `key_for` that name

    @property
    def shelf(self) -> str:
        return departed_shelf(self.heir)


def departed_shelf(heir: str) -> str:
    return f"departed:{heir}"
