"""Which reaction modifiers bear on a Leadership roll: those that anyone who is led would feel.

Charisma is not among them. Sheets build it into the level of Leadership itself.
"""

import re
from collections.abc import Iterable

from rules.characters import Trait
from rules.text.names import fold

_EVERYONE = re.compile(
    r"((from|to) (others|everyone|everybody|anyone|all( reactions)?)"
    r"( (who|that) can (hear|see) (you|your voice))?)?\.?"
)
_USUAL = {
    "voice": 2,
    "disturbing voice": -2,
    "transcendent": 2,
    "very beautiful": 2,
    "very handsome": 2,
    "beautiful": 2,
    "handsome": 2,
    "attractive": 1,
    "unattractive": -1,
    "ugly": -2,
    "hideous": -4,
    "monstrous": -5,
    "horrific": -6,
}


def from_everyone(amount: int, situation: str) -> int:
    """What is left of a modifier such as "+1 from scholars" when nothing is known of the crew."""
    if rest := re.search(r"([+-]\d) from (everyone else|all others)", fold(situation)):
        return int(rest[1])
    return amount if _EVERYONE.fullmatch(fold(situation)) else 0


def from_traits(traits: Iterable[Trait]) -> int | None:
    """Voice and looks, for a sheet that lists no reaction modifiers. None if it has neither."""
    names = {re.sub(r"appearance:?|[()]", "", fold(trait.name)).strip() for trait in traits}
    found = [_USUAL[name] for name in names if name in _USUAL]
    return sum(found) if found else None
