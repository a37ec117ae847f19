"""/spend, and the GM's yes or no where the campaign asks for one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.cogs.characters.actions import cast, characters, levels
from bot.cogs.characters.actions.accounts import account_of
from bot.cogs.learning.actions.settings import settings_of
from bot.cogs.learning.actions.subjects import learnable, numbers_needed, standing_typed
from bot.core import summons
from bot.core.desk import DeskItem, on_desk
from bot.core.lookups import existing
from bot.core.play import Play
from bot.core.questions import StatsNeeded, TextNeeded, ask_whether
from rules.characters import Character, standard_attribute
from rules.errors import Refusal
from rules.learning.ladder import Bought, Change, NumberUnknown, Standing, standing_in
from rules.learning.subjects import subject_of, tidy_skill
from rules.levels.attributes import COST_OF_A_LEVEL, attribute_for_sale
from rules.points import spending
from rules.points.accounts import PointAccount
from rules.points.events import PointsSpent, SpendingDeclined, SpendingTold, notice_of
from rules.points.oversight import moved_with
from rules.points.purchases import of_unknown_attribute
from rules.points.spending import SpendRequest, WhyAsked
from rules.skills import stem
from rules.text.names import clean_name, counted, fold
from storage.records import address_of

MAX_REQUESTS = 10  # for one character
_AS_ADVANTAGE = re.compile(r"(?i)(.*\S) *\(advantage\)")  # for one with a skill's name: Flight

Outcome = tuple[Character, PointAccount, Change]


class Target(NamedTuple):
    kind: Bought
    name: str  # in full, with a skill's type if that had to be given
    standing: Standing | None = None  # in a skill


def for_sale(play: Play, named: str | None) -> list[str]:
    who = cast.character_meant(play, named) or levels.blank_sheet(play)
    own = [skill.title for skill in who.skills]
    return list(dict.fromkeys([*own, *COST_OF_A_LEVEL, *learnable(who)]))


def spend(play: Play, skill: str, points: int, named: str | None) -> PointsSpent | SpendRequest:
    """Spend at once or, where that takes the GM's yes, ask for it."""
    who = (
        cast.acting_character(play, named) if play.is_gm else characters.named_or_usual(play, named)
    )
    account = account_of(play, who)
    spending.require_unspent(who, account, points)  # before any question about the skill
    target = _target(play, who, skill)
    outcome = _outcome(play, who, target, points)
    waiting = play.records.mentioning(SpendRequest, [who.key])
    # Or the GM's yes to an earlier request would spend the points a second time.
    replaced = [each for each in waiting if fold(each.change.skill) == fold(outcome[2].skill)]
    others = [each for each in waiting if each not in replaced]
    play.records.delete(*replaced)
    why = None if play.is_gm else _why_to_ask(play, who, target)
    if not play.is_gm:
        _require_not_promised(who, others, account.unspent, points)
    if why is None:
        return _keep(play, who, outcome, play.caller.channel_id)
    if any(each.change.gain == points for each in replaced):
        raise Refusal("The GM has already been asked that. The result will be posted here.")
    if len(others) >= MAX_REQUESTS:
        raise Refusal(f"{who.name} has {len(others)} requests with the GM. Wait for an answer.")
    request = SpendRequest(
        key=play.new_key(SpendRequest),
        character=who.key,
        name=who.name,
        channel_id=play.caller.channel_id,
        skill=target.name,
        change=outcome[2],
        why=why,
    )
    play.records.save(request)
    play.log(notice_of(request).asked, only_for=play.caller.user_id)
    play.tell_gms(notice_of(request))
    return request


def _target(play: Play, who: Character, typed: str) -> Target:
    """A name that is neither an attribute nor a known skill may be an advantage, so it is asked."""
    name = tidy_skill(typed)
    if attribute := attribute_for_sale(name):
        return Target("attribute", attribute)
    if marked := _AS_ADVANTAGE.fullmatch(name):
        return Target("advantage", clean_name(marked[1], "advantage"))
    is_score = standard_attribute(name) or who.stated(name) is not None
    is_a_trait = stem(name.rstrip("0123456789+ ")) in (stem(trait.name) for trait in who.traits)
    if (is_score or is_a_trait) and not (who.skills_fitting(name) or who.skill_book.find(name)):
        return Target("advantage", clean_name(name, "advantage"))
    try:
        return Target("skill", *standing_typed(play, who, typed))
    except (TextNeeded, StatsNeeded) as question:
        is_of_type = isinstance(question, TextNeeded) or question.skill_type
        if not is_of_type or who.skills_fitting(name) or name.endswith("!"):
            raise
        advantage, skill = "An advantage, or anything else", "A new skill, technique or spell"
        if not ask_whether(play, f"What is “{name}”?", advantage, skill):
            raise
    return Target("advantage", clean_name(name, "advantage"))


def _outcome(play: Play, who: Character, target: Target, points: int) -> Outcome:
    account = account_of(play, who)
    if target.standing:
        return spending.spend(who, account, target.standing, points, settings_of(play), play.now)
    try:
        return spending.buy(who, account, target.kind, target.name, points)
    except NumberUnknown as unknown:
        raise numbers_needed(who, unknown) from None


def _why_to_ask(play: Play, who: Character, target: Target) -> WhyAsked | None:
    approval = settings_of(play).spending
    if target.standing:
        return spending.why_to_ask(who, target.standing, approval)
    return spending.why_to_ask_for(target.kind, approval)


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
    gone = "That request has been answered or replaced. See /gm for what is waiting."
    request = existing(play, SpendRequest, key, gone)
    play.records.delete(request)
    who, points = cast.by_key(play, request.character), request.change.gain
    summons.note_answer(play, [who.owner_id], request.channel_id)
    if allow:
        kind, name = request.change.kind, request.skill
        standing = standing_in(who, subject_of(who, name)) if kind == "skill" else None
        outcome = _outcome(play, who, Target(kind, name, standing), points)
        return _keep(play, who, outcome, request.channel_id)
    declined = SpendingDeclined(character=who.name, skill=request.change.skill, points=points)
    play.announce(declined, channel_id=request.channel_id)
    return None


def _keep(play: Play, before: Character, outcome: Outcome, channel_id: int) -> PointsSpent:
    who, account, change = outcome
    play.records.save(who, account)
    told = SpendingTold(
        character=who.name,
        change=change,
        unspent=account.unspent,
        moved=moved_with(before, who, change.skill),
        unmoved=tuple(of_unknown_attribute(who)) if change.kind == "attribute" else (),
    )
    spent = PointsSpent(spending=told, is_npc=who.owner_id is None)
    play.announce(spent, channel_id=channel_id)
    return spent


@on_desk
def _waiting(play: Play) -> Iterator[DeskItem]:
    for request in play.records.all(SpendRequest):
        change = request.change
        status = f"asks to spend {counted(change.gain, 'point')} on {change.skill}"
        yield DeskItem(address_of(request), request.name, status, request.channel_id, True)
