"""Someone having their own data deleted."""

from bot.core.play import Play
from rules.campaigns import Campaign
from rules.model import Noted
from storage import erasure

NOBODY = 0


def campaigns_knowing(play: Play, *, everywhere: bool) -> list[int]:
    return erasure.campaigns_knowing(play.unit, None if everywhere else play.caller.guild_id)


def forget(play: Play) -> Campaign | None:
    """Take the caller out of one campaign. Gives the campaign instead, if it has no other GM."""
    campaign = play.setting(Campaign)
    if campaign is None or campaign.gm_ids == (play.caller.user_id,):
        return campaign
    erasure.erase(play.unit)
    play.unit.caller = play.caller._replace(user_id=NOBODY)  # or the log would keep their id
    play.undoable = False
    notice = Noted(
        text=f"Someone had their data deleted from {campaign.name}. "
        "Nothing up to their last action can be undone."
    )
    play.log(notice)
    play.tell_gms(notice)
    return None
