"""What happens to character points, and how much of it players are told."""

from typing import NamedTuple

from rules.learning.ladder import Change
from rules.marks import CharacterName, RecordKey, SkillName, Writing
from rules.model import Event, Told
from rules.points.spending import SpendRequest, WhyAsked


class Balance(NamedTuple):
    character: CharacterName
    unspent: int


class Repayment(NamedTuple):
    """The part of an award that went to what a character's sheet had overspent."""

    character: CharacterName
    points: int


class AwardTold(Told, stored_as="points.award_told"):
    points: int
    reason: Writing
    balances: tuple[Balance, ...]
    repaid: tuple[Repayment, ...] = ()


class PointsAwarded(Event, stored_as="points.awarded"):
    points: int
    reason: Writing
    party: tuple[Balance, ...]
    npcs: tuple[Balance, ...] = ()
    repaid: tuple[Repayment, ...] = ()  # by the party

    def told(self) -> AwardTold | None:
        told = AwardTold(
            points=self.points, reason=self.reason, balances=self.party, repaid=self.repaid
        )
        return told if self.party else None


class Rise(NamedTuple):
    name: SkillName  # of a skill, an attribute or a trait
    before: int | None
    after: int


class SpendingTold(Told, stored_as="points.spending_told"):
    character: CharacterName
    change: Change
    unspent: int
    moved: tuple[Rise, ...] = ()  # what followed it
    unmoved: tuple[SkillName, ...] = ()  # skills that may rest on the attribute, for all one knows


class PointsSpent(Event, stored_as="points.spent"):
    spending: SpendingTold
    is_npc: bool = False

    def told(self) -> SpendingTold | None:
        return None if self.is_npc else self.spending


class SpendingAsked(Told, stored_as="points.asked"):
    """In the asker's own log."""

    character: CharacterName
    change: Change
    why: WhyAsked


class SpendingAwaited(Event, stored_as="points.awaited"):
    """The GM's notice of a request."""

    key: RecordKey
    asked: SpendingAsked


def notice_of(request: SpendRequest) -> SpendingAwaited:
    asked = SpendingAsked(character=request.name, change=request.change, why=request.why)
    return SpendingAwaited(key=request.key, asked=asked)


class SpendingDeclined(Told, stored_as="points.declined"):
    character: CharacterName
    skill: SkillName
    points: int


class SheetRaised(Event, stored_as="sheet.raised"):
    """A player has changed their own sheet for the better."""

    character: CharacterName
    rises: tuple[Rise, ...]
    by_import: bool
    paid: int  # the unspent points that it used up
    unspent: int
    cost: int = 0  # how much more it costs than the last, where that is known
    debt: int = 0  # the part of that which is still owed
