"""What is told and logged when goods change hands."""

from collections.abc import Iterable
from typing import Annotated

from rules.dates.periods import Period
from rules.dates.span_dates import SpanDates
from rules.marks import CharacterKey, NameOf, RecordKey, Writing
from rules.model import Event, Frozen, Told
from rules.stores.amounts import Amount, Amounts, summed
from rules.stores.records import COMMON, Cause, GoodsRequest, LedgerLine, LedgerPage, Storehouse
from rules.stores.upkeep import Household, Shortage


class StoreName(Frozen):
    key: RecordKey = COMMON
    owner: Annotated[str, NameOf("key")] = ""  # of a purse


class GoodsMoved(Told, stored_as="stores.moved"):
    """For those who can see that store: the table, or a purse's player."""

    store: StoreName
    amounts: Amounts
    cause: Cause
    now_holds: Amounts = ()  # of those goods


class GoodsMovedUnseen(Event, stored_as="stores.moved_unseen"):
    """In the secret store, or an NPC's purse."""

    moved: GoodsMoved


class GoodsAsked(Told, stored_as="stores.asked"):
    character: CharacterKey
    name: Annotated[str, NameOf("character")]
    amounts: Amounts
    reason: Writing = ""
    is_declined: bool = False


class GoodsAwaited(Event, stored_as="stores.awaited"):
    """Asks the GM to allow a request."""

    key: RecordKey
    asked: GoodsAsked


def notice_of(request: GoodsRequest) -> GoodsAwaited:
    asked = GoodsAsked(
        character=request.character,
        name=request.name,
        amounts=request.amounts,
        reason=request.reason,
    )
    return GoodsAwaited(key=request.key, asked=asked)


class StoreReport(Frozen):
    """What a span did to one store."""

    store: StoreName
    change: Amounts
    now_holds: Amounts  # of every good that came or went
    shortages: tuple[Shortage, ...] = ()


class StoreDigest(Told, stored_as="stores.digest"):
    """For the table, of the common store. For a player, of their purse."""

    report: StoreReport
    dates: SpanDates


class StoresPassed(Event, stored_as="stores.passed"):
    """What a span did to every store. It has their ledgers' new lines, for Why."""

    reports: tuple[StoreReport, ...]
    lines: tuple[tuple[StoreName, LedgerLine], ...]
    dates: SpanDates

    def digest_of(self, store: str) -> StoreDigest | None:
        own = (each for each in self.reports if each.store.key == store)
        return next((StoreDigest(report=each, dates=self.dates) for each in own), None)

    def told(self) -> StoreDigest | None:
        return self.digest_of(COMMON)


class PurseClosed(Event, stored_as="stores.purse_closed"):
    """A character has been deleted, and some work or upkeep relied on their purse."""

    name: Writing  # of the task, or of those who were kept
    is_upkeep: bool


class UpkeepSet(Event, stored_as="upkeep.set"):
    who: Household
    uses: Amounts  # nothing, if it was removed
    every: Period


def span_report(
    name: StoreName, store: Storehouse, page: LedgerPage | None, shortages: Iterable[Shortage]
) -> StoreReport:
    """`shortages` may be of any store."""
    moved = [each for line in (page.lines if page else ()) for each in line.amounts]
    held = dict(store.goods)
    return StoreReport(
        store=name,
        change=summed(moved),
        now_holds=tuple(Amount(good, held[good]) for good in dict(moved)),
        shortages=tuple(each for each in shortages if each.store == store.key),
    )
