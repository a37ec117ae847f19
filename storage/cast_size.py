"""The limit on a whole cast's stats, since thousands of the largest sheets fit in no memory."""

import sqlalchemy as sa

from rules.characters import Character
from rules.errors import Refusal
from storage.records import Row
from storage.rereading import ONLY_A_SEARCH
from storage.schema import records
from storage.unit import Unit

MAX_CAST_STATS = 200_000  # 5,000 NPCs of 40 each, which an archive can still hold


def require_room(unit: Unit) -> None:
    """Refuse an action that adds stats past the limit. A cast that is past it can still play."""
    changes, stored = unit.records.changes, unit.records.loaded.rows
    cast = {at: row for at, row in changes.items() if at.kind == Character.stored_as}
    if not any(row and _is_longer(row.body, stored.get(at)) for at, row in cast.items()):
        return
    saved = sum(unit.records.listings[at].stats or 0 for at, row in cast.items() if row)
    counts = (
        sa.select(records.c.key, records.c.stats)
        .where(records.c.campaign_id == unit.campaign_id, records.c.stats.is_not(None))
        .execution_options(**ONLY_A_SEARCH)
    )
    total = unit.query(counts.with_only_columns(sa.func.sum(records.c.stats)))[0][0] or 0
    if total + saved <= MAX_CAST_STATS:
        return
    keys = {at.key for at in cast}
    added = saved - sum(stats for key, stats in unit.query(counts) if key in keys)
    if added > 0 and total + added > MAX_CAST_STATS:
        raise Refusal(
            f"A campaign's characters can have {MAX_CAST_STATS:,} attributes, skills and traits "
            f"in all, and this would make {total + added:,}. Nothing has changed. Delete some "
            "NPCs first."
        )


def _is_longer(body: str, was: Row | None) -> bool:
    return was is None or len(body) > len(was.body)
