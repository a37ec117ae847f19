"""Players giving from their purses, and asking for something from the common store."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from bot.cogs.characters.actions import cast
from bot.cogs.stores.actions import keeping
from bot.cogs.stores.actions.stores import reason_in
from bot.core import summons
from bot.core.desk import DeskItem, on_desk
from bot.core.inbox import waits_while
from bot.core.play import Play
from bot.core.questions import ask, ask_if_several
from rules.characters import Character
from rules.errors import Refusal
from rules.stores.amounts import (
    Amount,
    Amounts,
    amounts_text,
    lookalikes,
    read_change,
    read_recipe,
    summed,
    times,
)
from rules.stores.events import GoodsAsked, GoodsAwaited, GoodsMoved, notice_of
from rules.stores.records import COMMON, Cause, GoodsRequest
from rules.text.names import fold
from storage.records import address_of

MAX_REQUESTS = 10  # for one character
_GIVE, _ASK = "Give it from my purse", "Ask for it from the common store"


class GiftChoices(NamedTuple):
    giver: Character
    holds: Amounts
    others: list[Character]


def own_character(play: Play, key: str = "") -> Character:
    if key:
        return cast.by_key(play, key)
    own = {each.name: each for each in cast.own_characters(play)}
    if not own:
        raise Refusal("A purse is a character's, and you have none yet. See /character set.")
    return own[ask_if_several(play, "For which character?", sorted(own))]


def choices(play: Play, key: str) -> GiftChoices:
    giver = own_character(play, key)
    holds = summed(keeping.store_of(play, giver.key).goods)
    if not holds:
        raise Refusal(f"{giver.name}'s purse is empty, so there is nothing to give.")
    others = sorted((each for each in cast.party(play) if each.key != giver.key), key=_name)
    return GiftChoices(giver, holds, others)


def _name(character: Character) -> str:
    return fold(character.name)


def give_or_ask(
    play: Play, typed: str, store: str | None, reason: str | None
) -> GoodsMoved | GoodsAsked:
    """A player's change to a store. A sign could be meant from either side, so they are asked."""
    amounts = read_change(typed, partial(ask, play))
    if len({each.hundredths > 0 for each in amounts}) > 1:
        raise Refusal("Only a GM changes stores at will. Give or ask for one lot at a time.")
    is_named = store and fold(store).removesuffix(" store") != COMMON
    who = cast.character_named(play, store) if store and is_named else own_character(play)
    typed = amounts_text(Amount(good, abs(each)) for good, each in amounts)
    read_recipe(typed)  # too many goods are refused before the question
    if ask(play, f"What about {typed}?", [_GIVE, _ASK]) == _GIVE:
        return give(play, who.key, typed, COMMON, reason)
    return request(play, who.key, typed, reason)


def give(play: Play, key: str, typed: str, to: str, reason: str | None) -> GoodsMoved:
    giver, taker = own_character(play, key), keeping.owner_of(play, to)
    if to != COMMON and not (taker and taker.owner_id and taker.key != giver.key):
        raise Refusal("Give to the common store, or to another player's character.")
    amounts = _out_of(play, giver.key, typed)
    gift = Cause(kind="gift", name=reason_in(reason))
    from_them = gift.but(character=giver.key, character_name=giver.name)
    to_them = gift.but(character=taker.key, character_name=taker.name) if taker else gift
    given = keeping.move(play, giver.key, times(amounts, -1), to_them)
    keeping.move(play, to, amounts, from_them)
    return given


def request(play: Play, key: str, typed: str, reason: str | None) -> GoodsAsked:
    who = own_character(play, key)
    amounts = _out_of(play, COMMON, typed)
    waiting = play.records.mentioning(GoodsRequest, [who.key])
    if any(each.amounts == amounts for each in waiting):
        raise Refusal("The GM has already been asked that. You will be told their answer.")
    if len(waiting) >= MAX_REQUESTS:
        raise Refusal(f"{who.name} has {len(waiting)} requests with the GM. Wait for an answer.")
    asked = GoodsRequest(
        key=play.new_key(GoodsRequest),
        character=who.key,
        name=who.name,
        amounts=amounts,
        reason=reason_in(reason),
        channel_id=play.caller.channel_id,
    )
    play.records.save(asked)
    play.log(notice_of(asked).asked, only_for=play.caller.user_id)
    play.tell_gms(notice_of(asked))
    return notice_of(asked).asked


def _out_of(play: Play, key: str, typed: str) -> Amounts:
    """Typed goods as that one store names them, so that a player learns of no others."""
    held = dict(keeping.store_of(play, key).goods)
    names, title = {fold(good): good for good in held}, keeping.title_of(keeping.name_of(play, key))

    def meant(good: str) -> str:
        if fold(good) in names:
            return names[fold(good)]
        if near := lookalikes(good, held):
            return ask(play, f"There is no “{good}” in {title}. Which do you mean?", near[:10])
        raise Refusal(f"There is nothing called “{good}” in {title}. See /stores.")

    amounts = summed(Amount(meant(g), each) for g, each in read_recipe(typed, partial(ask, play)))
    if not amounts:
        raise Refusal("That is nothing. Give an amount, such as 3 meals or $40.")
    if short := [Amount(good, held[good]) for good, each in amounts if each > held[good]]:
        raise Refusal(f"There is only {amounts_text(short)} in {title}. Give a smaller amount.")
    return amounts


def decide(play: Play, key: str, *, allow: bool) -> GoodsMoved | None:
    play.require_gm()
    asked = play.records.get(GoodsRequest, key)
    if asked is None:
        raise Refusal("That request has been answered or withdrawn. See /gm for what is waiting.")
    play.records.delete(asked)
    who = cast.by_key(play, asked.character)
    if not allow:
        declined = notice_of(asked).asked.but(is_declined=True)
        play.log(declined, channel_id=asked.channel_id, only_for=who.owner_id)
        play.tell(who.owner_id or play.caller.user_id, declined)
        return None
    cause = Cause(kind="request", name=asked.reason, character=who.key, character_name=who.name)
    taken = keeping.move(play, COMMON, times(asked.amounts, -1), cause, asked.channel_id)
    keeping.move(play, who.key, asked.amounts, cause, asked.channel_id)
    summons.note_answer(play, [who.owner_id], asked.channel_id)
    return taken


@on_desk
def _waiting(play: Play) -> Iterator[DeskItem]:
    for asked in play.records.all(GoodsRequest):
        status = f"asks for {amounts_text(asked.amounts)}"
        yield DeskItem(address_of(asked), asked.name, status, asked.channel_id, True)


@waits_while(GoodsAwaited)
def _is_open(play: Play, notice: GoodsAwaited) -> bool:
    return play.records.get(GoodsRequest, notice.key) is not None
