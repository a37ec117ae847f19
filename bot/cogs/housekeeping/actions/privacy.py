"""Someone having their own data deleted."""

from bot.cogs.stores.actions.on_delete import drop_purses, goods_of
from bot.cogs.tasks.actions.goods import leave_purses
from bot.core.play import Play
from rules.campaigns import Campaign
from rules.model import Noted
from rules.stores.amounts import amounts_text
from storage.erasure import person
from storage.erasure.history import NOBODY
from storage.erasure.survey import Survey


def campaigns_knowing(play: Play, *, everywhere: bool) -> list[int]:
    return person.campaigns_knowing(play.unit, None if everywhere else play.caller.guild_id)


def run_alone(play: Play) -> Campaign | None:
    """The campaign, if the caller is its only GM. They cannot be taken out of such a one."""
    campaign = play.setting(Campaign)
    return campaign if campaign and campaign.gm_ids == (play.caller.user_id,) else None


def forget(play: Play, survey: Survey) -> Campaign | None:
    """Take the caller out of one campaign as it is now. Gives it instead, if they run it alone."""
    campaign = play.setting(Campaign)
    if campaign is None or run_alone(play):
        return campaign
    # No store is given these: this action has no undo, so undoing a gift would double them.
    goods = goods_of(play, survey.traces.keys)
    for tell_gms_what_stops in (drop_purses, leave_purses):
        tell_gms_what_stops(play, survey.traces.keys)
    person.erase_present(play.unit, survey)
    play.unit.caller = play.caller._replace(user_id=NOBODY)  # or the log would keep their id
    play.undoable = False
    went = f" Their purse went with it, and held {amounts_text(goods)}." if goods else ""
    notice = Noted(text=f"Someone had their data deleted from {campaign.name}.{went}")
    play.log(notice)
    play.tell_gms(notice)
    return None
