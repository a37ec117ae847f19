"""/spend, and the GM's yes or no where the campaign asks for one."""

from collections.abc import Iterator

from bot.cogs.characters.actions import cast, characters
from bot.cogs.characters.actions.accounts import account_of
from bot.cogs.learning.actions.settings import settings_of
from bot.cogs.learning.actions.subjects import standing_typed
from bot.core.desk import DeskItem, on_desk
from bot.core.play import Play
from rules.characters import Character
from rules.errors import Refusal
from rules.learning.ladder import Standing, standing_in
from rules.learning.subjects import subject_of
from rules.points import spending
from rules.points.events import PointsSpent, SpendingDeclined, SpendingTold, notice_of
from rules.points.spending import SpendRequest
from rules.text.names import counted, fold
from storage.records import address_of

MAX_REQUESTS = 10  # for one character


def spend(play: Play, skill: str, points: int, named: str | None) -> PointsSpent | SpendRequest:
    """Spend at once or, where that takes the GM's yes, ask for it."""
    who = (
        cast.acting_character(play, named) if play.is_gm else characters.named_or_usual(play, named)
    )
    account, settings = account_of(play, who), settings_of(play)
    spending.require_unspent(who, account, points)  # before any question about the skill
    in_full, standing = standing_typed(play, who, skill)
    waiting = play.records.mentioning(SpendRequest, [who.key])
    # Or the GM's yes to an earlier request would spend the points a second time.
    replaced = [each for each in waiting if fold(each.change.skill) == standing.key]
    others = [each for each in waiting if each not in replaced]
    play.records.delete(*replaced)
    why = None if play.is_gm else spending.why_to_ask(who, standing, settings.spending)
    if not play.is_gm:
        _require_not_promised(who, others, account.unspent, points)
    if why is None:
        return _spend(play, who, standing, points, play.caller.channel_id)
    if any(each.change.gain == points for each in replaced):
        raise Refusal("The GM has already been asked that. The result will be posted here.")
    if len(others) >= MAX_REQUESTS:
        raise Refusal(f"{who.name} has {len(others)} requests with the GM. Wait for an answer.")
    request = SpendRequest(
        key=play.new_key(SpendRequest),
        character=who.key,
        name=who.name,
        channel_id=play.caller.channel_id,
        skill=in_full,
        change=spending.spend(who, account, standing, points, settings, play.now)[2],
        why=why,
    )
    play.records.save(request)
    play.log(notice_of(request).asked, only_for=play.caller.user_id)
    play.tell_gms(notice_of(request))
    return request


def _require_not_promised(
    who: Character, waiting: list[SpendRequest], unspent: int, points: int
) -> None:
    promised = sum(request.change.gain for request in waiting)
    if promised + points > unspent:
        raise Refusal(
            f"{who.name} has {counted(unspent, 'unspent point')}, and has asked the GM about "
            f"spending {promised}. Wait for the answer."
        )


def decide(play: Play, key: str, *, allow: bool) -> PointsSpent | None:
    play.require_gm()
    request = play.records.get(SpendRequest, key)
    if request is None:
        raise Refusal("That request has been answered or replaced. See /gm for what is waiting.")
    play.records.delete(request)
    who, points = cast.by_key(play, request.character), request.change.gain
    if allow:
        standing = standing_in(who, subject_of(who, request.skill))
        return _spend(play, who, standing, points, request.channel_id)
    declined = SpendingDeclined(character=who.name, skill=request.change.skill, points=points)
    play.announce(declined, channel_id=request.channel_id)
    return None


def _spend(
    play: Play, who: Character, standing: Standing, points: int, channel_id: int
) -> PointsSpent:
    who, account, change = spending.spend(
        who, account_of(play, who), standing, points, settings_of(play), play.now
    )
    play.records.save(who, account)
    told = SpendingTold(character=who.name, change=change, unspent=account.unspent)
    spent = PointsSpent(spending=told, is_npc=who.owner_id is None)
    play.announce(spent, channel_id=channel_id)
    return spent


@on_desk
def _waiting(play: Play) -> Iterator[DeskItem]:
    for request in play.records.all(SpendRequest):
        change = request.change
        status = f"asks to spend {counted(change.gain, 'point')} on {change.skill}"
        yield DeskItem(address_of(request), request.name, status, request.channel_id, True)
