"""Which campaigns a server has, and which places belong to each."""

import time
from functools import cache
from typing import Any

import sqlalchemy as sa

from rules.campaigns import CAMPAIGN_SHELF, Campaign
from rules.stored.versions import decode
from storage.records import Loaded, Records
from storage.schema import bindings, campaigns, drafts, journal, outbox, records
from storage.unit import Unit

NO_SERVER = 0  # see detached_campaigns.py


def server_place(guild_id: int) -> str:
    return f"server:{guild_id}"


def channel_place(channel_id: int) -> str:
    """The place of a channel, thread or category."""
    return f"channel:{channel_id}"


def create(unit: Unit) -> None:
    """Make a campaign in the caller's server, and turn the unit over to it."""
    campaign_id, home = unit.caller.interaction_id, {"guild_id": unit.caller.guild_id}
    imported = (campaigns.c.id == campaign_id) & (campaigns.c.guild_id == NO_SERVER)
    unit.statements.append(
        campaigns.update().where(imported).values(**home, removed_at=None)
        if unit.query(sa.select(campaigns.c.id).where(imported))
        else campaigns.insert().values(**home, id=campaign_id)
    )
    turn_to(unit, campaign_id)


def detach(unit: Unit) -> None:
    """Put it out of everyone's reach, for `detached_campaigns.clear` to delete."""
    ours = unit.campaign_id
    unit.statements += [
        *(
            table.delete().where(table.c.campaign_id == ours)
            for table in (bindings, outbox, drafts)
        ),
        records.delete().where(records.c.campaign_id == ours, records.c.shelf == CAMPAIGN_SHELF),
        campaigns.update()
        .where(campaigns.c.id == ours)
        .values(guild_id=NO_SERVER, removed_at=time.time()),
    ]


def replace(unit: Unit) -> bool:
    """Put a new campaign in all of this one's places. True if one of them is the whole server."""
    ours = sa.select(bindings.c.place).where(bindings.c.campaign_id == unit.campaign_id)
    places = [row.place for row in unit.query(ours)]
    unit.statements.append(campaigns.delete().where(campaigns.c.id == unit.campaign_id))
    create(unit)
    for place in places:
        bind(unit, place)
    return server_place(unit.caller.guild_id or 0) in places


def is_blank(unit: Unit) -> bool:
    """Whether nothing has happened in the campaign since it was started."""
    return all(
        len(unit.query(table.select().where(table.c.campaign_id == unit.campaign_id).limit(2))) < 2
        for table in (records, journal)
    )


def turn_to(unit: Unit, campaign_id: int) -> None:
    unit.records = Records(campaign_id, Loaded(), unit.query, unit.effort)


def bind(unit: Unit, place: str) -> None:
    unbind(unit, place)
    unit.statements.append(bindings.insert().values(place=place, campaign_id=unit.campaign_id))


def unbind(unit: Unit, place: str) -> None:
    unit.statements.append(bindings.delete().where(bindings.c.place == place))


def bound_to(unit: Unit, place: str) -> int | None:
    found = unit.query(sa.select(bindings.c.campaign_id).where(bindings.c.place == place))
    return next((row.campaign_id for row in found), None)


def server_of(unit: Unit) -> int:
    """The campaign's own, which a caller in a DM does not bring."""
    found = unit.query(sa.select(campaigns.c.guild_id).where(campaigns.c.id == unit.campaign_id))
    return int(found[0].guild_id)


def in_server(unit: Unit) -> dict[int, Campaign]:
    found = unit.query(
        sa.select(records.c.campaign_id, records.c.body)
        .join(campaigns)
        .where(campaigns.c.guild_id == unit.caller.guild_id, records.c.kind == Campaign.stored_as)
        .order_by(campaigns.c.id)
    )
    return {row.campaign_id: decode(Campaign, row.body) for row in found}


def runs_another(unit: Unit) -> bool:
    """Whether the caller is a GM of a second campaign: in this server, or one that DMs them."""
    user_id = unit.caller.user_id
    found = unit.query(_other_campaigns().params(user=user_id, ours=unit.campaign_id))
    return any(user_id in decode(Campaign, row.body).gm_ids for row in found)


@cache  # it is asked for every card, and costs more to build than to run
def _other_campaigns() -> sa.Select[Any]:
    user_id, ours = (sa.bindparam(name, type_=sa.BigInteger) for name in ("user", "ours"))
    server = sa.select(campaigns.c.guild_id).where(campaigns.c.id == ours).scalar_subquery()
    # Two ranges and not an inequality, so that the index skips this campaign's own cards.
    elsewhere = (outbox.c.campaign_id < ours, outbox.c.campaign_id > ours)
    candidates = sa.union(
        sa.select(campaigns.c.id).where(campaigns.c.guild_id == server, campaigns.c.id != ours),
        *(sa.select(outbox.c.campaign_id).where(outbox.c.user_id == user_id, e) for e in elsewhere),
    )
    return sa.select(records.c.body).where(
        records.c.campaign_id.in_(candidates), records.c.kind == Campaign.stored_as
    )
