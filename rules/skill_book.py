"""The skills that a campaign knows: its own, and then the Basic Set's."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from rules.skills import BASIC_SET, KnownSkill, Skill, skill_named
from rules.text.names import fold

# What a default may have in place of a specialisation, as in "Geography (same)-3".
SAME, UNSPECIALIZED, LIVED_THERE = "same", "none", "lived there"
ANY_SKILL = "any"  # the base of a technique that builds on whichever skill is named with it
_BASIC_NAMES = [rows[0].name for rows in BASIC_SET.values()]


class HouseSkills(Protocol):
    """A campaign's own skills, wherever they are kept."""

    def names(self) -> Sequence[str]: ...

    def rows(self, folded_name: str) -> Sequence[KnownSkill]: ...


class CopiedSkills:
    """Some of a campaign's own skills, by folded name, as data that can go to another process."""

    def __init__(self, rows: Mapping[str, Sequence[KnownSkill]]) -> None:
        self._rows = rows

    def names(self) -> list[str]:
        return [rows[0].name for rows in self._rows.values() if rows]

    def rows(self, folded_name: str) -> Sequence[KnownSkill]:
        return self._rows.get(folded_name, ())


class SkillBook:
    """It is passed in with each character, as dice are passed in. Only what is used is read."""

    def __init__(self, house: HouseSkills | None = None) -> None:
        self._house = house

    def __reduce__(self) -> tuple[type["SkillBook"], tuple[HouseSkills | None]]:
        """Another process has no campaign to read: work out levels first, or use `copy_of`."""
        return SkillBook, (self._house if isinstance(self._house, CopiedSkills) else None,)

    def copy_of(self, names: Iterable[str]) -> "SkillBook":
        """With only these of the campaign's own skills, so that it serves in another process."""
        if not (house := self._house):
            return self
        own = set(map(fold, house.names())) & set(map(fold, names))
        return SkillBook(CopiedSkills({name: house.rows(name) for name in own}))

    def names(self) -> list[str]:
        """Every skill, technique and spell, with the campaign's own first."""
        house = self._house.names() if self._house else ()
        return list({fold(name): name for name in (*house, *_BASIC_NAMES)}.values())

    def rows(self, name: str) -> list[KnownSkill]:
        """Every row of a name. A GM's general row replaces the Basic Set's; a library adds."""
        basic = BASIC_SET.get(fold(name), ())
        if not (house := self._house.rows(fold(name)) if self._house else ()):
            return list(basic)
        typed = {_identity(row): row for row in house if not row.library}
        rows = {_identity(row): row for row in basic if (row.kind, "") not in typed} | typed
        for row in sorted(house, key=lambda each: bool(each.specialization)):
            if row.library:
                _add(rows, row)
        return list(rows.values())

    def find(self, title: str) -> KnownSkill | None:
        return self.row_for(skill_named(title))

    def row_for(self, skill: Skill) -> KnownSkill | None:
        """Its specialisation's row, or else the general one. A skill comes before a spell."""
        rows = self.rows(skill.name)
        kinds = ("skill", "technique", "spell") if skill.is_bare else (skill.kind,)
        for kind in kinds:
            of_kind = {fold(row.specialization or ""): row for row in rows if row.kind == kind}
            if row := of_kind.get(fold(skill.specialization or "")) or of_kind.get(""):
                return row
            if kin := next(iter(of_kind.values()), None):  # which shares only its type
                return kin._replace(specialization=None, needs_specialization=True, defaults={})
        return None

    def specializations(self, name: str) -> list[str]:
        """The titles of the specialisations that have a row of their own."""
        return [row.title for row in self.rows(name) if row.specialization]

    def titles_like(self, typed: str) -> list[str]:
        """The skills named by the first words of a text, with their specialisations."""
        words = typed.split()[:5]
        counts = range(1, len(words) + 1)
        starts = (gap.join(words[:count]) for count in counts for gap in " -")  # as in Fast-Talk
        return [row.title for start in starts for row in self.rows(start)]

    def to_choose_from(self, title: str) -> list[str]:
        """The specialisations of a skill that has no default until one is named: Navigation."""
        known = self.find(title)
        is_open = known and known.needs_specialization and not known.defaults
        if known and is_open and not skill_named(title).specialization:
            return self.specializations(known.name)
        return []


def _identity(row: KnownSkill) -> tuple[str, str]:
    return row.kind, fold(row.specialization or "")


def _add(rows: dict[tuple[str, str], KnownSkill], row: KnownSkill) -> None:
    """Put in a library's row. It gives the type, and takes no default away."""
    old = rows.get(_identity(row)) or rows.get((row.kind, ""))
    if old is None or row.kind == "spell":
        rows[_identity(row)] = row
        return
    if bool(row.terms.defence) != bool(old.terms.defence):  # another technique of that name
        return
    if not row.specialization and old[1:3] != row[1:3]:  # its specialisations change with it
        kin = {key: each for key, each in rows.items() if each[1:3] == old[1:3]}
        rows |= {
            key: each._replace(attribute=row.attribute, difficulty=row.difficulty)
            for key, each in kin.items()
        }
    added = {
        source: penalty
        for source, penalty in row.defaults.items()
        if source not in old.defaults
        or (penalty > old.defaults[source] and source not in row.terms.tech_levels)
    }
    spans = {s: span for s, span in old.terms.tech_levels.items() if s not in added}
    spans |= {s: span for s, span in row.terms.tech_levels.items() if s in added}
    terms = row.terms.but(
        tags=row.terms.tags or old.terms.tags,
        encumbrance=row.terms.encumbrance or old.terms.encumbrance,
        has_tech_level=row.terms.has_tech_level or old.terms.has_tech_level,
        tech_levels=spans,
    )
    limit = old.limit if row.limit is None else row.limit
    rows[_identity(row)] = row._replace(defaults=old.defaults | added, limit=limit, terms=terms)


BASIC_BOOK = SkillBook()
