"""Whether all that a long action read is still so. Every server's rolls wait for this check.

Records change only with a journal entry, which lists them. So the records that the action loaded
are read again only where a later entry has touched them.
"""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from storage.records import BODIES_OF, ONLY_IF, ROWS_AT_ONCE, Query
from storage.schema import journal, records
from storage.unit import Unit

Read = tuple[sa.Executable, Sequence[Any]]  # a query, and what it found
# Pass this to `execution_options` for a read on which the action's result does not rest.
ONLY_A_SEARCH = {"is_only_a_search": True}
MOST_READ_AGAIN = 1_000  # rows


class Bookmark(NamedTuple):
    """The end of a campaign's journal when an action began."""

    campaign_id: int
    position: int = 0
    entry_id: int | None = None


def bookmark(unit: Unit) -> Bookmark:
    newest = (
        sa.select(journal.c.position, journal.c.id)
        .where(journal.c.campaign_id == unit.campaign_id)
        .order_by(journal.c.position.desc())
        .limit(1)
    )
    return Bookmark(unit.campaign_id, *next(iter(unit.query(newest)), ()))


def must_hold(statement: sa.Executable) -> bool:
    return not ONLY_A_SEARCH.keys() & statement.get_execution_options().keys()


def are_unchanged(query: Query, reads: Sequence[Read], since: Bookmark) -> bool:
    touched = _keys_touched(query, since)
    if touched is None and since.entry_id and sum(len(rows) for _, rows in reads) > MOST_READ_AGAIN:
        return False  # starting again holds up one campaign, and reading all that would hold up all
    for statement, rows in reads:
        options = statement.get_execution_options()
        loads_ours = options.get(BODIES_OF) == since.campaign_id
        if loads_ours and touched is not None and isinstance(statement, sa.Select):
            if not touched:
                continue
            statement = statement.where(records.c.key.in_(touched))
            rows = [row for row in rows if row.key in touched]
        now, then = Counter(query(statement)), Counter(rows)
        if any(filter(options.get(ONLY_IF), (now - then) + (then - now))):
            return False
    return True


def _keys_touched(query: Query, since: Bookmark) -> set[str] | None:
    """None if it might be any: an undo or an erasure does not list what it changed."""
    entries = query(
        sa.select(journal.c.id, journal.c.touched)
        .where(journal.c.campaign_id == since.campaign_id, journal.c.position >= since.position)
        .order_by(journal.c.position)
    )
    if not entries or entries[0].id != since.entry_id or not all(e.touched for e in entries[1:]):
        return None
    keys = {each.partition("/")[2] for entry in entries[1:] for each in json.loads(entry.touched)}
    return keys if len(keys) <= ROWS_AT_ONCE else None
