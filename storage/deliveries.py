"""The courier's side of the outbox: leasing letters, and noting what became of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate

import sqlalchemy as sa

from storage.batch import lock_campaigns
from storage.outbox import CHANNEL, TRIES_BEFORE_LISTED, Letter, State
from storage.schema import outbox

LEASE_SECONDS = 60  # well inside the few minutes for which Discord remembers a nonce
LONGEST_PAUSE = 60  # seconds between tries, which start at 2 and double
MAX_TRIES = 24 * 60  # a day or more
LETTERS_A_TURN = 4  # for one recipient, so that a flood of mail cannot hold up the others'
MOST_REQUESTS_A_LETTER = 3

_RECIPIENT = sa.case((outbox.c.user_id == CHANNEL, outbox.c.channel_id), else_=outbox.c.user_id)
_IS_EDIT = outbox.c.message_id.is_not(None)
_READY = (outbox.c.state == State.DUE) & (outbox.c.not_before <= sa.bindparam("now"))
# Besides sending, a first DM opens its channel, and a second try checks what became of the first.
_REQUESTS = (
    1
    + sa.case((outbox.c.channel_id.is_(None), 1), else_=0)
    + sa.case((~_IS_EDIT & (outbox.c.tries > 0), 1), else_=0)
)
_QUEUES = (
    sa.select(
        outbox.c.id,
        outbox.c.not_before,
        _IS_EDIT.label("is_edit"),
        _REQUESTS.label("requests"),
        sa.func.row_number()
        .over(partition_by=_RECIPIENT, order_by=(_IS_EDIT, outbox.c.not_before, outbox.c.id))
        .label("turn"),
    )
    .where(_READY, _RECIPIENT.not_in(sa.bindparam("busy", expanding=True, type_=sa.BigInteger)))
    .subquery()
)
_NEXT = (
    sa.select(_QUEUES.c.id, _QUEUES.c.requests)
    .where(_QUEUES.c.turn <= LETTERS_A_TURN)
    .order_by(_QUEUES.c.is_edit, _QUEUES.c.turn, _QUEUES.c.not_before, _QUEUES.c.id)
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
_RENEW = (
    outbox.update()
    .where(
        outbox.c.id.in_(
            sa.select(outbox.c.id)
            .where(outbox.c.id.in_(sa.bindparam("held", expanding=True)))
            .with_for_update(skip_locked=True)
            .correlate(None)
        )
    )
    .values(not_before=sa.bindparam("until"))
)
_CHANGED_MEANWHILE = outbox.c.revision > sa.bindparam("delivered", type_=sa.Integer)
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


def lease(
    connection: sa.Connection, now: float, requests: int, busy: Collection[int], scale: float = 1
) -> list[Letter]:
    """Take mail that costs at most so many requests, which no other process will then take.

    New messages come before edits, and recipients take turns. Those in `busy` are passed over.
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


def renew(connection: sa.Connection, ids: Collection[int], now: float, scale: float = 1) -> None:
    """Keep letters that are still on their way, as they are during a long rate limit."""
    if ids:
        connection.execute(_RENEW, {"held": list(ids), "until": now + LEASE_SECONDS * scale})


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
            finished.append(letter.id)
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
        connection.execute(outbox.delete().where(outbox.c.id.in_(finished)))
    if kept:
        connection.execute(_SETTLE, kept)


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
