"""What a sheet adds to skills and spells, or takes from them: bonuses and the load carried."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import FiniteFloat

from rules.marks import AMOUNT_CEILING, LEVEL_CEILING, SkillName, Writing
from rules.model import Frozen
from rules.skills import Skill, Terms
from rules.text.names import fold

Comparison = Literal["is", "contains", "starts with", "ends with"]
Aspect = Literal["name", "specialization", "optional", "tag", "college", "power source"]

_COMPARE: dict[Comparison, Callable[[str, str], bool]] = {
    "is": str.__eq__,
    "contains": str.__contains__,
    "starts with": str.startswith,
    "ends with": str.endswith,
}
# The most that can be carried at no, light, medium and heavy encumbrance, in Basic Lifts.
_LOADS = (1, 2, 3, 6)
_folded = lru_cache(512)(fold)  # a talent asks the same of a skill for each name on its list


class Criterion(Frozen):
    """Such as "one of its tags contains combat"."""

    aspect: Aspect
    comparison: Comparison = "is"
    texts: tuple[SkillName, ...]  # folded; any one of them will do
    negated: bool = False

    def holds_for(self, values: Sequence[str]) -> bool:
        compare = _COMPARE[self.comparison]
        found = any(compare(_folded(each), text) for each in values or [""] for text in self.texts)
        return found != self.negated


class Bonus(Frozen):
    amount: Annotated[FiniteFloat, LEVEL_CEILING]
    conditions: tuple[Criterion, ...] = ()
    to_spells: bool = False
    per_level: bool = False  # of its trait
    in_points: bool = False  # it gives points, where most give levels

    def applies_to(self, skill: Skill, terms: Callable[[], Terms]) -> bool:
        """The terms are fetched only if they matter, since that may take a query."""
        if self.to_spells != (skill.kind == "spell"):
            return False
        return all(each.holds_for(_values(each.aspect, skill, terms)) for each in self.conditions)


def _values(aspect: Aspect, skill: Skill, terms: Callable[[], Terms]) -> Sequence[str]:
    match aspect:
        case "name":
            return [skill.name]
        case "specialization":
            return [skill.in_general.specialization or skill.optional or ""]
        case "optional":
            return [skill.optional or ""]
        case "tag":
            return terms().tags
        case "college":
            return terms().colleges
        case "power source":
            return [terms().power_source or ""]


class Gear(Frozen):
    """An item in use, or anything else but a trait, that has bonuses."""

    name: Writing
    bonuses: tuple[Bonus, ...]


def basic_lift(strength: int) -> float:
    pounds = max(strength, 0) ** 2 / 5
    return round(pounds) if pounds >= 10 else pounds


class Load(Frozen):
    pounds: FiniteFloat
    extra_strength: Annotated[int, AMOUNT_CEILING] = 0  # Lifting ST
    lift_scale: FiniteFloat = 1  # where the sheet's Basic Lift is not the usual one for its ST

    def lift(self, strength: int) -> float:
        return round(basic_lift(strength + self.extra_strength) * self.lift_scale, 4)

    def encumbrance(self, strength: int) -> int:
        """From 0 for none to 4 for extra-heavy."""
        return sum(self.pounds > round(self.lift(strength) * most, 4) for most in _LOADS)


class Particulars(Frozen):
    """What else a GCS file says that bears on levels."""

    tech_level: SkillName | None = None
    gear: tuple[Gear, ...] = ()
    load: Load | None = None
    defence_bonuses: Annotated[dict[Literal["parry", "block"], int], LEVEL_CEILING] = {}
    half_attributes: bool = False  # the optional rule that bases skills on half a score, plus 5
    # The attribute that each is based on, or None, where that is not the usual one.
    based_on: dict[SkillName, SkillName | None] = {}

    def __hash__(self) -> int:
        """Pydantic would copy a default with no hash for each of a town's characters."""
        return hash((self.tech_level, self.half_attributes))
