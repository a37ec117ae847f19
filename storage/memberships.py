"""Where a person plays. A command in the bot's DM has no server to say so."""

from typing import NamedTuple

import sqlalchemy as sa

from rules.campaigns import CAMPAIGN_SHELF, Campaign
from rules.characters import user_shelf
from rules.stored.versions import decode
from storage.schema import bindings, campaigns, journal, outbox, records

MOST_CAMPAIGNS = 25  # as a menu holds
ENTRIES_SEARCHED = 5000


class PlayedCampaign(NamedTuple):
    campaign_id: int
    guild_id: int
    campaign: Campaign


def of(connection: sa.Connection, user_id: int) -> list[PlayedCampaign]:
    """The campaigns in play that they run, or have a character or mail in. Newest first."""
    # Not a join, for which SQLite would read every record of every campaign.
    body = (
        sa.select(records.c.body)
        .where(records.c.campaign_id == campaigns.c.id, records.c.shelf == CAMPAIGN_SHELF)
        .where(records.c.kind == Campaign.stored_as)
        .scalar_subquery()
    )

    def has(table: sa.FromClause, *conditions: sa.ColumnElement[bool]) -> sa.Exists:
        return sa.exists().where(table.c.campaign_id == campaigns.c.id, *conditions)

    found = connection.execute(
        sa.select(campaigns.c.id, campaigns.c.guild_id, body.label("body"))
        .where(
            campaigns.c.removed_at.is_(None),
            body.contains(str(user_id))
            | has(records, records.c.shelf == user_shelf(user_id))
            | has(outbox, outbox.c.user_id == user_id),
            has(bindings),
        )
        .order_by(campaigns.c.id.desc())
        .limit(MOST_CAMPAIGNS)
    )
    return [PlayedCampaign(row.id, row.guild_id, decode(Campaign, row.body)) for row in found]


def server_of(connection: sa.Connection, campaign_id: int) -> int | None:
    theirs = sa.select(campaigns.c.guild_id).where(campaigns.c.id == campaign_id)
    guild_id: int | None = connection.scalar(theirs)
    return guild_id


def channels_used(connection: sa.Connection, campaign_id: int, user_id: int) -> list[int]:
    """Those in which they have lately acted, the latest first."""
    recent = (
        sa.select(journal.c.position, journal.c.user_id, journal.c.channel_id)
        .where(journal.c.campaign_id == campaign_id)
        .order_by(journal.c.position.desc())
        .limit(ENTRIES_SEARCHED)
        .subquery()
    )
    theirs = sa.select(recent.c.channel_id).where(recent.c.user_id == user_id)
    latest_first = sa.func.max(recent.c.position).desc()
    return list(connection.scalars(theirs.group_by(recent.c.channel_id).order_by(latest_first)))
