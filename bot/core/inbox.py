"""Fetching the messages that Discord would not deliver."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from bot.core.play import Play
from rules.model import Event, Told
from storage import outbox
from storage.outbox import Letter, Tray
from storage.records import Address

IsOpen = TypeVar("IsOpen", bound=Callable[[Play, Any], bool])
_is_open: dict[type[Event], Callable[[Play, Any], bool]] = {}


def waits_while(kind: type[Event]) -> Callable[[IsOpen], IsOpen]:
    """Register how to tell that the decision which a notice asks for is still to be made.

    This is worked out afresh each time, so a notice waits again if the decision is undone.
    """

    def register(is_open: IsOpen) -> IsOpen:
        _is_open[kind] = is_open
        return is_open

    return register


def asks_to_decide(notice: Event) -> bool:
    return type(notice) in _is_open


class Obstacle(NamedTuple):
    """What kept a message from arriving."""

    channel_id: int | None  # None for a DM
    refusal: int | None  # Discord's code, or None if it gave no answer


@dataclass(frozen=True)
class Waiting:
    """The oldest waiting notice. Cards are not here, since /gm always shows them as they are."""

    event: Event
    entry_id: int
    channel_id: int | None  # where it should have been posted, if it is not a DM
    count: int
    refusal: int | None = None

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.channel_id, self.refusal)


class Notices(NamedTuple):
    """Those that the caller may read."""

    oldest: list[Letter]
    total: int  # without the settled
    settled: list[Letter]

    @property
    def first(self) -> Waiting | None:
        if not self.oldest:
            return None
        letter = self.oldest[0]
        channel_id, refusal = _obstacle_to(letter)
        return Waiting(letter.events[0], letter.entry_id, channel_id, self.total, refusal)


def tray_of(play: Play, *, only_new: bool = False) -> Tray:
    return Tray(play.unit, play.recipients, only_new=only_new)


def notices_in(play: Play, tray: Tray, most: int | None) -> Notices:
    """Only the `most` oldest are loaded, and those that ask for a decision."""
    is_gm = play.is_gm
    counts = {kind: n for kind, n in tray.counts().items() if is_gm or issubclass(kind, Told)}
    asking = counts.keys() & _is_open.keys()
    oldest = tray.notices(counts.keys() - asking, most) if most != 0 else []
    settled: list[Letter] = []
    for letter in tray.notices(asking):
        notice = letter.events[0]
        (oldest if _is_open[type(notice)](play, notice) else settled).append(letter)
    oldest.sort(key=lambda letter: letter.id)
    return Notices(oldest[:most], sum(counts.values()) - len(settled), settled)


def card_obstacles(letters: Iterable[Letter], live: Collection[Address]) -> list[Obstacle]:
    """Each thing that keeps back the card of something that is still in play."""
    return list(dict.fromkeys(_obstacle_to(each) for each in letters if each.card in live))


def dismiss(play: Play, entry_id: int) -> Waiting | None:
    """Drop the oldest notice, if it is still the one that was shown, and give the next."""
    notices = _clear_settled(play, most=2)
    if notices.oldest and notices.oldest[0].entry_id == entry_id:
        outbox.discard(play.unit, play.recipients, notices.oldest[0].id)
        notices = Notices(notices.oldest[1:], notices.total - 1, [])
    return notices.first


def send_again(play: Play) -> None:
    play.require_campaign()
    _clear_settled(play, most=0)
    outbox.send_again(play.unit, play.recipients)


def _clear_settled(play: Play, most: int) -> Notices:
    notices = notices_in(play, tray_of(play), most)
    for letter in notices.settled:
        outbox.discard(play.unit, play.recipients, letter.id)
    return notices


def _obstacle_to(letter: Letter) -> Obstacle:
    return Obstacle(letter.channel_id if letter.user_id == outbox.CHANNEL else None, letter.refusal)
