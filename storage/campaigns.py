"""Which campaigns a server has, and which places belong to each."""

import sqlalchemy as sa

from rules.campaigns import Campaign
from rules.versions import decode
from storage.records import Loaded, Records
from storage.schema import bindings, campaigns, journal, records
from storage.unit import Unit


def server_place(guild_id: int) -> str:
    return f"server:{guild_id}"


def channel_place(channel_id: int) -> str:
    """The place of a channel, thread or category."""
    return f"channel:{channel_id}"


def create(unit: Unit) -> None:
    """Make a campaign in the caller's server, and turn the unit over to it."""
    campaign_id = unit.caller.interaction_id
    unit.statements.append(campaigns.insert().values(id=campaign_id, guild_id=unit.caller.guild_id))
    turn_to(unit, campaign_id)


def delete(unit: Unit) -> None:
    """Its records, journal, mail and bindings go with it."""
    unit.statements.append(campaigns.delete().where(campaigns.c.id == unit.campaign_id))


def replace(unit: Unit) -> bool:
    """Put a new campaign in all of this one's places. True if one of them is the whole server."""
    ours = sa.select(bindings.c.place).where(bindings.c.campaign_id == unit.campaign_id)
    places = [row.place for row in unit.query(ours)]
    delete(unit)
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
    unit.records = Records(campaign_id, Loaded(), unit.query)


def bind(unit: Unit, place: str) -> None:
    unbind(unit, place)
    unit.statements.append(bindings.insert().values(place=place, campaign_id=unit.campaign_id))


def unbind(unit: Unit, place: str) -> None:
    unit.statements.append(bindings.delete().where(bindings.c.place == place))


def bound_to(unit: Unit, place: str) -> int | None:
    found = unit.query(sa.select(bindings.c.campaign_id).where(bindings.c.place == place))
    return next((row.campaign_id for row in found), None)


def in_server(unit: Unit) -> dict[int, Campaign]:
    found = unit.query(
        sa.select(records.c.campaign_id, records.c.body)
        .join(campaigns)
        .where(campaigns.c.guild_id == unit.caller.guild_id, records.c.kind == Campaign.stored_as)
        .order_by(campaigns.c.id)
    )
    return {row.campaign_id: decode(Campaign, row.body) for row in found}
