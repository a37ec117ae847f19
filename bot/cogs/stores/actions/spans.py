"""Saving and telling what a span of time has done to the stores."""

from bot.cogs.stores.actions import keeping
from bot.core.play import Play
from rules.dates.span_dates import SpanDates
from rules.stores.events import StoresPassed, span_report
from rules.stores.records import COMMON, Storehouse
from rules.stores.upkeep import SpanGoods


def account_of(play: Play, goods: SpanGoods, dates: SpanDates) -> StoresPassed | None:
    """Of a span that was played, or of one that is expected."""
    stores = {store.key: store for store, _ in goods.stores}
    pages = {page.store: page for _, page in goods.stores}
    keys = dict.fromkeys([*stores, *(each.store for each in goods.shortages)])
    names = {key: keeping.name_of(play, key) for key in sorted(keys, key=lambda key: key != COMMON)}
    reports = (
        span_report(name, stores.get(key) or Storehouse(key=key), pages.get(key), goods.shortages)
        for key, name in names.items()
    )
    lines = ((names[page.store], line) for _, page in goods.stores for line in page.lines)
    passed = StoresPassed(reports=tuple(reports), lines=tuple(lines), dates=dates)
    return passed if keys else None


def settle(play: Play, goods: SpanGoods, dates: SpanDates, channel_id: int) -> StoresPassed | None:
    """The table hears of the common store, and each player of their own purse."""
    keeping.keep(play, goods.stores)
    play.records.save(*goods.upkeeps)
    for upkeep in goods.upkeeps:
        play.card(upkeep)
    if passed := account_of(play, goods, dates):
        play.announce(passed, channel_id=channel_id)
        for key in (report.store.key for report in passed.reports):
            owner, digest = keeping.owner_of(play, key), passed.digest_of(key)
            if owner and owner.owner_id and digest:
                play.log(digest, channel_id=channel_id, only_for=owner.owner_id)
                play.tell(owner.owner_id, digest)
    return passed
