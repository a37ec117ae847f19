"""A campaign: who runs it, how they like it run, and what time it is there."""

from rules.marks import RecordKey, UserId, Writing
from rules.model import Record, Told

CAMPAIGN_SHELF = "campaign"
ONLY = "only"  # the key of a record of which a campaign has just one
MAX_GMS = 10


class Campaign(Record, stored_as="campaign"):
    key: RecordKey = ONLY
    name: Writing
    gm_ids: tuple[UserId, ...]
    players_enter_dice: bool = False
    preset_variation: int = 20  # percent, since players can read the table of presets

    @property
    def shelf(self) -> str:
        return CAMPAIGN_SHELF


class Clock(Record, stored_as="clock"):
    key: RecordKey = ONLY
    seconds: int = 0  # game time since the campaign began

    @property
    def shelf(self) -> str:
        return CAMPAIGN_SHELF


class GmChanged(Told, stored_as="campaign.gm_changed"):
    campaign: str
    user_id: UserId
    by: UserId
    removed: bool
