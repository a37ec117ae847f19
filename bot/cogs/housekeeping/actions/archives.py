"""A campaign as a whole: saving it to a file, bringing it back, and deleting it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from bot.cogs.campaigns.actions import campaigns as founding
from bot.core.play import Play
from bot.core.runtime.discovery import load_subjects
from readers.text_files import pieces_of
from rules.campaigns import MAX_GMS, ONLY, Campaign
from rules.errors import Refusal
from rules.model import Noted
from rules.stored.versions import decode
from rules.text.names import MAX_NAME, clean_name, fold, shortened
from storage import archive, campaigns, detached_campaigns, places, unpacking
from storage.archive import Contents, Export
from storage.records import Address


@dataclass(frozen=True)
class ImportedCampaign:
    campaign: Campaign
    covers_server: bool
    records: int
    entries: int
    lost_channels: int
    lost_gms: int


@dataclass(frozen=True)
class Shipment:
    """A checked archive, compressed in parts that are stored one by one."""

    parts: list[bytes]
    head: Contents  # the campaign's own record, whose arrival completes the import
    records: int
    entries: int


def export(play: Play, channel_names: Mapping[int, str]) -> Export:
    play.require_gm()
    return archive.export(play.unit, channel_names)


def ship(data: bytes, destination: unpacking.Destination) -> Shipment:
    """Runs in the worker, which must first meet every kind of record and event. It never holds all
    of the archive."""
    load_subjects(with_commands=False)
    parts, records, entries = [], 0, 0
    for part in unpacking.parts_of(data, destination, pieces_of):
        parts.append(detached_campaigns.sealed(part))
        records, entries = records + len(part.rows), entries + len(part.entries)
    return Shipment(parts[:-1], part, records, entries)


def channels_to_cover(play: Play, channels: Mapping[int, Sequence[str]]) -> set[int]:
    """Which of the server's channels an import would be played in. Each comes with its places.

    Its tasks must go to no others, where another group would hear of them.
    """
    bound = places.campaigns_at(play.unit.query, {p for each in channels.values() for p in each})
    ours = play.unit.campaign_id
    if not _is_blank(play):
        ours, server = play.caller.interaction_id, campaigns.server_place(play.caller.guild_id or 0)
        bound[campaigns.channel_place(play.caller.channel_id) if server in bound else server] = ours
    return {
        channel_id
        for channel_id, around in channels.items()
        if next((bound[place] for place in around if place in bound), None) == ours
    }


def receive(play: Play, shipment: Shipment, members: Collection[int]) -> ImportedCampaign:
    """Make a campaign of an archive whose parts `detached_campaigns.bring_in` has stored.

    Of its GMs, only those in `members` are kept.
    """
    contents = shipment.head
    founding.require_manager(play)
    saved = decode(Campaign, contents.rows[Address(Campaign.stored_as, ONLY)].body)
    blank = play.unit.campaign_id if _is_blank(play) else None
    others = campaigns.in_server(play.unit)
    name = _free_name(saved.name, {fold(c.name) for key, c in others.items() if key != blank})
    covers_server = campaigns.replace(play.unit) if blank else founding.make_room(play, len(others))
    archive.fill(play.unit, contents)
    caller = play.caller.user_id
    kept = [gm_id for gm_id in dict.fromkeys(saved.gm_ids) if gm_id in members or gm_id == caller]
    gm_ids = kept if caller in kept else [caller, *kept][:MAX_GMS]
    campaign = saved.but(name=name, gm_ids=tuple(gm_ids))
    play.records.save(campaign)
    play.undoable = False
    play.log(Noted(text=f"Imported the campaign {name} from a file."))
    return ImportedCampaign(
        campaign,
        covers_server,
        records=shipment.records,
        entries=shipment.entries,
        lost_channels=contents.lost_channels,
        lost_gms=len(set(saved.gm_ids) - set(gm_ids)),
    )


def to_delete(play: Play) -> tuple[Campaign, bool]:
    """The campaign that the caller may delete, and whether they may export it first."""
    if not play.is_gm and not play.caller.manages_server:
        raise Refusal("Only a GM, or someone with Manage Server, can delete a campaign. Ask one.")
    return play.campaign, play.is_gm


def delete(play: Play) -> tuple[Campaign, int]:
    """Most of its rows are left for `detached_campaigns.clear`, which needs its id."""
    campaign, _ = to_delete(play)
    campaigns.detach(play.unit)
    return campaign, play.unit.campaign_id


def _is_blank(play: Play) -> bool:
    """Someone who has only just run /campaign start means the file to take its place."""
    return play.setting(Campaign) is not None and play.is_gm and campaigns.is_blank(play.unit)


def _free_name(wanted: str, taken: Collection[str]) -> str:
    name = clean_name(wanted)
    numbered = (f"{shortened(name, MAX_NAME - 3)} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if fold(each) not in taken)
