"""The outbox: messages that are stored with their action, and sent after its commit.

A notice holds an event and is sent once. A card holds none: it is one message that shows a
record as it is now, and is edited whenever it falls due again.

A post for the caller's own channel is stored too, but its reply has the first try at it.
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
from storage.unit import Caller, Unit

CHANNEL = 0  # the recipient of mail that goes to a channel
TRIES_BEFORE_LISTED = 3  # mail that is still being tried can then be fetched as well
_REPLY = ".late"  # ends the slot of a reply's post; an action's other mail has the plain numbers


class State(StrEnum):
    DUE = "due"
    SENT = "sent"
    FAILED = "failed"  # waiting to be fetched, and the recipient does not know yet
    HELD = "held"  # waiting to be fetched


_KIND = FirstKind(outbox.c.event)
_WAITING = (outbox.c.state == State.FAILED) | (outbox.c.state == State.HELD)
IS_NOTICE = outbox.c.event.is_not(None) & outbox.c.message_id.is_(None)
IS_REPLY = IS_NOTICE & outbox.c.slot.endswith(_REPLY)
IS_WITHDRAWN = IS_NOTICE & (outbox.c.revision > 0)  # only undo revises a notice
_DELAYED = (
    (outbox.c.state == State.DUE)
    & ~IS_WITHDRAWN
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
    def is_reply(self) -> bool:
        """Whether it is a post that the reply to its action may already have made."""
        return bool(self.event) and self.slot.endswith(_REPLY)

    @property
    def is_mark(self) -> bool:
        """Whether it replaces a message of an action that was undone."""
        return bool(self.event and self.message_id)

    @property
    def is_withdrawn(self) -> bool:
        """Whether it was undone on its way. It is then only looked for, in case it arrived."""
        return bool(self.event and self.revision) and not self.is_mark

    @property
    def card(self) -> Address | None:
        return None if self.event else Address(*self.slot.split("/", 1))


def add(
    unit: Unit, content: Event | Address, *, user_id: int = CHANNEL, channel_id: int | None = None
) -> None:
    """Queue a notice or a record's card."""
    entry_id = unit.caller.interaction_id
    slot = str(content) if isinstance(content, Address) else f"{entry_id}.{len(unit.mail)}"
    to = {"user_id": user_id, "channel_id": channel_id}
    unit.mail.append(row(unit.campaign_id, entry_id, slot, content) | to)


def add_replies(unit: Unit, posts: Iterable[Event], leased_until: float) -> None:
    """Keep the posts that the reply is about to make, for the courier to send if it does not."""
    caller = unit.caller
    for number, post in enumerate(posts):
        add(unit, post, user_id=reader_of_reply(caller), channel_id=caller.channel_id)
        slot = reply_slot(caller.interaction_id, number)
        unit.mail[-1] |= {"slot": slot, "not_before": leased_until}


def reader_of_reply(caller: Caller) -> int:
    return CHANNEL if caller.guild_id else caller.user_id


def reply_slot(entry_id: int, number: int) -> str:
    return f"{entry_id}.{number}{_REPLY}"


def row(campaign_id: int, entry_id: int, slot: str, content: Event | Address) -> dict[str, Any]:
    """A new letter, which has yet to be addressed."""
    return {
        "campaign_id": campaign_id,
        "slot": slot,
        "user_id": CHANNEL,
        "channel_id": None,
        "message_id": None,
        "entry_id": entry_id,
        "event": dump_events([content]) if isinstance(content, Event) else None,
        "state": State.DUE,
        "revision": 0,
        "tries": 0,
        "not_before": 0,
    }


def store(connection: sa.Connection, mail: Iterable[dict[str, Any]]) -> None:
    merged = {(each["campaign_id"], each["slot"], each["user_id"]): each for each in mail}
    connection.execute(_store(connection.dialect.name), list(merged.values()))


@cache
def _store(dialect: str) -> Any:
    return upsert(dialect, outbox).on_conflict_do_update(
        index_elements=["campaign_id", "slot", "user_id"], set_=_DUE_AGAIN
    )


def withdraw(unit: Unit, entry_ids: Collection[int]) -> None:
    """Drop these entries' notices. One that may be on its way stays until its fate is known."""
    theirs = (outbox.c.campaign_id == unit.campaign_id) & outbox.c.entry_id.in_(entry_ids)
    has_not_left = _WAITING | ((outbox.c.tries == 0) & ~IS_REPLY)
    unit.statements += [
        outbox.delete().where(theirs, IS_NOTICE, has_not_left),
        outbox.update().where(theirs, IS_NOTICE).values(revision=outbox.c.revision + 1),
    ]


def redraw_cards(unit: Unit) -> None:
    """Bring up to date the cards of all the records that this action has changed."""
    slots = [str(address) for address in unit.records.changes]
    shown = (outbox.c.campaign_id == unit.campaign_id) & outbox.c.slot.in_(slots)
    unit.statements.append(outbox.update().where(shown).values(_DUE_AGAIN))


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
        return [Letter(*each) for each in self._query(found)]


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
