"""A roll that the GM calls for: who must make it, and what their rolls come to together."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Annotated, Self

from rules.checks import Modifier, visible
from rules.marks import ChannelId, CharacterKey, CharacterName, NameOf, RecordKey, SkillName
from rules.model import Event, Frozen, Record, Told
from rules.rolling.contests import RollResult, RollSeen, result_of, seen, seen_by_gm
from rules.rolling.rolls import Opposition, Rolled
from rules.waits import TimeAllowed

MAX_CALLED = 100
OPEN_CALLS = "calls:open"


class CallMode(StrEnum):
    EACH = "each"
    ALL = "all"
    ANY = "any"


class Called(Frozen):
    """Someone of whom the roll is asked."""

    character: CharacterKey
    name: Annotated[str, NameOf("character")]
    is_npc: bool = False
    rolled: Rolled | None = None
    is_unable: bool = False  # they have no level of 3 or more, which counts as a failure
    is_unfazed: bool = False  # they make no Fright Check, which counts as a success
    entry: int = 0  # the journal entry that has their roll

    @property
    def is_awaited(self) -> bool:
        return not (self.rolled or self.is_unable or self.is_unfazed)

    def result(self, opposition: Opposition | None) -> RollResult:
        if self.rolled:
            return result_of(self.rolled, opposition)
        return RollResult.WON if self.is_unfazed else RollResult.LOST


class CallSeen(Told, stored_as="call.seen"):
    """A call as its card shows it."""

    call: RecordKey
    skill: SkillName
    modifiers: tuple[Modifier, ...] = ()
    mode: CallMode = CallMode.EACH
    is_contest: bool = False
    rolls: tuple[RollSeen, ...] = ()
    unable: tuple[CharacterName, ...] = ()
    awaited: tuple[CharacterName, ...] = ()
    result: RollResult | None = None
    for_everyone: bool = False
    is_closed: bool = False

    def once_undone(self) -> Self:
        return self.but(result=None)


class Call(Record, stored_as="calls"):
    skill: SkillName
    channel_id: ChannelId
    modifiers: tuple[Modifier, ...] = ()
    mode: CallMode = CallMode.EACH
    opposition: Opposition | None = None  # it rolls once, against everyone
    called: tuple[Called, ...] = ()
    for_everyone: bool = False  # so that someone who is not on the card may roll too
    is_closed: bool = False  # the GM has ruled on it
    due: TimeAllowed = None

    @property
    def shelf(self) -> str:
        return OPEN_CALLS if self.is_waiting else "calls:over"

    @property
    def awaited(self) -> list[Called]:
        return [each for each in self.called if each.is_awaited]

    @property
    def is_waiting(self) -> bool:
        return not self.is_closed and bool(self.awaited or not self.called)

    @property
    def result(self) -> RollResult | None:
        """If all must pass, the worst result stands. If one is enough, the best does.

        None if each rolls for themselves, or while a roll to come could change it.
        """
        results = [each.result(self.opposition) for each in self.called if not each.is_awaited]
        if self.mode is CallMode.EACH or not results:
            return None
        if self.mode is CallMode.ALL:
            result, final = min(results, key=lambda each: each.rank), RollResult.LOST
        else:
            result, final = max(results, key=lambda each: each.rank), RollResult.WON
        return result if result is final or not self.is_waiting else None

    def answered_by(self, answers: Iterable[Called]) -> "Call":
        """Each keeps their place on the card, and a latecomer goes last."""
        called = {each.character: each for each in (*self.called, *answers)}
        return self.but(called=tuple(called.values()))

    def without(self, characters: Collection[str]) -> "Call":
        staying = tuple(each for each in self.called if each.character not in characters)
        return self.but(called=staying, is_closed=not (staying or self.for_everyone))

    def seen(self, *, by_gm: bool = False) -> CallSeen:
        rolls = []
        unable = []
        for each in self.called:
            if each.rolled and by_gm:
                rolls.append(seen_by_gm(each.rolled, self.opposition))
            elif each.rolled:
                rolls.append(seen(each.rolled, self.opposition, is_npc=each.is_npc))
            elif each.is_unfazed or (each.is_unable and each.is_npc and not by_gm):
                bare = RollSeen(name=each.name, skill=self.skill, result=each.result(None))
                # An NPC's reason would tell what is on their sheet.
                is_said = each.is_unfazed and (by_gm or not each.is_npc)
                rolls.append(bare.but(is_contest=self.opposition is not None, is_unfazed=is_said))
            elif each.is_unable:
                unable.append(each.name)
        return CallSeen(
            call=self.key,
            skill=self.skill,
            modifiers=self.modifiers if by_gm else visible(self.modifiers),
            mode=self.mode,
            is_contest=self.opposition is not None,
            rolls=tuple(rolls),
            unable=tuple(unable),
            awaited=tuple(each.name for each in self.awaited),
            result=self.result,
            for_everyone=self.for_everyone,
            is_closed=self.is_closed,
        )


class CallChanged(Event, stored_as="call.changed"):
    """A call was made, answered or closed."""

    call: Call  # with only those whom the action was about
    result: RollResult | None = None  # of the whole call

    def told(self) -> CallSeen:
        return self.call.seen().but(result=self.result)


class CalledInSecret(Event, stored_as="call.secret"):
    call: Call


class SecretShown(Told, stored_as="roll.shown"):
    """Secret rolls that the GM has chosen to show."""

    rolls: tuple[RollSeen, ...]
    unable: tuple[CharacterName, ...] = ()
    mode: CallMode = CallMode.EACH
    result: RollResult | None = None
