"""Campaigns that belong to no server: one that is being imported, or one that has been deleted.

Nobody can reach them, so they are filled and emptied in small commits, with others' rolls between.
"""

import pickle
import time
import zlib
from collections.abc import Iterable
from functools import partial

import sqlalchemy as sa

from rules.errors import Refusal
from storage.archive import Contents, fill
from storage.campaigns import NO_SERVER
from storage.schema import campaigns, journal, records
from storage.store import Store
from storage.unit import Caller

ABANDONED_AFTER = 3600  # seconds; until then, another process may still be filling it
_DELETED_AT_ONCE = 200


def sealed(part: Contents) -> bytes:
    """A part of an archive, as it waits in memory."""
    return zlib.compress(pickle.dumps(part), 1)


async def bring_in(store: Store, campaign_id: int, parts: Iterable[bytes]) -> None:
    """Store an archive's parts. `campaigns.create` then gives the campaign to a server."""

    def begin(connection: sa.Connection) -> None:
        if connection.scalar(sa.select(campaigns.c.id).where(campaigns.c.id == campaign_id)):
            raise Refusal("That file has already been taken in. See /log.")
        row = {"id": campaign_id, "guild_id": NO_SERVER, "removed_at": time.time()}
        connection.execute(campaigns.insert().values(row))

    await store.chore(begin)
    nobody = Caller(campaign_id, 0, campaign_id=campaign_id)
    for part in parts:
        contents = pickle.loads(zlib.decompress(part))  # noqa: S301 - sealed by our own worker
        await store.write(nobody, partial(fill, contents=contents))


async def clear(store: Store, campaign_id: int) -> None:
    """Delete a campaign, unless it belongs to a server."""
    while await store.chore(partial(_delete_some, campaign_id=campaign_id)):
        pass


async def clear_abandoned(store: Store, now: float) -> None:
    """Those that a stopped bot left behind."""
    left = sa.select(campaigns.c.id).where(
        campaigns.c.guild_id == NO_SERVER, campaigns.c.removed_at < now - ABANDONED_AFTER
    )
    for campaign_id in await store.inspect(lambda connection: connection.scalars(left).all()):
        await clear(store, campaign_id)


def _delete_some(connection: sa.Connection, campaign_id: int) -> bool:
    is_detached = (campaigns.c.id == campaign_id) & (campaigns.c.guild_id == NO_SERVER)
    if not connection.scalar(sa.select(campaigns.c.id).where(is_detached)):
        return False
    for table in (records, journal):
        key = table.primary_key.columns
        some = sa.select(*key).where(table.c.campaign_id == campaign_id).limit(_DELETED_AT_ONCE)
        chosen = sa.tuple_(*key).in_(some.correlate(None))
        if connection.execute(table.delete().where(chosen)).rowcount:
            return True
    connection.execute(campaigns.delete().where(is_detached))
    return False
