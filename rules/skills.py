"""Skills: what their levels cost, and the Basic Set's types and defaults."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from rules.marks import LEVEL_CEILING, SkillName
from rules.model import Frozen
from rules.tables import rows_of
from rules.text.names import fold

SkillKind = Literal["skill", "technique", "spell"]
Defence = Literal["parry", "block"]

OUTSIDE_SPECIALTY = -2

_TECH_LEVEL = re.compile(r"(?i)/ ?TL(?![a-z]) ?(\(\d+\+\d+\)|[\d+^]*)| TL ?(\d[\d+^]*)(?! ?[\d)])")
_KIND_MARK = re.compile(r"(?i)(?<=\S) *\((skill|technique|spell)\) *$")


class Difficulty(StrEnum):
    EASY = "E"
    AVERAGE = "A"
    HARD = "H"
    VERY_HARD = "VH"
    WILDCARD = "W"


EASIER = {
    Difficulty.AVERAGE: Difficulty.EASY,
    Difficulty.HARD: Difficulty.AVERAGE,
    Difficulty.VERY_HARD: Difficulty.HARD,
}


class Terms(Frozen):
    """What bears on a skill's level, apart from its type and its defaults."""

    tags: tuple[SkillName, ...] = ()  # a bonus may go by these
    encumbrance: Annotated[int, LEVEL_CEILING] = 0  # the penalty for each level of it
    has_tech_level: bool = False
    # For each default that holds only at some TLs, the lowest and the highest.
    tech_levels: dict[SkillName, tuple[int, int]] = {}
    defence: Defence | None = None  # a technique builds on this, and not on its skill's own level
    colleges: tuple[SkillName, ...] = ()
    power_source: SkillName | None = None

    def __hash__(self) -> int:
        """Like skills are gathered in sets, and the dictionaries here have no hash."""
        return hash((self.tags, self.encumbrance, self.colleges))


NO_TERMS = Terms()


class OwnTerms(Terms):
    """The terms of one character's skill."""

    defaults: Annotated[dict[SkillName, int], LEVEL_CEILING] = {}
    bought_from: SkillName | None = None  # the default in use
    penalty: Annotated[int | None, LEVEL_CEILING] = None  # of that default, or a technique's
    limit: Annotated[int | None, LEVEL_CEILING] = None  # a technique's most levels over its base


class Skill(Frozen):
    """A skill, technique or spell. Whatever the sheet leaves out is None, never a guess."""

    name: SkillName
    specialization: SkillName | None = None
    tech_level: SkillName | None = None
    level: Annotated[int | None, LEVEL_CEILING] = None
    points: int | None = None
    attribute: SkillName | None = None
    difficulty: Difficulty | None = None
    kind: SkillKind = "skill"
    ritual: bool = False  # a spell that is bought as a technique of its base
    base: SkillName | None = None  # the skill or attribute that a technique builds on
    default_points: int | None = None  # what a high default saves, if that is known
    optional: SkillName | None = None  # the end of its specialisation, if that is optional
    terms: OwnTerms | None = (
        None  # from a GCS file, or from the campaign's book when it was learned
    )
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
        if not (self.tech_level or self.specialization or self.base):
            return self.name
        tech_level = f"/TL{self.tech_level}" if self.tech_level else ""
        detail = self.specialization or (None if self.ritual or "(" in self.name else self.base)
        return f"{self.name}{tech_level}" + (f" ({detail})" if detail else "")

    @property
    def in_general(self) -> "Skill":
        """The rest of a skill that has an optional specialty, which is at a penalty."""
        if not self.optional:
            return self
        return self.but(
            specialization=(self.specialization or "").removesuffix(self.optional).strip(", ")
            or None,
            optional=None,
            level=self.level and self.level + OUTSIDE_SPECIALTY,
        )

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


@lru_cache(256)  # one roll looks up the same title several times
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


@lru_cache(1024)
def stem(title: str) -> str:
    """What a skill's name has in common with every title that it fits."""
    name = title.partition("(")[0] or title
    return fold(_TECH_LEVEL.sub(" ", name) if "tl" in name.lower() else name)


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
    """A skill, technique or spell as the rules give it, apart from any character."""

    name: str
    attribute: str  # empty for a technique
    difficulty: Difficulty
    defaults: dict[str, int]  # the penalty from each attribute or skill: {"IQ": -5}
    specialization: str | None = None
    needs_specialization: bool = False
    kind: SkillKind = "skill"
    limit: int | None = None  # the most levels that a technique may have over its base
    terms: Terms = NO_TERMS
    library: str | None = None  # that it was loaded from

    @property
    def title(self) -> str:
        return f"{self.name} ({self.specialization})" if self.specialization else self.name

    @property
    def is_ritual(self) -> bool:
        """A spell that is bought as a technique. Its one default is from its base."""
        return self.kind == "spell" and not self.attribute and bool(self.defaults)

    def optional_in(self, skill: Skill) -> str | None:
        """A skill's specialisation, if it is optional: one that makes it a step easier."""
        is_free = self.kind == skill.kind == "skill" and not self.needs_specialization
        is_easier = skill.difficulty and EASIER.get(self.difficulty) is skill.difficulty
        return skill.specialization if is_free and is_easier and not self.specialization else None


def _defaults(text: str) -> dict[str, int]:
    """Read a table's "IQ-5; Writing-3"."""
    return {source: int(penalty) for source, penalty in re.findall(r" *([^;]+)([+-]\d+)", text)}


def _terms(row: dict[str, str]) -> Terms:
    return Terms(
        tags=tuple(filter(None, row["tags"].split("; "))),
        encumbrance=int(row.get("encumbrance") or 0),
        has_tech_level=bool(row.get("has_tl")),
    )


def _basic_set() -> dict[str, tuple[KnownSkill, ...]]:
    table: dict[str, tuple[KnownSkill, ...]] = {}
    for row in rows_of("skills"):
        attribute, difficulty = row["type"].split("/")
        general = table.get(fold(row["skill"]), ())[:1]
        skill = KnownSkill(
            row["skill"],
            attribute,
            Difficulty(difficulty),
            _defaults(row["defaults"]),
            row["specialisation"] or None,
            bool(row["needs_specialisation"]),
            terms=general[0].terms if general else _terms(row),
        )
        table[fold(skill.name)] = (*table.get(fold(skill.name), ()), skill)
    for row in rows_of("techniques"):
        technique = KnownSkill(
            row["technique"],
            "",
            Difficulty(row["difficulty"]),
            _defaults(row["defaults"]),
            kind="technique",
            limit=int(row["most_over_base"]) if row["most_over_base"] else None,
            terms=_terms(row),
        )
        table[fold(technique.name)] = (technique,)
    return table


# By folded name: the general row, then one for each specialisation that differs from it.
BASIC_SET = _basic_set()
KNOWN_SKILLS = {name: rows[0] for name, rows in BASIC_SET.items() if rows[0].kind == "skill"}
TALENTS = {
    fold(row["talent"]): frozenset(map(fold, row["skills"].split(";")))
    for row in rows_of("talents")
}


def known_skill(title: str) -> KnownSkill | None:
    """The Basic Set's general row for a skill. In play, ask the character's `skill_book`."""
    named = skill_named(title)
    return KNOWN_SKILLS.get(fold(named.name)) if named.kind == "skill" else None
