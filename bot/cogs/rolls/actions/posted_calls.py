"""A posted call: finding it, saving it, and keeping its cards current."""

from collections.abc import Collection, Iterator, Sequence

from bot.core.desk import DeskItem, on_desk
from bot.core.lookups import existing
from bot.core.play import Play
from rules.checks import any_hidden
from rules.errors import Refusal
from rules.rolling.calls import MAX_CALLED, OPEN_CALLS, Call, CallChanged, Called, CallSeen
from storage.records import address_of


def find(play: Play, key: str) -> Call:
    return existing(play, Call, key, "That call was undone. The GM can make another with /ask.")


def open_call(play: Play, key: str) -> Call:
    call = find(play, key)
    if call.is_closed:
        raise Refusal("The GM has closed that call, so its rolls stand. See /log.")
    return call


def as_the_caller_sees(play: Play, key: str) -> Call | CallSeen:
    call = find(play, key)
    return call if play.is_gm else call.seen()


def save(play: Play, call: Call, about: Sequence[Called]) -> CallChanged:
    """Save a call, and log what has happened to these of its people."""
    require_room(len(call.called))
    changed = CallChanged(call=call.but(called=tuple(about)), result=call.result)
    play.log(changed, about=call, channel_id=call.channel_id)
    _keep(play, call)
    return changed


def require_room(people: int) -> None:
    if people > MAX_CALLED:
        raise Refusal(f"A call holds {MAX_CALLED} characters. Name fewer in who.")


def drop_called(play: Play, keys: Collection[str]) -> None:
    """Deleted characters leave the cards that are still waiting. Finished ones are history."""
    for call in play.records.shelf(Call, OPEN_CALLS):
        if any(each.character in keys for each in call.called):
            _keep(play, call.without(keys))


def _keep(play: Play, call: Call) -> None:
    play.records.save(call)
    play.table_card(call, call.channel_id)
    has_hidden_level = any(each.rolled and each.rolled.level.is_hidden for each in call.called)
    if call.opposition or any_hidden(call.modifiers) or has_hidden_level:
        play.card(call)  # the margins are not on the table's card


@on_desk
def _open_calls(play: Play) -> Iterator[DeskItem]:
    for call in play.records.shelf(Call, OPEN_CALLS):
        status = f"called roll, {len(call.called) - len(call.awaited)} of {len(call.called)} rolled"
        yield DeskItem(address_of(call), call.skill, status, call.channel_id)
