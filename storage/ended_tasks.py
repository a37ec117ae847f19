"""Picking one channel's few from the shelf on which a campaign's ended tasks pile up."""

import sqlalchemy as sa

from rules.tasks.task import OVER_SHELF, Task
from storage.schema import records
from storage.unit import Unit


def newest_in(unit: Unit, channel_id: int, most: int) -> list[Task]:
    """Newest first, and without those that ended while hidden."""
    # Quotes in users' text are escaped in the JSON, so only the fields themselves can match.
    wanted = sa.select(records.c.key).where(
        records.c.campaign_id == unit.campaign_id,
        records.c.shelf == OVER_SHELF,
        records.c.body.contains(f'"channel_id":{channel_id},', autoescape=True),
        ~records.c.body.contains('"never_opened":true', autoescape=True),
    )
    found = unit.query(wanted.order_by(records.c.key.desc()).limit(most))
    tasks = unit.records.many(Task, [row.key for row in found])
    return sorted(tasks, key=lambda task: -task.last_entry)
