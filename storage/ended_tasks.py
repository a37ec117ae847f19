"""Picking a few from the shelf on which a campaign's ended tasks pile up. Newest come first."""

import sqlalchemy as sa

from rules.tasks.task import OVER_SHELF, Task
from storage.names import storable
from storage.schema import records
from storage.unit import Unit

_AS_JSON = sa.type_coerce(
    sa.cast(records.c.body, sa.JSON().with_variant(sa.Text(), "sqlite")), sa.JSON
)
_LAST_ENTRY = sa.cast(_AS_JSON["last_entry"].as_string(), sa.BigInteger)


def newest_in(unit: Unit, channel_id: int, most: int, *, with_hidden: bool = False) -> list[Task]:
    """Only `with_hidden` does it give those that ended while hidden."""
    # Quotes in users' text are escaped in the JSON, so only the fields themselves can match.
    here = records.c.body.contains(f'"channel_id":{channel_id},', autoescape=True)
    hidden = records.c.body.contains('"never_opened":true', autoescape=True)
    return _newest(unit, here if with_hidden else here & ~hidden, most)


def called(unit: Unit, name: str, most: int) -> list[Task]:
    return _newest(unit, records.c.folded_name == storable(name), most)


def like(unit: Unit, typed: str, most: int) -> list[Task]:
    """The newest whose names start so, and the newest whose names contain it."""
    name, part = records.c.folded_name, storable(typed)
    return [
        *_newest(unit, name.startswith(part, autoescape=True), most),
        *(_newest(unit, name.contains(part, autoescape=True), most) if part else ()),
    ]


def _newest(unit: Unit, condition: sa.ColumnElement[bool], most: int) -> list[Task]:
    wanted = sa.select(records.c.key).where(
        records.c.campaign_id == unit.campaign_id,
        records.c.kind == Task.stored_as,
        records.c.shelf == OVER_SHELF,
        condition,
    )
    found = unit.query(wanted.order_by(_LAST_ENTRY.desc(), records.c.key).limit(most))
    return unit.records.many(Task, [row.key for row in found])
