"""What becomes of a server's campaigns once the bot is no longer in it."""

from collections.abc import Callable, Collection

import sqlalchemy as sa

from storage.schema import campaigns, journal

SNOWFLAKE_EPOCH = 1_420_070_400  # a Discord id holds the milliseconds since 2015


def take_stock(
    connection: sa.Connection,
    present: Collection[int],
    is_ours: Callable[[int], bool],
    now: float,
    keep_seconds: float,
) -> int:
    """Start or stop each campaign's countdown, and delete those whose time is up. Gives how many.

    `is_ours` says whether this process would know of a server, since each sees only its shards.
    """
    left, back, expired = [], [], []
    stock = sa.select(*campaigns.c["id", "guild_id", "removed_at"])
    for campaign_id, guild_id, removed_at in connection.execute(stock):
        if guild_id in present:
            back += [campaign_id] if removed_at is not None else []
        elif not is_ours(guild_id):
            continue
        elif removed_at is None:
            left.append(campaign_id)
        elif now - removed_at >= keep_seconds:
            if _played_since(connection, campaign_id, removed_at):
                left.append(campaign_id)
            else:
                expired.append(campaign_id)
    for ids, statement in (
        (left, campaigns.update().values(removed_at=now)),
        (back, campaigns.update().values(removed_at=None)),
        (expired, campaigns.delete()),
    ):
        if ids:
            chosen = statement.where(campaigns.c.id == sa.bindparam("campaign"))
            connection.execute(chosen, [{"campaign": each} for each in sorted(ids)])
    return len(expired)


def _played_since(connection: sa.Connection, campaign_id: int, moment: float) -> bool:
    """A server that installed only the commands can play, though the bot is never in it."""
    newest = connection.scalar(
        sa.select(journal.c.id)
        .where(journal.c.campaign_id == campaign_id)
        .order_by(journal.c.position.desc())
        .limit(1)
    )
    return newest is not None and (newest >> 22) / 1000 + SNOWFLAKE_EPOCH > moment
