"""Quick Contests, and how much of a roll the table may see."""

from enum import StrEnum
from typing import Self

from rules.checks import Check, DiceSeen, Level, dice_seen
from rules.marks import CharacterName, SkillName
from rules.model import Event, Told
from rules.rolling.luck import LuckyRoll
from rules.rolling.nerve import SELF_CONTROL
from rules.rolling.rolls import Blow, Opposition, Rolled


class RollResult(StrEnum):
    """From worst to best. With no opposition, a success is won and a failure is lost."""

    LOST = "lost"
    TIED = "tied"
    WON = "won"

    @property
    def rank(self) -> int:
        return list(RollResult).index(self)


def victory_margin(check: Check, against: Check) -> int:
    """The greater margin wins, by the difference. So a success always beats a failure."""
    return check.margin - against.margin


def result_of(rolled: Rolled, opposition: Opposition | None) -> RollResult:
    check = rolled.check
    if rolled.level.fails_quietly:
        return RollResult.LOST
    if opposition is None:
        return RollResult.WON if check.success else RollResult.LOST
    if opposition.level.fails_quietly:
        return RollResult.WON
    margin = victory_margin(check, opposition.check)
    return RollResult.WON if margin > 0 else RollResult.LOST if margin < 0 else RollResult.TIED


class RollSeen(Told, stored_as="roll.seen"):
    """A roll, without the numbers that are the GM's.

    It has no margin of victory, which beside a known roll would tell the other side's margin.
    """

    name: CharacterName | None
    skill: SkillName
    result: RollResult
    is_contest: bool = False
    level: Level | None = None  # None for an NPC or with a hidden modifier, as is the check
    check: Check | None = None
    dice: DiceSeen | None = None  # in their place, with a hidden modifier
    entered: bool = False
    opposition: Opposition | None = None  # only where the reader knows its level anyway
    luck: LuckyRoll | None = None
    offers_luck: bool = False
    is_unfazed: bool = False  # so they did not roll
    hits: tuple[Blow, ...] = ()
    fright: int | None = None  # None too where it would tell a margin that is the GM's

    def once_undone(self) -> Self:
        return self


def seen(rolled: Rolled, opposition: Opposition | None, *, is_npc: bool) -> RollSeen:
    """The table sees a player's own dice and who won. Of an NPC it sees only how it went."""
    result = result_of(rolled, opposition)
    bare = RollSeen(
        name=rolled.character,
        skill=rolled.level.name,
        result=result,
        is_contest=opposition is not None,
    )
    if is_npc:  # whose failings are on their sheet
        return bare.but(skill=SELF_CONTROL) if rolled.level.forced == "self-control" else bare
    own = bare.but(
        entered=rolled.entered,
        luck=rolled.luck,
        offers_luck=rolled.may_use_luck and result is not RollResult.WON,
        hits=rolled.hits if result is RollResult.WON else (),
    )
    if rolled.level.is_hidden:
        return own.but(dice=dice_seen(rolled.level, rolled.check.roll))
    known = opposition if opposition and opposition.is_known else None
    return own.but(level=rolled.level, check=rolled.check, opposition=known, fright=rolled.fright)


def seen_by_gm(rolled: Rolled, opposition: Opposition | None) -> RollSeen:
    return seen(rolled, opposition, is_npc=False).but(
        level=rolled.level,
        check=rolled.check,
        dice=None,
        opposition=opposition,
        offers_luck=False,
        fright=rolled.fright,
    )


class Contested(Event, stored_as="roll.contest"):
    rolled: Rolled
    opposition: Opposition
    is_npc: bool = False

    def told(self) -> RollSeen:
        return seen(self.rolled, self.opposition, is_npc=self.is_npc)


class RolledForNpc(Event, stored_as="roll.npc"):
    rolled: Rolled

    def told(self) -> RollSeen:
        return seen(self.rolled, None, is_npc=True)


class RolledAtHiddenLevel(Event, stored_as="roll.hidden_level"):
    """An open roll on which the GM has put a hidden modifier."""

    rolled: Rolled

    def told(self) -> RollSeen:
        return seen(self.rolled, None, is_npc=False)
