"""Real time in the database: the alarms that have gone off, and who has just been playing.

An action's time is read from its id, so that it is Discord's and the same on every try.
"""

from typing import NamedTuple

import sqlalchemy as sa

from storage.campaigns import NO_SERVER
from storage.schema import campaigns, journal, records
from storage.unit import Unit

_DISCORD_EPOCH = 1_420_070_400
_ENTRIES_LOOKED_AT = 200
_SERVERS_TURN = sa.func.row_number().over(
    partition_by=campaigns.c.guild_id, order_by=(records.c.alarm_at, records.c.key)
)
_RINGING = (
    sa.select(campaigns.c.guild_id, *records.c["campaign_id", "key", "shelf"])
    .join_from(records, campaigns)
    .where(records.c.alarm_at <= sa.bindparam("now"))
    .where(campaigns.c.guild_id != NO_SERVER, campaigns.c.removed_at.is_(None))
    .order_by(_SERVERS_TURN, records.c.alarm_at)
)


class Alarm(NamedTuple):
    guild_id: int
    campaign_id: int
    key: str  # of a wait
    channel_id: int


def time_of(discord_id: int) -> int:
    return (discord_id >> 22) // 1000 + _DISCORD_EPOCH


def ringing(connection: sa.Connection, now: float) -> list[Alarm]:
    """Servers take turns. Those still to come are further along the index, and are never read."""
    return [
        Alarm(row.guild_id, row.campaign_id, row.key, int(row.shelf.rpartition(":")[2]))
        for row in connection.execute(_RINGING, {"now": int(now)})
    ]


def active_in(unit: Unit, channel_id: int, since: int) -> dict[int, bool]:
    """Who has lately acted in a channel, and whether that was only in private."""
    newest = (
        sa.select(*journal.c["id", "user_id", "channel_id", "audience"])
        .where(journal.c.campaign_id == unit.campaign_id)
        .order_by(journal.c.position.desc())
        .limit(_ENTRIES_LOOKED_AT)
        .subquery()
        .c
    )
    found = sa.select(newest.user_id, (newest.audience == newest.user_id).label("private")).where(
        newest.id >= (since - _DISCORD_EPOCH) * 1000 << 22,
        newest.channel_id == channel_id,
    )
    # In this order, an act that was not private has the last word.
    return dict(unit.query(found.distinct().order_by(sa.desc("private"), newest.user_id)))
