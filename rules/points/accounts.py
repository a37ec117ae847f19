"""A character's bank of points, and how it is squared with their own sheet.

An award and a point from study each add to a sheet's total. Spending only moves points into a
skill, and decay takes from both.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.characters import Character, Sheet
from rules.errors import Refusal
from rules.marks import SkillName, Writing
from rules.model import Frozen, Record
from rules.text.names import counted, fold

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
    spent_on: dict[SkillName, int] = {}  # which skills' earned points those are
    freed: int = 0  # points taken out of their own sheet, which may go back in for nothing
    sheet: SheetTotals | None = None  # as last imported
    # What their own sheet has in skills and has paid for. None until a whole one is imported.
    in_skills: int | None = None
    debt: int = 0  # what their sheet costs beyond all their points. Awards pay it first.

    @property
    def shelf(self) -> str:
        return ACCOUNTS_SHELF


def earned_in_skills(character: Character) -> int:
    return sum(skill.earned for skill in character.skills)


def in_purchases(character: Character) -> int:
    return sum(each.points for each in character.purchases)


def awarded(account: PointAccount, award: Award, name: str) -> PointAccount:
    """A negative award takes back points that are still unspent."""
    if account.unspent + award.points < 0:
        raise Refusal(f"{name} has only {counted(account.unspent, 'unspent point')} to take back.")
    awards = (*account.awards, award)
    if len(awards) > MAX_AWARDS_KEPT:
        oldest, second, *rest = awards
        awards = (Award(at=second.at, points=oldest.points + second.points), *rest)
    return credited(account, award.points).but(awards=awards)


def credited(account: PointAccount, points: int) -> PointAccount:
    repaid = min(max(points, 0), account.debt)
    return account.but(unspent=account.unspent + points - repaid, debt=account.debt - repaid)


def paid(account: PointAccount, skill_key: str, points: int) -> PointAccount:
    return account.but(
        unspent=account.unspent - points,
        correction=account.correction - points,
        spent_on=account.spent_on | {skill_key: account.spent_on.get(skill_key, 0) + points},
    )


def _still_spent_on(account: PointAccount, character: Character) -> dict[str, int]:
    earned = {fold(skill.title): skill.earned for skill in character.skills if skill.earned > 0}
    return {
        key: min(spent, earned[key]) for key, spent in account.spent_on.items() if key in earned
    }


def after_removal(
    account: PointAccount, before: Character, after: Character
) -> tuple[PointAccount, int]:
    """Points that were spent here on what has been taken off come back. Also gives how many."""
    spent_on = _still_spent_on(account, after)
    gone = earned_in_skills(before) - earned_in_skills(after)
    from_skill = max(min(gone, -account.correction - sum(spent_on.values())), 0)
    points = from_skill + in_purchases(before) - in_purchases(after)
    account = account.but(correction=account.correction + from_skill, spent_on=spent_on)
    return credited(account, points), points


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


class Bill(NamedTuple):
    """What a sheet costs more than the last, and how that was met. Any rest is no affair of the
    bank's: the sheet had points to spare, or the GM awards none here."""

    cost: int = 0
    paid: int = 0  # from unspent points
    debt: int = 0


def after_new_sheet(
    account: PointAccount, before: Character, after: Character, sheet: Sheet, *, is_whole: bool
) -> tuple[PointAccount, Bill]:
    """Whatever the sheet now holds is owed no longer, and what was bought on it is paid for.

    `is_whole` is for an import. What was typed or filled in is only a sketch of a sheet.
    """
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
    bought, in_skills = _bought_in_skills(account, before, after, is_whole=is_whole)
    if account.sheet:  # what was bought here and has been copied is paid for already
        apart = account.sheet.apart_from_skills + in_purchases(before) - in_purchases(after)
        account = account.but(sheet=account.sheet.but(apart_from_skills=apart))
    if file and file.totals and account.sheet:
        bought += file.totals.apart_from_skills - account.sheet.apart_from_skills
    account = account.but(in_skills=in_skills, sheet=file.totals if file else account.sheet)
    account = account.but(spent_on=_still_spent_on(account, after))
    return _charged(account, after, bought - account.freed)


def _charged(account: PointAccount, character: Character, cost: int) -> tuple[PointAccount, Bill]:
    if cost <= 0:
        cancelled = min(-cost, account.debt)
        return account.but(debt=account.debt - cancelled, freed=-cost - cancelled), Bill()
    taken = min(cost, account.unspent)
    debt = cost - taken if character.training.awards else 0
    if account.sheet and account.in_skills is not None:  # its total may have had points to spare
        total = account.sheet.total + owed_to(account, character).points
        spent = account.sheet.apart_from_skills + account.in_skills + earned_in_skills(character)
        spent += in_purchases(character)
        debt = min(debt, max(spent - total - account.debt, 0))
    account = account.but(unspent=account.unspent - taken, freed=0, debt=account.debt + debt)
    return account, Bill(cost, taken, debt)


def _has_entries_from_here(account: PointAccount, file: GcsSheet) -> bool:
    has_award = _missing_from(file.record, account.awards) != account.awards
    return has_award or bool(file.totals and file.totals.learned and account.awards)


def _with_skills_copied(account: PointAccount, before: Character, after: Character) -> PointAccount:
    """With no total to compare, spent points are taken to be the first that were copied."""
    copied = max(earned_in_skills(before) - earned_in_skills(after), 0)
    return account.but(correction=min(account.correction + copied, max(account.correction, 0)))


def _bought_in_skills(
    account: PointAccount, before: Character, after: Character, *, is_whole: bool
) -> tuple[int, int | None]:
    """The points that their own sheet's skills have gained, and what those then hold.

    While some skill's points are unknown, the sum waits for the next sheet that gives them all.
    """
    was, now = account.in_skills, _own_points(after)
    if was is None and (account.sheet or not (is_whole or before.partial)):
        was = _own_points(before) or None
    if was is not None:
        was += earned_in_skills(before) - earned_in_skills(after)  # copied, and not bought
    if now is None:
        return 0, was if account.in_skills is not None or account.sheet else None
    has_sheet = is_whole or account.in_skills is not None or account.sheet
    return 0 if was is None else now - was, now if has_sheet else None


def _own_points(character: Character) -> int | None:
    if any(skill.points is None for skill in character.skills):
        return None
    return sum(skill.points or 0 for skill in character.skills) - earned_in_skills(character)
