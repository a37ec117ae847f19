"""Saving thousands of records without one long commit, for which every server would wait.

The action commits its changed rows as a few compressed *parcels*, with its journal entry and mail,
so it is still all or nothing. The parcels are then put in place, one commit each. Until the last
is, the campaign's actions and mail wait. Whoever finds parcels left by a kill goes on with them.
"""

import json
import zlib
from collections.abc import Iterator

import sqlalchemy as sa

from storage.batch import lock_campaigns, write_records
from storage.effort import ROW, Workload
from storage.records import Records
from storage.schema import parcels

PARCEL_SIZE, PARCEL_ROWS = 400_000, 200  # the first in characters
_ANY_LEFT = sa.select(sa.exists().where(parcels.c.campaign_id == sa.bindparam("campaign")))


def of(records: Records, effort: Workload) -> list[bytes]:
    """There are none for changes that are few enough to be committed as they are."""
    size = sum(len(row.body) for row in records.changes.values() if row)
    if size <= PARCEL_SIZE and len(records.changes) <= PARCEL_ROWS:
        return []
    return [zlib.compress("\n".join(lines).encode(), 1) for lines in _divided(records, effort)]


def are_left(connection: sa.Connection, campaign_id: int) -> bool:
    return bool(connection.scalar(_ANY_LEFT, {"campaign": campaign_id}))


def campaigns_with_any(connection: sa.Connection) -> list[int]:
    return list(connection.scalars(sa.select(parcels.c.campaign_id).distinct()))


def put_one_in_place(connection: sa.Connection, campaign_id: int) -> bool:
    """False if there was none left."""
    lock_campaigns(connection, [campaign_id])
    ours = parcels.c.campaign_id == campaign_id
    parcel = connection.execute(parcels.select().where(ours).limit(1)).first()
    if parcel is None:
        return False
    write_records(connection, map(json.loads, zlib.decompress(parcel.rows).splitlines()))
    connection.execute(parcels.delete().where(ours, parcels.c.number == parcel.number))
    return True


def _divided(records: Records, effort: Workload) -> Iterator[list[str]]:
    lines, size = [], 0
    for address in sorted(records.changes):
        effort.add(ROW)
        lines.append(json.dumps(records.columns_of(address)))
        size += len(lines[-1])
        if size >= PARCEL_SIZE or len(lines) == PARCEL_ROWS:
            yield lines
            lines, size = [], 0
    if lines:
        yield lines
