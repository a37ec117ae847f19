"""Waiting for players in real time: whom a thing waits for, since when, and until when.

Times here are Unix seconds. They have nothing to do with the campaign's clock.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from rules.characters import user_shelf
from rules.errors import Refusal
from rules.marks import (
    Ceiling,
    ChannelId,
    CharacterKey,
    Keyword,
    NameOf,
    RecordKey,
    UserId,
    Writing,
)
from rules.model import Event, Frozen, Record, Told
from rules.spans import DAY, MINUTE, read_span
from rules.text.names import fold

SHORTEST_DUE = MINUTE
LONGEST_DUE = 90 * DAY
MOST_IDLE_TURNS = 3  # ended by a deadline, one after another, with no player acting
DUE_OPTION = "A deadline in real time, such as 48h"

TimeAllowed = Annotated[int | None, Ceiling(LONGEST_DUE)]
WhyLeft = Literal["ready", "abandoned", "question", "refusal", "fault"]
RealTime = Annotated[int, Ceiling(2**37)]


def read_due(typed: str | None) -> int | None:
    """The seconds that a typed deadline allows, or None for no deadline."""
    if typed is None or fold(typed) in ("", "0", "none", "off"):
        return None
    try:
        seconds = read_span(typed)
    except Refusal:
        raise Refusal(
            f"I cannot read “{typed}” as a deadline. Say how long people have, in real time: "
            "30 min, 48h or 3 days. For no deadline, give none."
        ) from None
    if not SHORTEST_DUE <= seconds <= LONGEST_DUE:
        raise Refusal(f"A deadline is from 1 minute to 90 days away, and “{typed}” is not.")
    return seconds


class Control(Frozen):
    """The button with which an awaited player does their part."""

    label: Keyword
    action: Keyword
    args: tuple[RecordKey, ...] = ()


@dataclass(frozen=True)
class Turn:
    """What a record waits for now. Players are shown all of this."""

    title: str
    control: Control
    at_deadline: str  # Discord follows it with "in 2 days" and, later on, with "2 days ago"
    allowed: int | None = None  # seconds
    number: int = 0  # a new number is a new wait, as each round is
    has_player_acted: bool = False
    roster: tuple[str, ...] = ()  # where people can be added: the keys of those who take turns


class Wait(Record, stored_as="waits"):
    """The timing of a turn. Its key is the address of the record that waits."""

    channel_id: ChannelId
    number: int = 0
    since: RealTime
    allowed: TimeAllowed = None
    due: RealTime | None = None
    remind_at: RealTime | None = None
    idle_turns: int = 0
    roster: tuple[CharacterKey, ...] = ()  # those who have heard of this turn

    @property
    def shelf(self) -> str:
        return wait_shelf(self.channel_id)

    @property
    def alarm_at(self) -> int | None:
        """When the bot must next look at it."""
        return self.remind_at or self.due

    @property
    def is_abandoned(self) -> bool:
        return self.idle_turns >= MOST_IDLE_TURNS

    def counting_down(self, allowed: int | None, now: int) -> "Wait":
        """The one reminder comes when a quarter of the time is left."""
        if not allowed or self.is_abandoned:
            return self.but(allowed=allowed, due=None, remind_at=None)
        return self.but(allowed=allowed, due=now + allowed, remind_at=now + allowed * 3 // 4)

    def without_passed(self, now: int) -> "Wait":
        """With no reminder or deadline whose time has come."""
        return self.but(
            due=self.due if self.due and self.due > now else None,
            remind_at=self.remind_at if self.remind_at and self.remind_at > now else None,
        )


def wait_shelf(channel_id: int) -> str:
    """Every action in a channel is given this shelf, so looking at it costs no query."""
    return f"channel:{channel_id}"


class Awaited(Frozen):
    character: CharacterKey
    name: Annotated[str, NameOf("character")]
    user_id: UserId


@dataclass(frozen=True)
class Pending:
    """A thing that waits, as it stands."""

    about: str  # the address of its record
    channel_id: int
    turn: Turn
    awaited: tuple[Awaited, ...]
    since: int | None = None  # unknown, if it began before 0.3.0
    due: int | None = None


class Mention(Frozen):
    user_id: UserId
    notifies: bool = True


class Summons(Told, stored_as="wait.summons"):
    """Says in a thing's channel whom it waits for."""

    occasion: Literal["begun", "nudge", "reminder"]
    title: Writing
    control: Control
    awaited: tuple[Awaited, ...] = ()
    mentions: tuple[Mention, ...] = ()
    due: int | None = None
    at_deadline: Keyword = ""


class RequestAnswered(Told, stored_as="wait.answered"):
    """Follows the GM's answer in its channel, only to mention those who asked."""

    mentions: tuple[Mention, ...]


class Chased(Event, stored_as="wait.chased"):
    occasion: Literal["nudge", "reminder"]
    title: Writing
    awaited: tuple[Awaited, ...] = ()


class DeadlinePassed(Told, stored_as="wait.passed"):
    title: Writing
    missed_by: tuple[Awaited, ...] = ()
    is_the_last: bool = False  # until a player acts


class DeadlineDropped(Event, stored_as="wait.dropped"):
    """Its time came in a campaign that was not being played."""

    title: Writing


class LeftToGm(Event, stored_as="wait.left_to_gm"):
    """A deadline has passed, and the next step is the GM's."""

    about: RecordKey
    title: Writing
    channel_id: ChannelId
    awaited: tuple[Awaited, ...] = ()
    why: WhyLeft
    refusal: str = ""


class MentionsOff(Record, stored_as="mentions_off"):
    """A player who is never to be mentioned. Its key is their id."""

    user_id: UserId

    @property
    def shelf(self) -> str:
        return user_shelf(self.user_id)


class MentionsSet(Told, stored_as="wait.mentions_set"):
    are_on: bool
