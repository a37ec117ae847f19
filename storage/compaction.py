"""Shrinking the journal entries that are past undo's reach.

They lose their earlier rows, and their events are compressed. Nothing that can be read is lost.
"""

import zlib
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import sqlalchemy as sa

from rules.characters import USER_SHELVES, Character
from rules.stored.versions import decode
from storage.batch import lock_campaigns
from storage.engine import upsert
from storage.schema import campaigns, former_names, journal
from storage.undo_data import SheetPatch, load_rows

# Rolls wait for each slice, so it is kept small.
ENTRIES_AT_ONCE = 200
CHARACTERS_AT_ONCE = 500_000


def events_of(row: Any) -> str:
    """The JSON of a row's events, from its columns `events` and `compacted`."""
    return zlib.decompress(row.compacted).decode() if row.compacted else str(row.events)


def compacted(events: str) -> dict[str, Any]:
    return {"events": "", "compacted": zlib.compress(events.encode())}


def due(connection: sa.Connection, reach: int) -> dict[int, int]:
    """The campaigns that have entries to compact, each with the position of the newest such."""
    out_of_reach = (
        sa.select(journal.c.position)
        .where(journal.c.campaign_id == campaigns.c.id)
        .where(journal.c.position > campaigns.c.compacted_to)
        .where(journal.c.touched.is_not(None), ~journal.c.undone)
        .order_by(journal.c.position.desc())
        .offset(reach + 1)
        .limit(1)
    )
    found = connection.execute(sa.select(campaigns.c.id, out_of_reach.scalar_subquery()))
    return {campaign_id: position for campaign_id, position in found if position}


def compact_some(connection: sa.Connection, campaign_id: int, up_to: int) -> int:
    """Compact the oldest slice that is left, and say how many entries it had."""
    lock_campaigns(connection, [campaign_id])
    campaign = campaigns.c.id == campaign_id
    done = sa.select(campaigns.c.compacted_to).where(campaign).scalar_subquery()
    left = (journal.c.campaign_id == campaign_id) & (journal.c.position > done)
    length = sa.func.length(journal.c.events + sa.func.coalesce(journal.c.earlier, ""))
    sizes = connection.execute(
        sa.select(journal.c.position, length.label("size"))
        .where(left, journal.c.position <= up_to)
        .order_by(journal.c.position)
        .limit(ENTRIES_AT_ONCE)
    ).all()
    if not sizes:
        return 0
    totals = accumulate(row.size for row in sizes)
    last = sizes[max(1, sum(total <= CHARACTERS_AT_ONCE for total in totals)) - 1].position
    # Deleted and inserted again, since SQLite frees no page when a row only shrinks.
    taken = journal.delete().where(left, journal.c.position <= last).returning(*journal.c)
    rows = sorted(connection.execute(taken), key=lambda row: row.position)
    without_undo = {"touched": None, "earlier": None}
    connection.execute(
        journal.insert(), [row._asdict() | compacted(events_of(row)) | without_undo for row in rows]
    )
    if names := {name for row in rows for name in players_characters_in(row.earlier)}:
        connection.execute(
            upsert(connection.dialect.name, former_names).on_conflict_do_nothing(),
            [dict(zip(former_names.c.keys(), (campaign_id, *n), strict=True)) for n in names],
        )
    connection.execute(campaigns.update().where(campaign).values(compacted_to=last))
    return len(rows)


def players_characters_in(earlier: str | None) -> Iterator[tuple[int, str, str]]:
    """The owner, key and name of each player's character among an entry's earlier rows."""
    for address, row in load_rows(earlier or "[]", with_npcs=False):
        if address.kind == Character.stored_as and row and row.shelf.startswith(USER_SHELVES):
            name = row.name if isinstance(row, SheetPatch) else decode(Character, row.body).name
            yield int(row.shelf.removeprefix(USER_SHELVES)), address.key, name
