"""What the table was told in the caller's channel, over a stretch of the journal."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from rules.model import Event
from storage.compaction import events_of
from storage.events import SEVERAL, THE_TABLE, load_events, narrowed
from storage.records import Address
from storage.rereading import ONLY_A_SEARCH
from storage.schema import audiences, journal
from storage.unit import Unit

_READ_AT_ONCE = 200


def last_about(unit: Unit, subject: Address) -> int:
    """The position of the newest entry about something, or 0 if there is none."""
    wanted = sa.select(journal.c.position).where(
        *_standing(unit),
        journal.c.subject == str(subject),
        journal.c.channel_id == unit.caller.channel_id,
    )
    found = unit.query(wanted.order_by(journal.c.position.desc()).limit(1))
    return found[0].position if found else 0


def start_of_newest(unit: Unit, count: int, after: int) -> int:
    """The position, no lower than `after`, that at most `count` of the channel's entries follow."""
    wanted = _told(unit, after, journal.c.position).order_by(journal.c.position.desc())
    found = unit.query(wanted.offset(count).limit(1))
    return found[0].position if found else after


def events_after(unit: Unit, after: int) -> Iterator[Event]:
    """Oldest first, without those that were undone. Only their `told()` may be shown."""
    channel_id = unit.caller.channel_id
    columns = journal.c.position, journal.c.audience, journal.c.events, journal.c.compacted
    # Before a long action commits, this tally is checked again in place of all the events.
    unit.query(_told(unit, after, sa.func.count(), sa.func.max(journal.c.position)))
    while True:
        batch = _told(unit, after, *columns).order_by(journal.c.position).limit(_READ_AT_ONCE)
        rows = unit.query(batch.execution_options(**ONLY_A_SEARCH))
        if not rows:
            return
        for row in rows:
            stored = events_of(row)
            if row.audience == SEVERAL:
                stored = narrowed(stored, lambda to: to.includes(None, channel_id))
            yield from load_events(stored)
        after = rows[-1].position


def _told(unit: Unit, after: int, *columns: sa.ColumnElement[Any]) -> sa.Select[Any]:
    channel_id = unit.caller.channel_id
    has_a_part = sa.exists().where(
        audiences.c.campaign_id == unit.campaign_id,
        audiences.c.reader_id == channel_id,
        audiences.c.entry_id == journal.c.id,
    )
    is_told = sa.or_(
        (journal.c.audience == THE_TABLE) & (journal.c.channel_id == channel_id),
        (journal.c.audience == SEVERAL) & has_a_part,
    )
    return sa.select(*columns).where(*_standing(unit), journal.c.position > after, is_told)


def _standing(unit: Unit) -> tuple[sa.ColumnElement[bool], ...]:
    return journal.c.campaign_id == unit.campaign_id, ~journal.c.undone
