"""Skills: what their levels cost, and the defaults of those that the rules name."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from rules.marks import LEVEL_CEILING, SkillName
from rules.model import Frozen
from rules.names import fold

_TECH_LEVEL = re.compile(r"(?i)/ ?TL(?![a-z]) ?(\(\d+\+\d+\)|[\d+^]*)| TL ?(\d[\d+^]*)(?! ?[\d)])")
_KIND_MARK = re.compile(r"(?i)(?<=\S) *\((skill|technique|spell)\) *$")


class Difficulty(StrEnum):
    EASY = "E"
    AVERAGE = "A"
    HARD = "H"
    VERY_HARD = "VH"
    WILDCARD = "W"


class Skill(Frozen):
    """A skill, technique or spell. Whatever the sheet leaves out is None, never a guess."""

    name: SkillName
    specialization: SkillName | None = None
    tech_level: SkillName | None = None
    level: Annotated[int | None, LEVEL_CEILING] = None
    points: int | None = None
    attribute: SkillName | None = None
    difficulty: Difficulty | None = None
    kind: Literal["skill", "technique", "spell"] = "skill"
    ritual: bool = False  # a spell that is bought as a technique of its base
    base: SkillName | None = None  # the skill or attribute that a technique builds on
    default_points: int | None = None  # what a high default saves, if the file stores it
    # Points learned in the bot (or lost to decay, if negative) that the player's own sheet does
    # not hold yet. `points` and `level` already include them.
    earned: int = 0
    # The fewest and most points that it has had since then. The player may have copied any of them.
    swing: tuple[int, int] | None = None
    marked: bool = False  # its title says its kind, to tell Shield (spell) from Shield (skill)

    @property
    def title(self) -> str:
        """The name in full, which tells it from the character's other skills."""
        return f"{self.unmarked_title} ({self.kind})" if self.marked else self.unmarked_title

    @property
    def identity(self) -> tuple[str, str]:
        """What no two of a character's skills share."""
        return self.kind, fold(self.unmarked_title)

    @property
    def unmarked_title(self) -> str:
        tech_level = f"/TL{self.tech_level}" if self.tech_level else ""
        detail = self.specialization or (None if self.ritual or "(" in self.name else self.base)
        return f"{self.name}{tech_level}" + (f" ({detail})" if detail else "")

    @property
    def is_technique(self) -> bool:
        """Whether it costs what a technique does, and follows its base."""
        return self.kind == "technique" or self.ritual

    @property
    def is_unlearned(self) -> bool:
        """Known to have no points and no level, as after a first study that failed."""
        return self.points == 0 and self.level is None

    @property
    def is_bare(self) -> bool:
        """Typed as just a name and a level, so that it may prove to be a spell or a technique."""
        return self.kind == "skill" and not (self.marked or self.difficulty)

    def fits(self, wanted: "Skill") -> bool:
        """Whether this is the wanted skill. A detail that is not asked for may be anything."""
        own = self
        if "(" in self.name:  # GCS has "Feint (Rapier)"
            own = skill_named(self.unmarked_title)
        return (
            fold(own.name) == fold(wanted.name)
            and (not wanted.marked or wanted.kind == self.kind)
            and wanted.tech_level in (None, own.tech_level or wanted.tech_level)
            and (
                wanted.specialization is None
                or fold(wanted.specialization) == fold(own.specialization or own.base or "")
            )
        )


def skill_named(title: str) -> Skill:
    """Take a title such as "Guns/TL8 (Pistol)" or "Shield (spell)" apart."""
    if mark := _KIND_MARK.search(title):
        return skill_named(title[: mark.start()]).but(kind=mark[1].lower(), marked=True)
    tech_level = _TECH_LEVEL.search(title)
    if tech_level:
        title = title[: tech_level.start()] + " " + title[tech_level.end() :]
    name, _, detail = title.partition("(")
    if not name.strip():
        name, detail = title, ""
    return Skill(
        name=name.strip(),
        tech_level=(tech_level[1] or tech_level[2] or None) if tech_level else None,
        specialization=detail.strip().removesuffix(")").replace(") (", ", ").strip() or None,
    )


def told_apart(skills: Sequence[Skill]) -> tuple[Skill, ...]:
    """These skills, with a mark on just those that share a title with one of another kind."""
    titles = [fold(skill.unmarked_title) for skill in skills]
    kinds = Counter(title for title, _kind in {*zip(titles, (s.kind for s in skills), strict=True)})
    return tuple(
        skill if skill.marked == (kinds[title] > 1) else skill.but(marked=not skill.marked)
        for skill, title in zip(skills, titles, strict=True)
    )


