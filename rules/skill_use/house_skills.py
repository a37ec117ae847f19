"""A campaign's own skills, techniques and spells: typed by a GM, or loaded from a library."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from rules.characters import standard_attribute
from rules.errors import Refusal
from rules.marks import LEVEL_CEILING, SkillName, Writing
from rules.model import Event, Frozen, Record
from rules.skill_book import BASIC_BOOK
from rules.skills import NO_TERMS, Difficulty, KnownSkill, SkillKind, Terms
from rules.text.names import clean_name, fold, plain_dashes

MAX_HOUSE_SKILLS = 5000
MAX_DEFAULTS = 30
WORST_DEFAULT = -20
LIBRARY_KEYWORD = "l:"

_DEFAULT = re.compile(r"(.*?[^\s+-]) ?([+-] ?[0-9]{1,3})?")


class HouseRow(Frozen):
    """One kind or specialisation of a skill. `KnownSkill` says what the fields hold."""

    attribute: SkillName
    difficulty: Difficulty
    defaults: Annotated[dict[SkillName, int], LEVEL_CEILING] = {}
    specialization: SkillName | None = None
    needs_specialization: bool = False
    kind: SkillKind = "skill"
    limit: Annotated[int | None, LEVEL_CEILING] = None
    terms: Terms = NO_TERMS
    library: Writing | None = None  # None if a GM typed it

    @property
    def identity(self) -> tuple[str, str]:
        return self.kind, fold(self.specialization or "")


class HouseSkill(Record, stored_as="house_skills"):
    """All the rows of one name, under `key_for(name)`, so that a roll reads only its own skill."""

    name: SkillName
    rows: tuple[HouseRow, ...] = ()

    @property
    def keywords(self) -> list[str]:
        return [f"{LIBRARY_KEYWORD}{row.library}" for row in self.rows if row.library]

    @property
    def known(self) -> list[KnownSkill]:
        return [KnownSkill(self.name, **vars(row)) for row in self.rows]

    def with_row(self, known: KnownSkill, library: str | None = None) -> "HouseSkill":
        """What a GM types takes the place of its like. Each library keeps a row of its own."""
        fields = {name: value for name, value in known._asdict().items() if name != "name"}
        row = HouseRow(**fields | {"library": library})
        alike = [old for old in self.rows if old.identity == row.identity]
        if library and any(not old.library for old in alike):
            return self
        replaced = [old for old in alike if library in (None, old.library)]
        return self.but(rows=(*(old for old in self.rows if old not in replaced), row))


class SkillLibrary(NamedTuple):
    name: str
    skills: dict[str, list[KnownSkill]]  # by folded name
    left_out: list[str]


class HouseSkillsChanged(Event, stored_as="skills.changed"):
    how: Literal["set", "removed", "loaded", "unloaded"]
    name: Writing  # of the skill, or of the library
    count: int = 1


def adds_nothing(rows: Sequence[KnownSkill]) -> bool:
    """Whether the Basic Set has each of these rows' type and defaults already."""
    for row in rows:
        basic = BASIC_BOOK.find(row.title)
        if not basic or (basic.kind, *basic[1:3]) != (row.kind, *row[1:3]):
            return False
        if not row.defaults.items() <= basic.defaults.items() or row.terms.defence:
            return False
    return True


def read_defaults(text: str) -> dict[str, int]:
    """Read "IQ-5, Occultism-3", or "none"."""
    text = clean_name(plain_dashes(text), "list of defaults", 1000)
    parts = [part.strip() for part in re.split(r"[,;](?![^(]*\))", text) if part.strip()]
    if len(parts) > MAX_DEFAULTS:
        raise Refusal(f"That is {len(parts)} defaults. A skill may have {MAX_DEFAULTS}.")
    defaults = {}
    for part in parts if fold(text) != "none" else ():
        found = _DEFAULT.fullmatch(part)
        penalty = int(found[2].replace(" ", "")) if found and found[2] else None
        if not found or penalty is None or not WORST_DEFAULT <= penalty <= 0:
            raise Refusal(
                f"“{part}” is not a default. Give an attribute or skill with a penalty from 0 to "
                f"{-WORST_DEFAULT}, as in IQ-5, Occultism-3. Or type none."
            )
        defaults[standard_attribute(found[1]) or clean_name(found[1], "default", 100)] = penalty
    return defaults
