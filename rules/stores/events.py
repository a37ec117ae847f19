"""What is told and logged when goods change hands."""

from typing import Annotated

from rules.marks import CharacterKey, NameOf, RecordKey, Writing
from rules.model import Event, Frozen, Told
from rules.stores.amounts import Amounts
from rules.stores.records import COMMON, Cause, GoodsRequest


class StoreName(Frozen):
    key: RecordKey = COMMON
    owner: Annotated[str, NameOf("key")] = ""  # of a purse


class GoodsMoved(Told, stored_as="stores.moved"):
    """For those who can see that store: the table, or a purse's player."""

    store: StoreName
    amounts: Amounts
    cause: Cause | None = None  # None for all that a span did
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
