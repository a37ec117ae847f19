"""Where a campaign is played, and whether that is still where its old controls are."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

import sqlalchemy as sa

from storage.records import Query
from storage.schema import bindings, campaigns
from storage.sqlite import without_begin
from storage.unit import Unit

_CHANNEL = "channel:"  # the start of a channel's place, and of its shelf


class CampaignPlaces(Enum):
    IN_PLAY = auto()
    DISPLACED = auto()  # another campaign is played here now
    UNBOUND = auto()  # it is played nowhere
    DELETED = auto()


class ControlPlace(NamedTuple):
    """A control's campaign, and the places of its channel, innermost first. A DM has none."""

    campaign_id: int
    places: Sequence[str]


_HERE_OR_THEIR_OWN = bindings.select().where(
    bindings.c.place.in_(sa.bindparam("places", expanding=True))
    | bindings.c.campaign_id.in_(sa.bindparam("campaigns", expanding=True))
)


def whereabouts(
    controls: Sequence[ControlPlace], connection: sa.Connection
) -> list[CampaignPlaces]:
    """How each control's campaign stands at its channel."""
    asked = {
        "places": [place for control in controls for place in control.places],
        "campaigns": [control.campaign_id for control in controls],
    }
    found = without_begin(connection).execute(_HERE_OR_THEIR_OWN, asked).all()
    bound = {row.place: row.campaign_id for row in found}
    return [_standing(connection, bound, *control) for control in controls]


def _standing(
    connection: sa.Connection, bound: dict[str, int], campaign_id: int, places: Sequence[str]
) -> CampaignPlaces:
    here = innermost(bound, places)
    if campaign_id not in bound.values():
        if not connection.scalar(sa.select(campaigns.c.id).where(campaigns.c.id == campaign_id)):
            return CampaignPlaces.DELETED
        return CampaignPlaces.DISPLACED if here else CampaignPlaces.UNBOUND
    return CampaignPlaces.IN_PLAY if here in (None, campaign_id) else CampaignPlaces.DISPLACED


def played_at(query: Query, places: Sequence[str]) -> int | None:
    return innermost(campaigns_at(query, places), places)


def innermost(bound: dict[str, int], places: Sequence[str]) -> int | None:
    """The campaign of the first of these places that has one."""
    return next((bound[place] for place in places if place in bound), None)


def campaigns_at(query: Query, places: Collection[str]) -> dict[str, int]:
    """The campaign of each of these places that has its own."""
    found = query(bindings.select().where(bindings.c.place.in_(places)))
    return {row.place: row.campaign_id for row in found}


def channels_reached(unit: Unit) -> set[int]:
    """The channels that a finished action posts in, or whose own records it changes."""
    shelves = [row.shelf for row in unit.records.changes.values() if row]
    ids = [shelf.removeprefix(_CHANNEL) for shelf in shelves if shelf.startswith(_CHANNEL)]
    posted = {letter["channel_id"] for letter in unit.mail if letter["channel_id"]}
    return posted | {int(each) for each in ids if each.isdecimal()}
