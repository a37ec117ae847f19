"""Attributes that points buy, and the scores that rest on them."""

from collections.abc import Mapping
from math import floor

from rules.characters import BASED_ON, Character, standard_attribute
from rules.text.names import fold

COST_OF_A_LEVEL = {"ST": 10, "DX": 20, "IQ": 20, "HT": 10, "Will": 5, "Per": 5, "HP": 2, "FP": 3}
_POOLS = {"hp": "HP", "hit points": "HP", "fp": "FP", "fatigue points": "FP"}


def attribute_for_sale(name: str) -> str | None:
    name = name.rstrip("0123456789+ ")  # as in DX+1
    usual = standard_attribute(name) or _POOLS.get(fold(name))
    return usual if usual in COST_OF_A_LEVEL else None


def bases_of(character: Character, name: str) -> list[str]:
    """The attribute itself, then the one that it is based on, and so on: Vision, Per, IQ."""
    based_on, chain = BASED_ON | character.particulars.based_on, [name]
    while (base := based_on.get(chain[-1])) and base not in chain:
        chain.append(base)
    return chain


def score_of(character: Character, name: str) -> int:
    """HP that the sheet leaves out are its ST."""
    scores = (character.stated(each) for each in bases_of(character, name))
    return next((each for each in scores if each is not None), character.attribute(name).base)


def speed_of(character: Character) -> float:
    """Basic Speed, which is a quarter of DX and HT, and whatever else the sheet adds."""
    quickness, arms = sum(character.attribute(name).base for name in ("DX", "HT")), character.arms
    if not arms.speed:
        return quickness / 4
    return arms.speed + (quickness - (arms.quickness or quickness)) / 4


def raised(character: Character, levels: Mapping[str, int]) -> dict[str, int]:
    """The character's scores, with these levels in each and in all that is based on it."""
    scores = {name: score_of(character, name) for name in levels} | character.attributes
    after = {
        name: scores[name] + sum(levels.get(each, 0) for each in bases_of(character, name))
        for name in (*character.attributes, *levels)
    }
    if "Dodge" in after:  # which is Basic Speed plus 3
        speed, more = speed_of(character), (levels.get("DX", 0) + levels.get("HT", 0)) / 4
        after["Dodge"] += floor(speed + more) - floor(speed)
    return after
