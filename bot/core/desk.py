"""The GM's desk: what waits for a decision, is live or is prepared, from every subject."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.core import inbox
from bot.core.play import Play
from bot.core.reactions import Reactions
from storage.records import Address


@dataclass(frozen=True)
class DeskItem:
    card: Address  # the record whose card opens from the desk
    name: str
    status: str
    channel_id: int | None = None
    needs_decision: bool = False
    is_prepared: bool = False  # made ahead, and not yet in play


@dataclass(frozen=True)
class Undelivered:
    notice: inbox.Waiting | None
    stuck_cards: list[inbox.Obstacle]


# Each lists one subject's items.
on_desk = Reactions[Callable[[Play], Iterable[DeskItem]]]()


def undelivered(play: Play, *, only_new: bool = False) -> Undelivered:
    """What anyone, GM or player, has not received and still needs."""
    tray = inbox.tray_of(play, only_new=only_new)
    cards = tray.cards() if play.is_gm else []
    live = {item.card for item in items_on_desk(play)} if cards else set()
    notice = inbox.notices_in(play, tray, most=1).first
    return Undelivered(notice, inbox.card_obstacles(cards, live))


def items_on_desk(play: Play) -> list[DeskItem]:
    return [item for lister in on_desk for item in lister(play)]