_LEVEL_AT_ONE_POINT = {
    Difficulty.EASY: 0,
    Difficulty.AVERAGE: -1,
    Difficulty.HARD: -2,
    Difficulty.VERY_HARD: -3,
    Difficulty.WILDCARD: -3,
}


def relative_level(difficulty: Difficulty, points: int) -> int | None:
    """The level that points buy, counted from the attribute. None if they buy no level yet."""
    if difficulty is Difficulty.WILDCARD:
        points //= 3
    if points < 1:
        return None
    steps = 0 if points == 1 else 1 + points // 4
    return _LEVEL_AT_ONE_POINT[difficulty] + steps


def cost_of_level(difficulty: Difficulty, relative: int) -> int:
    """The fewest points that buy a level, counted from the attribute. 0 below the first level."""
    steps = relative - _LEVEL_AT_ONE_POINT[difficulty]
    points = max(steps + 1, 0) if steps < 2 else 4 * (steps - 1)
    return points * 3 if difficulty is Difficulty.WILDCARD else points


def technique_levels(difficulty: Difficulty, points: int) -> int:
    """The levels over its default that points buy in a technique."""
    return max(points - 1, 0) if difficulty is Difficulty.HARD else points


class KnownSkill(NamedTuple):
    name: str
    attribute: str
    difficulty: Difficulty
    defaults: dict[str, int]


_E, _A, _H, _VH = Difficulty.EASY, Difficulty.AVERAGE, Difficulty.HARD, Difficulty.VERY_HARD
KNOWN_SKILLS = {
    fold(skill.name): skill
    for skill in (
        KnownSkill("Animal Handling", "IQ", _A, {"IQ": -5}),
        # IQ−4 holds only for someone who lived there, which the bot cannot know. It asks.
        KnownSkill("Area Knowledge", "IQ", _E, {}),
        KnownSkill("Armoury", "IQ", _A, {"IQ": -5, "Engineer": -4}),
        KnownSkill("Camouflage", "IQ", _E, {"IQ": -4, "Survival": -2}),
        KnownSkill("Carousing", "HT", _E, {"HT": -4}),
        KnownSkill("Carpentry", "IQ", _E, {"IQ": -4}),
        KnownSkill("Disguise", "IQ", _A, {"IQ": -5, "Makeup": -3}),
        KnownSkill("Escape", "DX", _H, {"DX": -6}),
        KnownSkill("Herb Lore", "IQ", _VH, {}),
        KnownSkill("Hidden Lore", "IQ", _A, {}),
        KnownSkill("History", "IQ", _H, {"IQ": -6}),
        KnownSkill("Interrogation", "IQ", _A, {"IQ": -5, "Intimidation": -3, "Psychology": -4}),
        KnownSkill("Leadership", "IQ", _A, {"IQ": -5}),
        KnownSkill("Lockpicking", "IQ", _A, {"IQ": -5}),
        KnownSkill("Masonry", "IQ", _E, {"IQ": -4}),
        KnownSkill("Mechanic", "IQ", _A, {"IQ": -5, "Engineer": -4, "Machinist": -5}),
        KnownSkill("Merchant", "IQ", _A, {"IQ": -5, "Finance": -6, "Market Analysis": -4}),
        KnownSkill("Naturalist", "IQ", _H, {"IQ": -6}),
        KnownSkill("Research", "IQ", _A, {"IQ": -5, "Writing": -3}),
        KnownSkill("Scrounging", "Per", _E, {"Per": -4}),
        KnownSkill("Streetwise", "IQ", _A, {"IQ": -5}),
        KnownSkill(
            "Surgery",
            "IQ",
            _VH,
            {"Physician": -5, "Veterinary": -5, "Physiology": -8, "First Aid": -12},
        ),
        KnownSkill("Teaching", "IQ", _A, {"IQ": -5}),
        KnownSkill("Thaumatology", "IQ", _VH, {"IQ": -7}),
        KnownSkill("Writing", "IQ", _A, {"IQ": -5}),
    )
}


def known_skill(title: str) -> KnownSkill | None:
    named = skill_named(title)
    return KNOWN_SKILLS.get(fold(named.name)) if named.kind == "skill" else None
