"""All that /gm shows."""

from dataclasses import dataclass, field

from bot.cogs.characters.actions.accounts import what_sheets_lack
from bot.core import inbox, waits
from bot.core.dates import furthest_ahead
from bot.core.desk import DeskItem, items_on_desk
from bot.core.play import Play
from rules.campaigns import Campaign
from rules.characters import Crew
from rules.dates.almanac import Almanac
from rules.dates.hours_used import TimeUsed
from rules.knowledge.topics import LoreTopic
from rules.research.sources import Source
from rules.waits import Pending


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
    pending: list[Pending] = field(default_factory=list)
    almanac: Almanac = field(default_factory=Almanac)
    time_used: TimeUsed | None = None  # that the clock has not counted


def desk(play: Play) -> Desk:
    play.require_gm()
    pending = waits.everything(play)
    awaiting = {each.about for each in pending}
    items = sorted(
        items_on_desk(play),
        key=lambda item: (
            not item.needs_decision,
            str(item.card) not in awaiting,
            item.is_prepared,
        ),
    )
    tray = inbox.tray_of(play)
    notices = inbox.notices_in(play, tray, most=0).total
    stuck = inbox.card_obstacles(tray.cards(), {item.card for item in items})
    behind = sum(sheet.is_anything for sheet in what_sheets_lack(play))
    topics, sources, crews = (
        play.records.count(kind, kind.stored_as) for kind in (LoreTopic, Source, Crew)
    )
    return Desk(
        play.campaign, play.now, items, notices, bool(notices or stuck), stuck, behind,
        topics, sources, crews, pending, play.almanac, furthest_ahead(play),
    )  # fmt: skip
