"""A character's bank of points, and how it is squared with their own sheet.

An award and a point from study each add to a sheet's total. Spending only moves points into a
skill, and decay takes from both.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.characters import Character, Sheet
from rules.errors import Refusal
from rules.marks import Writing
from rules.model import Frozen, Record
from rules.text.names import counted

ACCOUNTS_SHELF = "points"
MAX_AWARD = 1000
MAX_AWARDS_KEPT = 100
# The reason given in a GCS file's record of points. It is how those entries are known again.
LEARNED = "Learned and forgotten in play (Spadework)"


class Award(Frozen):
    """A line in a sheet's record of points."""

    at: int  # real time, in seconds since 1970
    points: int
    reason: Writing = ""


class SheetTotals(Frozen):
    """What a GCS file says of the character's points."""

    file_id: Writing = ""
    total: int
    learned: int = 0  # the part of the total that was written there for study and decay
    apart_from_skills: int = 0  # what its attributes and traits cost


class GcsSheet(Sheet):
    """A sheet that keeps count of its points."""

    version: int = 0
    totals: SheetTotals | None = None
    record: tuple[Award, ...] = ()
    study: tuple[tuple[str, float], ...] = ()  # the hours logged toward each skill or trait


class PointAccount(Record, stored_as="point_accounts"):
    """Kept under its character's key."""

    unspent: int = 0
    awards: tuple[Award, ...] = ()  # those that their own sheet has not been seen to hold
    # What their skills' earned points overstate of study: spent points count against it.
    correction: int = 0
    freed: int = 0  # points taken out of their own sheet, which may go back in for nothing
    sheet: SheetTotals | None = None  # as last imported

    @property
    def shelf(self) -> str:
        return ACCOUNTS_SHELF


def earned_in_skills(character: Character) -> int:
    return sum(skill.earned for skill in character.skills)


def awarded(account: PointAccount, award: Award, name: str) -> PointAccount:
    """A negative award takes back points that are still unspent."""
    if account.unspent + award.points < 0:
        raise Refusal(f"{name} has only {counted(account.unspent, 'unspent point')} to take back.")
    awards = (*account.awards, award)
    if len(awards) > MAX_AWARDS_KEPT:
        oldest, second, *rest = awards
        awards = (Award(at=second.at, points=oldest.points + second.points), *rest)
    return account.but(unspent=account.unspent + award.points, awards=awards)


def paid(account: PointAccount, points: int) -> PointAccount:
    return account.but(unspent=account.unspent - points, correction=account.correction - points)


class Owed(NamedTuple):
    """What a sheet's total lacks."""

    awards: tuple[Award, ...]
    learned: int  # by study, less what decay took
    by_hand: int = 0  # how far its owner has changed the total since it was imported

    @property
    def points(self) -> int:
        return sum(award.points for award in self.awards) + self.learned

    def less_what_was_copied(self) -> "Owed":
        """A total that was raised by hand is taken to hold the oldest awards, and then study."""
        copied, awards = max(self.by_hand, 0), []
        if self.by_hand and self.by_hand == self.points:
            return Owed((), 0)
        for award in self.awards:
            held = min(max(award.points, 0), copied)
            copied -= held
            if award.points != held:
                awards.append(award.but(points=award.points - held))
        return Owed(tuple(awards), self.learned - min(max(self.learned, 0), copied))


def owed_to(account: PointAccount, character: Character, file: GcsSheet | None = None) -> Owed:
    """What this file lacks or, with no file, the sheet as it was last imported."""
    learned = earned_in_skills(character) + account.correction
    if file is None or file.totals is None:
        return Owed(account.awards, learned)
    missing = _missing_from(file.record, account.awards)
    owed = Owed(missing, learned - file.totals.learned + _learned_at_import(account))
    if account.sheet is None:
        return owed
    written_here = Owed(account.awards, learned).points - owed.points
    return owed._replace(by_hand=file.totals.total - account.sheet.total - written_here)


def _learned_at_import(account: PointAccount) -> int:
    return account.sheet.learned if account.sheet else 0


def _missing_from(record: Sequence[Award], awards: Sequence[Award]) -> tuple[Award, ...]:
    """An award is known by its moment and its points, since its reason can be edited."""
    held, missing = Counter((entry.at, entry.points) for entry in record), []
    for award in awards:
        held[award.at, award.points] -= 1
        if held[award.at, award.points] < 0:
            missing.append(award)
    return tuple(missing)


def after_new_sheet(
    account: PointAccount, before: Character, after: Character, sheet: Sheet
) -> PointAccount:
    """Whatever the sheet now holds is owed no longer, and what was bought on it is paid for."""
    file = sheet if isinstance(sheet, GcsSheet) and sheet.totals else None
    if file and account.sheet is None and not _has_entries_from_here(account, file):
        # Its past is unknown, so what study it was owed goes by its skills alone.
        account = _with_skills_copied(account, before, after)
    elif file:
        owed = owed_to(account, before, file).less_what_was_copied()
        account = account.but(awards=owed.awards, correction=owed.learned - earned_in_skills(after))
    elif account.sheet:  # their GCS file still lacks just what it did
        copied = earned_in_skills(before) - earned_in_skills(after)
        account = account.but(correction=account.correction + copied)
    else:
        account = _with_skills_copied(account, before, after)
    bought = _bought_in_skills(before, after) - account.freed
    if file and file.totals and account.sheet:
        bought += file.totals.apart_from_skills - account.sheet.apart_from_skills
    return account.but(
        unspent=max(account.unspent - max(bought, 0), 0),
        freed=max(-bought, 0),
        sheet=file.totals if file else account.sheet,
    )


def _has_entries_from_here(account: PointAccount, file: GcsSheet) -> bool:
    has_award = _missing_from(file.record, account.awards) != account.awards
    return has_award or bool(file.totals and file.totals.learned and account.awards)


def _with_skills_copied(account: PointAccount, before: Character, after: Character) -> PointAccount:
    """With no total to compare, spent points are taken to be the first that were copied."""
    copied = max(earned_in_skills(before) - earned_in_skills(after), 0)
    return account.but(correction=min(account.correction + copied, max(account.correction, 0)))


def _bought_in_skills(before: Character, after: Character) -> int:
    """0 unless both sheets give the points of every skill."""
    is_own_sheet = any(skill.points != skill.earned for skill in before.skills)
    if not is_own_sheet or any(s.points is None for s in (*before.skills, *after.skills)):
        return 0
    return sum(s.points or 0 for s in after.skills) - sum(s.points or 0 for s in before.skills)
