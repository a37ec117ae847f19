"""The outbox: messages that are stored with their action, and sent after its commit.

A notice holds an event and is sent once. A card holds none: it is one message that shows a
record as it is now, and is edited whenever it falls due again.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any

import sqlalchemy as sa

from rules.model import Event
from storage.engine import upsert
from storage.events import FirstKind, dump_events, load_events
from storage.records import Address
from storage.schema import outbox
from storage.unit import Unit

CHANNEL = 0  # the recipient of mail that goes to a channel
TRIES_BEFORE_LISTED = 3  # mail that is still being tried can then be fetched as well
_LATE = ".late"  # an action's own mail has the plain numbers


class State(StrEnum):
    DUE = "due"
    SENT = "sent"
    FAILED = "failed"  # waiting to be fetched, and the recipient does not know yet
    HELD = "held"  # waiting to be fetched


_KIND = FirstKind(outbox.c.event)
_WAITING = (outbox.c.state == State.FAILED) | (outbox.c.state == State.HELD)
_DELAYED = (
    (outbox.c.state == State.DUE)
    & (outbox.c.tries >= TRIES_BEFORE_LISTED)
    & (outbox.c.event.is_(None) | outbox.c.message_id.is_(None))
)
UNANNOUNCED = (
    sa.select(outbox.c.campaign_id, outbox.c.user_id)
    .distinct()
    .where(outbox.c.state == State.FAILED)
    .where(outbox.c.campaign_id.in_(sa.bindparam("campaigns", expanding=True)))
    .where(outbox.c.user_id.in_(sa.bindparam("recipients", expanding=True)))
)
# A card that Discord refused is not offered to it again at every roll.
_DUE_AGAIN = {
    "revision": outbox.c.revision + 1,
    "state": sa.case((_WAITING, outbox.c.state), else_=State.DUE),
}


@dataclass(frozen=True)
class Letter:
    id: int
    campaign_id: int
    slot: str
    user_id: int
    channel_id: int | None
    message_id: int | None
    entry_id: int
    event: str | None
    state: str
    revision: int
    tries: int
    not_before: float
    refusal: int | None = None

    @property
    def events(self) -> tuple[Event, ...]:
        return load_events(self.event) if self.event else ()

    @property
    def recipient(self) -> int:
        return self.user_id or self.channel_id or CHANNEL

    @property
    def is_late(self) -> bool:
        """Whether it is a post that the reply to its action has already tried to make."""
        return bool(self.event) and self.slot.endswith(_LATE)

    @property
    def card(self) -> Address | None:
        return None if self.event else Address(*self.slot.split("/", 1))


def add(
    unit: Unit,
    content: Event | Address,
    *,
    user_id: int = CHANNEL,
    channel_id: int | None = None,
    message_id: int | None = None,
) -> None:
    """Queue a notice or a record's card. With `message_id`, a notice replaces that message."""
    entry_id = unit.caller.interaction_id
    is_card = isinstance(content, Address)
    unit.mail.append(
        {
            "campaign_id": unit.campaign_id,
            "slot": str(content) if is_card else f"{entry_id}.{len(unit.mail)}",
            "user_id": user_id,
            "channel_id": channel_id,
            "message_id": message_id,
            "entry_id": entry_id,
            "event": dump_events([content]) if isinstance(content, Event) else None,
            "state": State.DUE,
            "revision": 0,
            "tries": 0,
            "not_before": 0,
        }
    )


def add_late(unit: Unit, posts: Iterable[Event], first: int = 0) -> None:
    """Queue posts for the caller's channel, after their action has been committed.

    `first` is how many of the action's posts came before these.
    """
    for number, post in enumerate(posts, first):
        add(unit, post, channel_id=unit.caller.channel_id)
        unit.mail[-1]["slot"] = late_slot(unit.caller.interaction_id, number)


def late_slot(entry_id: int, number: int) -> str:
    return f"{entry_id}.{number}{_LATE}"


def store(connection: sa.Connection, mail: Iterable[dict[str, Any]]) -> None:
    merged = {(row["campaign_id"], row["slot"], row["user_id"]): row for row in mail}
    connection.execute(_store(connection.dialect.name), list(merged.values()))


@cache
def _store(dialect: str) -> Any:
    return upsert(dialect, outbox).on_conflict_do_update(
        index_elements=["campaign_id", "slot", "user_id"], set_=_DUE_AGAIN
    )


def follow_undo(unit: Unit, entry_ids: Collection[int]) -> None:
    """Withdraw undone entries' unsent notices, and redraw the cards of the restored records."""
    ours = outbox.c.campaign_id == unit.campaign_id
    slots = [str(address) for address in unit.records.changes]
    unit.statements += [
        outbox.delete().where(ours, outbox.c.entry_id.in_(entry_ids), outbox.c.event.is_not(None)),
        outbox.update().where(ours, outbox.c.slot.in_(slots)).values(_DUE_AGAIN),
    ]


def waiting(unit: Unit, recipients: Collection[int]) -> list[Letter]:
    """All the mail that could not be delivered, oldest first."""
    return Tray(unit, recipients).letters()


class Tray:
    """The mail that could not be delivered, sorted by the database so that little is loaded.

    A letter is new until it is announced.
    """

    def __init__(self, unit: Unit, recipients: Collection[int], *, only_new: bool = False) -> None:
        self._query = unit.query
        stuck = outbox.c.state == State.FAILED if only_new else _WAITING | _DELAYED
        self._here = _addressed(unit, recipients) & stuck

    def counts(self) -> dict[type[Event], int]:
        """How many notices there are of each kind."""
        found = sa.select(_KIND, sa.func.count()).where(self._here, outbox.c.event.is_not(None))
        return {Event.types[kind]: count for kind, count in self._query(found.group_by(_KIND))}

    def notices(self, kinds: Collection[type[Event]], most: int | None = None) -> list[Letter]:
        names = [kind.stored_as for kind in kinds]
        return self.letters(_KIND.in_(names), most=most) if kinds else []

    def cards(self) -> list[Letter]:
        return self.letters(outbox.c.event.is_(None))

    def letters(self, *conditions: sa.ColumnElement[bool], most: int | None = None) -> list[Letter]:
        found = outbox.select().where(self._here, *conditions).order_by(outbox.c.id).limit(most)
        return [Letter(*row) for row in self._query(found)]


def send_again(unit: Unit, recipients: Collection[int]) -> None:
    unit.statements.append(
        outbox.update()
        .where(_addressed(unit, recipients), _WAITING)
        .values(state=State.DUE, tries=0, not_before=0, refusal=None)
    )


def discard(unit: Unit, recipients: Collection[int], letter_id: int | None = None) -> None:
    """Drop one letter, or all of these recipients' mail."""
    chosen = sa.true() if letter_id is None else outbox.c.id == letter_id
    unit.statements.append(outbox.delete().where(_addressed(unit, recipients), chosen))


def announced(connection: sa.Connection, campaign_id: int, recipients: Collection[int]) -> None:
    connection.execute(
        outbox.update()
        .where(outbox.c.campaign_id == campaign_id, outbox.c.user_id.in_(recipients))
        .where(outbox.c.state == State.FAILED)
        .values(state=State.HELD)
    )


def _addressed(unit: Unit, recipients: Collection[int]) -> sa.ColumnElement[bool]:
    return (outbox.c.campaign_id == unit.campaign_id) & outbox.c.user_id.in_(recipients)
