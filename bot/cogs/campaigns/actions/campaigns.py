"""Starting a campaign, and the GM's say over where and how it is played."""

from collections.abc import Sequence
from typing import Any

from bot.core.play import Play
from rules.campaigns import MAX_GMS, Campaign, GmChanged
from rules.dates.almanac import Almanac
from rules.errors import Refusal
from rules.model import Noted
from rules.text.names import choose, clean_name, fold
from storage import campaigns, outbox, places
from storage.unit import Caller

MAX_CAMPAIGNS = 25


def start(play: Play, name: str, gm_id: int) -> tuple[Campaign, bool]:
    """Start the server's campaign (True) or, if it has one, another for this channel."""
    require_manager(play)
    others = campaigns.in_server(play.unit)
    name = clean_name(name)
    if fold(name) in {fold(other.name) for other in others.values()}:
        raise Refusal(
            f"This server already has a campaign called {name}. See it with /campaign settings, "
            "or give /campaign start another name to start a second one in this channel."
        )
    is_first = make_room(play, len(others))
    campaign = Campaign(name=name, gm_ids=(gm_id,))
    play.records.save(campaign)
    play.undoable = False
    play.log(Noted(text=f"Started the campaign {name}."))
    return campaign, is_first


def make_room(play: Play, existing: int) -> bool:
    """Turn to a new, empty campaign: the server's (True) or, if it has one, this channel's."""
    if existing >= MAX_CAMPAIGNS:
        raise Refusal(f"A server can have {MAX_CAMPAIGNS} campaigns. Use /campaign delete first.")
    server = campaigns.server_place(require_manager(play))
    here = campaigns.channel_place(play.caller.channel_id)
    is_first = campaigns.bound_to(play.unit, server) is None
    if not is_first and campaigns.bound_to(play.unit, here):
        raise Refusal("This channel has its own campaign already. Free it with /campaign unbind.")
    campaigns.create(play.unit)
    campaigns.bind(play.unit, server if is_first else here)
    return is_first


def bind(play: Play, typed: str, channel_id: int) -> Campaign:
    require_manager(play)
    campaign_id = choose(typed, in_server(play), "campaign", "Make one with /campaign start.")
    campaigns.turn_to(play.unit, campaign_id)
    campaigns.bind(play.unit, campaigns.channel_place(channel_id))
    play.undoable = False  # a binding is no record; /campaign unbind reverses it
    play.log(Noted(text="Bound a channel or category to this campaign."))
    return play.campaign


def unbind(play: Play, channel_id: int) -> None:
    require_manager(play)
    place = campaigns.channel_place(channel_id)
    campaign_id = campaigns.bound_to(play.unit, place)
    if campaign_id is None:
        raise Refusal("That has no campaign of its own. Give it one with /campaign bind.")
    campaigns.turn_to(play.unit, campaign_id)
    campaigns.unbind(play.unit, place)
    play.undoable = False
    play.log(Noted(text="Freed a channel or category from this campaign."))


def require_played_at(play: Play, there: Sequence[str]) -> None:
    """`there` is a channel and all that contains it, innermost first."""
    if places.played_at(play.unit.query, there) != play.unit.campaign_id:
        raise Refusal(
            f"{play.campaign.name} is not played in that channel. "
            "Pick another, or first add it with /campaign bind."
        )


def in_server(play: Play) -> dict[str, int]:
    require_manager(play)
    return {campaign.name: key for key, campaign in campaigns.in_server(play.unit).items()}


def set_gm(play: Play, user_id: int, *, remove: bool) -> Campaign:
    """A server manager may do this too, so that a campaign outlives a GM who has left."""
    campaign = play.campaign
    if not play.caller.manages_server:
        play.require_gm()
    if remove != (user_id in campaign.gm_ids):
        raise Refusal(f"They are {'not' if remove else 'already'} a GM. See /campaign settings.")
    others = tuple(gm_id for gm_id in campaign.gm_ids if gm_id != user_id)
    gm_ids = others if remove else (*others, user_id)
    if not 1 <= len(gm_ids) <= MAX_GMS:
        advice = "Add another first" if remove else "Remove one first"
        raise Refusal(f"A campaign has from 1 to {MAX_GMS} GMs. {advice}.")
    if remove:
        outbox.discard(play.unit, [user_id])
    changed = GmChanged(
        campaign=campaign.name, user_id=user_id, by=play.caller.user_id, removed=remove
    )
    if not play.is_gm:  # this gives away every secret, so it must not be possible to hide it
        for gm_id in campaign.gm_ids:
            play.tell(gm_id, changed)
        play.undoable = False
    play.records.save(campaign.but(gm_ids=gm_ids))
    play.announce(changed)
    return play.campaign


def change_settings(play: Play, **options: Any) -> tuple[Campaign, int, Almanac]:
    """Change the settings that are given, and give the campaign with its clock."""
    play.require_gm()
    changes = {name: value for name, value in options.items() if value is not None}
    if "name" in changes:
        changes["name"] = name = clean_name(changes["name"])
        others = campaigns.in_server(play.unit)
        del others[play.unit.campaign_id]
        if fold(name) in {fold(other.name) for other in others.values()}:
            raise Refusal(f"This server already has a campaign called {name}. Pick another name.")
    if changes:
        play.records.save(play.campaign.but(**changes))
        play.log(Noted(text="Changed the campaign's settings."))
    return play.campaign, play.now, play.almanac


def require_manager(play: Play) -> int:
    return server_managed_by(play.caller)


def server_managed_by(caller: Caller) -> int:
    if caller.guild_id is None or not caller.manages_server:
        raise Refusal("That needs the Manage Server permission. Ask someone who has it.")
    return caller.guild_id
