"""Fetching the messages that Discord would not deliver."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.actions.play import Play
from bot.actions.settled import is_settled
from rules.model import Event, Told
from storage import outbox
from storage.outbox import Letter
from storage.records import Address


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


def notices_among(play: Play, letters: Iterable[Letter]) -> list[Letter]:
    """Those that the caller may read, and that have not been settled since."""
    is_gm = play.is_gm
    return [
        letter
        for letter in letters
        for event in letter.events
        if (is_gm or isinstance(event, Told)) and not is_settled(play, event)
    ]


def card_obstacles(letters: Iterable[Letter], live: Collection[Address]) -> list[Obstacle]:
    """Each thing that keeps back the card of something that is still in play."""
    return list(dict.fromkeys(_obstacle_to(each) for each in letters if each.card in live))


def first_of(notices: list[Letter]) -> Waiting | None:
    if not notices:
        return None
    letter = notices[0]
    channel_id, refusal = _obstacle_to(letter)
    return Waiting(letter.events[0], letter.entry_id, channel_id, len(notices), refusal)


def dismiss(play: Play, entry_id: int) -> Waiting | None:
    """Drop the oldest notice, if it is still the one that was shown, and give the next."""
    notices = notices_among(play, _clear_settled(play))
    if notices and notices[0].entry_id == entry_id:
        outbox.discard(play.unit, play.recipients, notices.pop(0).id)
    return first_of(notices)


def send_again(play: Play) -> None:
    play.require_campaign()
    _clear_settled(play)
    outbox.send_again(play.unit, play.recipients)


def _clear_settled(play: Play) -> list[Letter]:
    """Gives the letters that are left."""
    left = []
    for letter in outbox.waiting(play.unit, play.recipients):
        if any(is_settled(play, event) for event in letter.events):
            outbox.discard(play.unit, play.recipients, letter.id)
        else:
            left.append(letter)
    return left


def _obstacle_to(letter: Letter) -> Obstacle:
    return Obstacle(letter.channel_id if letter.user_id == outbox.CHANNEL else None, letter.refusal)
