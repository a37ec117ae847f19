"""The GM's desk: what waits for a decision, is live or is prepared, from every subject."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from bot.cogs.characters.actions.accounts import what_sheets_lack
from bot.core import inbox
from bot.core.play import Play
from rules.campaigns import Campaign
from rules.characters import Crew
from rules.knowledge.topics import LoreTopic
from rules.research.sources import Source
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
class Desk:
    campaign: Campaign
    now: int
    items: list[DeskItem]
    waiting: int
    undelivered: bool
    stuck_cards: list[inbox.Obstacle] = field(default_factory=list)
    sheets_behind: int = 0  # the players' own sheets that lack something
    topics: int = 0
    sources: int = 0
    crews: int = 0


@dataclass(frozen=True)
class Undelivered:
    notice: inbox.Waiting | None
    stuck_cards: list[inbox.Obstacle]


Lister = Callable[[Play], Iterable[DeskItem]]
_listers: list[Lister] = []


def on_desk(lister: Lister) -> Lister:
    """Register a function that lists one subject's items."""
    _listers.append(lister)
    _listers.sort(key=lambda each: each.__module__)  # and not by which was imported first
    return lister


def desk(play: Play) -> Desk:
    play.require_gm()
    items = sorted(_items(play), key=lambda item: (not item.needs_decision, item.is_prepared))
    tray = inbox.tray_of(play)
    notices = inbox.notices_in(play, tray, most=0).total
    stuck = inbox.card_obstacles(tray.cards(), {item.card for item in items})
    behind = sum(sheet.is_anything for sheet in what_sheets_lack(play))
    topics, sources, crews = (
        play.records.count(kind, kind.stored_as) for kind in (LoreTopic, Source, Crew)
    )
    return Desk(
        play.campaign, play.now, items, notices, bool(notices or stuck), stuck, behind,
        topics, sources, crews,
    )  # fmt: skip


def undelivered(play: Play, *, only_new: bool = False) -> Undelivered:
    """What anyone, GM or player, has not received and still needs."""
    tray = inbox.tray_of(play, only_new=only_new)
    cards = tray.cards() if play.is_gm else []
    live = {item.card for item in _items(play)} if cards else set()
    notice = inbox.notices_in(play, tray, most=1).first
    return Undelivered(notice, inbox.card_obstacles(cards, live))


def _items(play: Play) -> list[DeskItem]:
    return [item for lister in _listers for item in lister(play)]
