"""/stores: looking into stores and their ledgers, and the GM's changes."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.cogs.characters.actions import cast
from bot.cogs.stores.actions import keeping
from bot.cogs.stores.actions.goods import KnownGoods
from bot.core.play import Play
from rules.characters import Character
from rules.dates.almanac import Almanac
from rules.errors import Refusal
from rules.stores.amounts import Amounts
from rules.stores.events import GoodsMoved, StoreName
from rules.stores.records import (
    COMMON,
    SECRET,
    Cause,
    LedgerLine,
    LedgerPage,
    Storehouse,
    ledger_shelf,
    page_key,
)
from rules.tasks.task import Task
from rules.text.names import clean_name, fold

RECENT_PAGES = 6
MAX_REASON = 100


class DatedLine(NamedTuple):
    since: int
    at: int
    line: LedgerLine


class StoreSeen(NamedTuple):
    name: StoreName
    goods: Amounts
    lines: list[DatedLine]  # oldest first, with each cause as the caller may know it


class StoresSeen(NamedTuple):
    stores: list[StoreSeen]
    almanac: Almanac
    now: int
    is_for_gm: bool
    asked_for: str  # a store's key, if it is just that one


def change(play: Play, typed: str, store: str | None, reason: str | None) -> GoodsMoved:
    key = keeping.store_named(play, store or COMMON)
    cause = Cause(kind="gm", name=reason_in(reason))
    return keeping.move(play, key, KnownGoods(play).change(typed), cause)


def reason_in(typed: str | None) -> str:
    return clean_name(typed, "reason", MAX_REASON) if typed and typed.strip() else ""


def look(play: Play, typed: str | None) -> StoresSeen:
    """One store, or all that the caller usually looks at, each with its latest lines."""
    key = _store_meant(play, typed) if typed else ""
    stores = []
    for store in _stores(play, key):
        numbers = range(max(store.pages - RECENT_PAGES, 0), store.pages)
        pages = play.records.many(LedgerPage, [page_key(store.key, n + 1) for n in numbers])
        stores.append(_seen(play, store, pages))
    return StoresSeen(stores, play.almanac, play.now, play.is_gm, key)


def ledger(play: Play, key: str) -> StoresSeen:
    """With every line. For a GM who names no store, it has the NPCs' purses too."""
    every = play.records.all(Storehouse) if play.is_gm and not key else _stores(play, key)
    stores = [
        _seen(play, store, play.records.shelf(LedgerPage, ledger_shelf(store.key)))
        for store in every
    ]
    return StoresSeen(stores, play.almanac, play.now, play.is_gm, key)


def _store_meant(play: Play, typed: str) -> str:
    if play.is_gm:
        return keeping.store_named(play, typed)
    word = fold(typed).removesuffix(" store")
    return word if word in (COMMON, SECRET) else cast.character_named(play, typed).key


def _stores(play: Play, key: str) -> Iterator[Storehouse]:
    own = cast.own_keys(play)
    if key and not (play.is_gm or key in (COMMON, *own)):
        raise Refusal("You can see the common store and your own purse. Use /stores by itself.")
    if key or not play.is_gm:
        return (keeping.store_of(play, each) for each in ([key] if key else [COMMON, *own]))
    party = sorted(cast.party(play), key=_by_name)
    others = play.records.many(Storehouse, [SECRET, *(each.key for each in party)])
    return iter([keeping.store_of(play, COMMON), *others])


def _by_name(character: Character) -> str:
    return fold(character.name)


def _seen(play: Play, store: Storehouse, pages: list[LedgerPage]) -> StoreSeen:
    keys = {line.cause.task for page in pages for line in page.lines if not play.is_gm}
    tasks = play.records.many(Task, sorted(filter(None, keys)))
    here = {task.key for task in tasks if task.channel_id == play.caller.channel_id}
    lines = [
        DatedLine(
            page.at if page.since is None else page.since,
            page.at,
            line if play.is_gm else line.but(cause=line.cause.as_seen(here)),
        )
        for page in pages
        for line in page.lines
    ]
    return StoreSeen(keeping.name_of(play, store.key), store.goods, lines)
