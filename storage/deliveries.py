"""The courier's side of the outbox: leasing letters, and noting what became of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import sqlalchemy as sa

from rules.waits import RequestAnswered, Summons
from storage.batch import lock_campaigns
from storage.events import FirstKind
from storage.journal import Post
from storage.outbox import CHANNEL, IS_REPLY, IS_WITHDRAWN, TRIES_BEFORE_LISTED, Letter, State
from storage.schema import campaigns, outbox, parcels
from storage.taking_back import Arrival, note_arrivals

LEASE_SECONDS = 60  # well inside the few minutes for which Discord remembers a nonce
LONGEST_PAUSE = 60  # seconds between tries, which start at 2 and double
MAX_TRIES = 24 * 60  # a day or more
LETTERS_A_TURN = 4  # for one recipient, so that a flood of mail cannot hold up the others'
MOST_REQUESTS_A_LETTER = 4

_RECIPIENT = sa.case((outbox.c.user_id == CHANNEL, outbox.c.channel_id), else_=outbox.c.user_id)
_IS_EDIT = outbox.c.message_id.is_not(None)
_CAN_WAIT = _IS_EDIT & outbox.c.event.is_(None)  # a card that is only out of date
_READY = (outbox.c.state == State.DUE) & (outbox.c.not_before <= sa.bindparam("now"))
_MAY_MENTION = FirstKind(outbox.c.event).in_([Summons.stored_as, RequestAnswered.stored_as])
# Besides sending, a first DM opens its channel, and a second try checks what became of the first.
# A mention may first ask whether its channel is a private thread, and who is in that.
_REQUESTS = (
    1
    + sa.case((outbox.c.channel_id.is_(None), 1), else_=0)
    + sa.case((~_IS_EDIT & ((outbox.c.tries > 0) | IS_REPLY), 1), else_=0)
    + sa.case((_MAY_MENTION, 2), else_=0)
)
_BY_RECIPIENT = (
    sa.select(
        outbox.c.id,
        outbox.c.not_before,
        campaigns.c.guild_id,
        sa.case((_CAN_WAIT, LETTERS_A_TURN), else_=0).label("gives_way"),
        _REQUESTS.label("requests"),
        sa.func.row_number()
        .over(partition_by=_RECIPIENT, order_by=(_CAN_WAIT, outbox.c.not_before, outbox.c.id))
        .label("turn"),
    )
    .join_from(outbox, campaigns)
    .where(_READY, _RECIPIENT.not_in(sa.bindparam("busy", expanding=True, type_=sa.BigInteger)))
    .where(outbox.c.campaign_id.not_in(sa.select(parcels.c.campaign_id)))
    .subquery()
    .c
)
_SERVERS_TURN = sa.func.row_number().over(
    partition_by=_BY_RECIPIENT.guild_id,
    order_by=tuple(_BY_RECIPIENT["gives_way", "turn", "not_before", "id"]),
)
_NEXT = (
    sa.select(*_BY_RECIPIENT["id", "requests"])
    .where(_BY_RECIPIENT.turn <= LETTERS_A_TURN)
    .order_by(_SERVERS_TURN + _BY_RECIPIENT.gives_way, *_BY_RECIPIENT["not_before", "id"])
    .limit(sa.bindparam("most"))
)
_UNCLAIMED = (
    sa.select(outbox.c.id)
    .where(outbox.c.id.in_(sa.bindparam("chosen", expanding=True)), _READY)
    .with_for_update(skip_locked=True)
    .correlate(None)
)
_TAKE = (
    outbox.update()
    .where(outbox.c.id.in_(_UNCLAIMED))
    .values(not_before=sa.bindparam("until"), tries=outbox.c.tries + 1)
    .returning(*outbox.c)
)
_IN_HAND = outbox.c.id.in_(sa.bindparam("held", expanding=True))
_LEFT_TO_REPLIES = IS_REPLY & outbox.c.entry_id.in_(sa.bindparam("replying", expanding=True))
_LEASE_UNTIL = (
    outbox.update()
    .where(
        outbox.c.id.in_(
            sa.select(outbox.c.id)
            .where(outbox.c.state == State.DUE, _IN_HAND | _LEFT_TO_REPLIES)
            .with_for_update(skip_locked=True)
            .correlate(None)
        )
    )
    .values(not_before=sa.bindparam("until"))
    .returning(*outbox.c)
)
_REPLIED = outbox.delete().where(
    outbox.c.campaign_id == sa.bindparam("campaign"), outbox.c.slot == sa.bindparam("made")
)
_CHANGED_MEANWHILE = outbox.c.revision > sa.bindparam("delivered", type_=sa.Integer)
_FINISH = outbox.delete().where(
    outbox.c.id == sa.bindparam("letter"), outbox.c.event.is_not(None) | ~_CHANGED_MEANWHILE
)
_SETTLE = (
    outbox.update()
    .where(outbox.c.id == sa.bindparam("letter"))
    .values(state=sa.case((_CHANGED_MEANWHILE, State.DUE), else_=sa.bindparam("outcome")))
)


@dataclass(frozen=True)
class Backlog:
    overdue: int  # being tried, or never picked up
    refused: dict[int | None, int]  # by Discord's code, waiting to be fetched


@dataclass(frozen=True)
class Receipt:
    """How a delivery went. Mail that is still due is tried again later."""

    letter: Letter
    state: State
    channel_id: int | None = None
    message_id: int | None = None
    refusal: int | None = None

    @property
    def arrival(self) -> Arrival | None:
        """The new message that undo would have to mark. A card is redrawn instead."""
        letter = self.letter
        if letter.card or letter.is_mark or not (self.channel_id and self.message_id):
            return None
        post = Post(self.channel_id, self.message_id, letter.user_id)
        return Arrival(letter.campaign_id, letter.entry_id, post)


def lease(
    connection: sa.Connection, now: float, requests: int, busy: Collection[int], scale: float = 1
) -> list[Letter]:
    """Take mail that costs at most so many requests, which no other process will then take.

    Servers take turns, and so do each one's recipients. Those in `busy` are passed over. The edit
    of a card gives way to its own server's other mail, and to a few letters of every other's.
    `scale`, here and below, is the host's `wait_scale`.
    """
    waiting = connection.execute(_NEXT, {"now": now, "busy": list(busy), "most": requests}).all()
    costs = accumulate(row.requests for row in waiting)
    chosen = [row.id for row, cost in zip(waiting, costs, strict=True) if cost <= requests]
    if not chosen:
        return []
    until = now + LEASE_SECONDS * scale
    taken = connection.execute(_TAKE, {"chosen": chosen, "now": now, "until": until})
    return sorted((Letter(*row) for row in taken), key=lambda letter: letter.id)


def renew(
    connection: sa.Connection,
    ids: Collection[int],
    now: float,
    scale: float = 1,
    replying: Collection[int] = (),
) -> set[int]:
    """Keep letters that are still on their way, as they are during a long rate limit.

    That includes the posts of the entries in `replying`. Gives those that have been withdrawn.
    """
    if not (ids or replying):
        return set()
    held = {"held": list(ids), "replying": list(replying), "until": now + LEASE_SECONDS * scale}
    renewed = (Letter(*row) for row in connection.execute(_LEASE_UNTIL, held))
    return {letter.id for letter in renewed if letter.is_withdrawn}


def settle_replies(
    connection: sa.Connection, made: Mapping[str, Arrival], given_up: Collection[int]
) -> None:
    """Note the posts that replies `made`, by slot. Those that entries have `given_up` fall due."""
    if made:
        lock_campaigns(connection, {arrival.campaign_id for arrival in made.values()})
        rows = [{"campaign": arrival.campaign_id, "made": slot} for slot, arrival in made.items()]
        connection.execute(_REPLIED, rows)
        note_arrivals(connection, list(made.values()))
    if given_up:
        connection.execute(_LEASE_UNTIL, {"held": [], "replying": list(given_up), "until": 0})


def end_leases(connection: sa.Connection) -> None:
    connection.execute(outbox.update().where(outbox.c.state == State.DUE).values(not_before=0))


def settle(
    connection: sa.Connection, receipts: Sequence[Receipt], now: float, scale: float = 1
) -> None:
    lock_campaigns(connection, {receipt.letter.campaign_id for receipt in receipts})
    finished, kept = [], []
    for receipt in receipts:
        letter, state = receipt.letter, receipt.state
        if state is State.SENT and not (letter.card and receipt.message_id):
            finished.append({"letter": letter.id, "delivered": letter.revision})
            continue
        tries = letter.tries if state is State.DUE else 0
        kept.append(
            {
                "letter": letter.id,
                "delivered": letter.revision if state is State.SENT else None,
                "outcome": State.FAILED if tries >= MAX_TRIES else state,
                "tries": tries,
                "not_before": now + (min(2**tries, LONGEST_PAUSE) * scale if tries else 0),
                "refusal": receipt.refusal,
                "channel_id": receipt.channel_id or letter.channel_id,
                "message_id": receipt.message_id or letter.message_id,
            }
        )
    if finished:
        connection.execute(_FINISH, finished)
    if kept:
        connection.execute(_SETTLE, kept)
        stuck = outbox.c.id.in_([each["letter"] for each in kept]) & (outbox.c.state != State.DUE)
        connection.execute(outbox.delete().where(stuck, IS_WITHDRAWN))
    note_arrivals(connection, [arrival for each in receipts if (arrival := each.arrival)])


def backlog(connection: sa.Connection, older_than_entry: int) -> Backlog:
    """A card keeps the id of its first entry, so only its tries say that it is overdue."""
    is_old = outbox.c.event.is_not(None) & (outbox.c.entry_id < older_than_entry)
    overdue = sa.select(sa.func.count()).where(
        outbox.c.state == State.DUE, is_old | (outbox.c.tries >= TRIES_BEFORE_LISTED)
    )
    refused = (
        sa.select(outbox.c.refusal, sa.func.count())
        .where(outbox.c.state.in_([State.FAILED, State.HELD]))
        .group_by(outbox.c.refusal)
    )
    return Backlog(connection.scalar(overdue) or 0, dict(connection.execute(refused).all()))
