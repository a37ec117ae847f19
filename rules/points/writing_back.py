"""What must change in a player's own GCS file for it to hold all that was earned here."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from rules.arms import Weapon
from rules.bonuses import Load
from rules.characters import Character, Purchase
from rules.dice import Throw
from rules.levels.defaults import default_in_use
from rules.levels.techniques import footing_of
from rules.levels.terms import load_penalty, terms_of
from rules.points.accounts import LEARNED, Award, GcsSheet, Owed, PointAccount
from rules.rolling.fighting import as_it_is_now, stroke_of
from rules.sheets.merging import imported
from rules.sheets.pairing import paired
from rules.skills import Skill
from rules.text.names import fold

GCS_VERSIONS = (4, 5)


class Settlement(Enum):
    AS_HERE = auto()
    ADD = auto()  # what was earned goes on top of the file's
    LEAVE = auto()


class Clash(NamedTuple):
    """A skill that has been changed in the file, and here too."""

    skill: Skill
    in_file: int

    @property
    def at_import(self) -> int:
        return (self.skill.points or 0) - self.skill.earned

    @property
    def was_passed_through(self) -> bool:
        """Whether the skill once had the file's points here, as in an earlier export."""
        held = (self.at_import, self.skill.points or 0, *(self.skill.swing or ()))
        return min(held) <= self.in_file <= max(held)

    @property
    def added_up(self) -> int | None:
        """None unless both changes went the same way. A later import could not tell it then."""
        points = self.in_file + self.skill.earned
        is_same_way = (self.in_file - self.at_import) * self.skill.earned > 0
        return points if is_same_way and points >= 0 else None


class RowChange(NamedTuple):
    old: Skill | None  # None for a new row
    new: Skill  # with its terms
    relative: int  # its level over its attribute or, for a technique, over its base
    was_relative: int
    default_level: int | None  # of the default that it was bought up from


class ScoreChange(NamedTuple):
    name: str
    old: int
    new: int
    levels: int  # that were bought; 0 for a score that only follows another
    points: int


class Patch(NamedTuple):
    rows: list[RowChange]
    entries: list[Award]  # for the record of points
    scores: Sequence[ScoreChange] = ()
    lift: float | None = None  # Basic Lift, if ST has changed
    by_hand: Sequence[Purchase] = ()
    weapons: Sequence[tuple[Weapon, Weapon]] = ()  # those whose figures move, before and after
    strokes: tuple[Throw, Throw] | None = None  # thrust and swing, if ST has changed

    @property
    def points(self) -> int:
        return sum(entry.points for entry in self.entries)


def is_their_file(character: Character, account: PointAccount, file: GcsSheet) -> bool:
    """It has the id of the file that was imported, or else their name and most of their skills."""
    file_id = file.totals.file_id if file.totals else ""
    if file_id and account.sheet and account.sheet.file_id == file_id:
        return True
    own = [skill for skill in character.skills if skill.points != skill.earned]
    _, absent = paired(own, file.skills)
    return fold(file.name or "") == fold(character.name) and 2 * len(absent) <= len(own)


def fallen_behind(character: Character, file: GcsSheet) -> list[Clash]:
    """Skills with nothing earned here, in which the file has less than the last sheet had."""
    in_file = _points_in(_as_written(file), character)
    return [
        Clash(skill, in_file[skill.identity])
        for skill in character.skills
        if skill.difficulty and not skill.earned and (skill.points or 0) > in_file[skill.identity]
    ]


def caught_up(character: Character, behind: Sequence[Clash]) -> Character:
    """The character with whatever the file lacks in these skills counted as earned here."""
    lacks = {skill.identity: (skill.points or 0) - in_file for skill, in_file in behind}
    skills = (
        skill.but(earned=lacks[skill.identity], swing=None) if skill.identity in lacks else skill
        for skill in character.skills
    )
    return character.but(skills=tuple(skills))


def _as_written(file: GcsSheet) -> tuple[Skill, ...]:
    return imported(Character(key="", name=""), file).after.skills


def _points_in(written: Sequence[Skill], character: Character) -> dict[tuple[str, str], int]:
    """The file's points in each of the character's skills."""
    pairs, absent = paired(character.skills, written)
    found = {old.identity: new.points or 0 for old, new in pairs if old}
    return found | {old.identity: 0 for old in absent}


def patch_for(
    character: Character,
    file: GcsSheet,
    owed: Owed,
    now: int,
    settle: Callable[[Clash], Settlement],
) -> Patch:
    """The file is given just the levels that importing it would give."""
    own = imported(Character(key="", name="").using(character.skill_book), file).after
    in_file = _points_in(own.skills, character)
    skills = [_settled(s, in_file[s.identity], settle) for s in character.skills]
    merged = imported(character.but(skills=tuple(skills)), file).after
    written = {skill.identity: skill for skill in own.skills}
    rows = []
    for new in merged.skills:
        old = written.get(new.identity)
        if old is None or _figures(old) != _figures(new):
            terms = terms_of(merged, new)
            default = default_in_use(merged, new, terms)
            if old is None and terms.has_tech_level:
                new = new.but(tech_level=new.tech_level or merged.tech_level)
            relative = _relative(merged, new), _relative(own, old or new)
            rows.append(RowChange(old, new.but(terms=terms), *relative, default and default.level))
    learned = [Award(at=now, points=owed.learned, reason=LEARNED)] if owed.learned else []
    scores = _score_changes(own, merged)
    load = merged.particulars.load or Load(pounds=0)
    lift = next((load.lift(each.new) for each in scores if each.name == "ST"), None)
    by_hand = [
        each for each in merged.purchases if not (each.levels and each.name in own.attributes)
    ]
    pairs = ((as_it_is_now(own, each), as_it_is_now(merged, each)) for each in own.arms.weapons)
    weapons = [(old, new) for old, new in pairs if old != new]
    strokes = (stroke_of(merged, "thrust"), stroke_of(merged, "swing")) if lift else None
    return Patch(rows, [*owed.awards, *learned], scores, lift, by_hand, weapons, strokes)


def _figures(skill: Skill) -> tuple[int | None, ...]:
    return skill.points, skill.level, skill.default_points or 0


def _score_changes(own: Character, merged: Character) -> list[ScoreChange]:
    bought = {each.name: (each.levels, each.points) for each in merged.purchases if each.levels}
    return [
        ScoreChange(name, old, merged.attributes[name], *bought.get(name, (0, 0)))
        for name, old in own.attributes.items()
        if merged.attributes[name] != old
    ]


def _settled(skill: Skill, in_file: int, settle: Callable[[Clash], Settlement]) -> Skill:
    """The skill as if the file had been its sheet all along."""
    clash = Clash(skill, in_file)
    if not skill.earned or skill.points is None or in_file in (clash.at_import, skill.points):
        return skill
    settlement = settle(clash)
    if settlement is Settlement.LEAVE:
        return skill.but(earned=0, swing=None)
    points = in_file + skill.earned if settlement is Settlement.ADD else skill.points
    return skill.but(points=points, earned=points - in_file, swing=None)


def _relative(character: Character, skill: Skill) -> int:
    """As GCS counts it, which leaves out encumbrance."""
    level = skill.level or 0
    if skill.is_technique:
        footing = footing_of(character, skill)
        return level - footing.level if footing else level
    score = character.attribute(skill.attribute or "").base
    return level - score - load_penalty(character, skill)
