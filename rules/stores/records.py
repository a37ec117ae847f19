"""Stores and their ledgers. Each amount in a store is the sum of its ledger."""

from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.marks import ChannelId, CharacterKey, NameOf, RecordKey, Writing
from rules.model import Frozen, Record
from rules.stores.amounts import Amounts, Recipe

COMMON, SECRET = "common", "secret"  # the key of any other store is a character's: their purse
MAX_GOODS = 200  # kinds, in a campaign


def is_purse(store: str) -> bool:
    return store not in (COMMON, SECRET)


def _none_below_zero(goods: Amounts) -> Amounts:
    if any(each.hundredths < 0 for each in goods):
        raise ValueError("no amount in a store is below zero")
    return goods


class Storehouse(Record, stored_as="stores"):
    # One that has run out stays, at 0, so that its name is still known.
    goods: Annotated[Amounts, AfterValidator(_none_below_zero)] = ()
    pages: Annotated[int, Field(ge=0)] = 0  # of its ledger


class Cause(Frozen):
    """Why goods came or went."""

    kind: Literal["gm", "gift", "request", "task", "upkeep", "event"]
    name: Writing = ""  # the reason, or the name of the task, crew or event
    character: CharacterKey | None = None  # who gave, asked or was kept
    character_name: Annotated[str, NameOf("character")] = ""
    task: RecordKey | None = None
    is_secret: bool = False

    def as_seen(self, known_tasks: Collection[str] = ()) -> "Cause":
        """What a player may know of it. A secret event looks like a change by the GM, and a task
        of another channel has no name."""
        if self.is_secret:
            return Cause(kind="gm")
        return self if self.task in (None, *known_tasks) else Cause(kind=self.kind)


class LedgerLine(Frozen):
    cause: Cause
    amounts: Amounts  # a good may come twice: what came, and what went


class LedgerPage(Record, stored_as="ledger_pages"):
    """What one action did to one store. A span has one line for each cause, however long it is."""

    store: RecordKey
    at: int  # on the clock, when it was over
    lines: tuple[LedgerLine, ...]
    since: int | None = None  # when it began, if it was a span

    @property
    def shelf(self) -> str:
        return ledger_shelf(self.store)


def ledger_shelf(store: str) -> str:
    return f"ledger:{store}"


def page_key(store: str, number: int) -> str:
    return f"{store}:{number:08}"


class GoodsRequest(Record, stored_as="goods_requests"):
    """A player asks for something from the common store."""

    character: CharacterKey
    name: Annotated[str, NameOf("character")]
    amounts: Recipe
    reason: Writing = ""
    channel_id: ChannelId
