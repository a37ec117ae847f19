"""What waits for players, in every subject. Mentions, deadlines and both desks read this.

A subject only says what its records wait for. Whenever an action saves one, the wait follows.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from bot.core import summons
from bot.core.play import Play, after_action
from rules.characters import Character
from rules.model import Record
from rules.waits import Awaited, Pending, Turn, Wait, wait_shelf
from storage.records import Address, address_of

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Waitable(Generic[R]):
    """A kind of record that can wait for players. It needs a `channel_id`."""

    kind: type[R]
    live: Callable[[Play], Iterable[R]]  # all that may be waiting, in any channel
    # None if it is not waiting, or if players may not know of it. It is asked at every save.
    turn: Callable[[R], Turn | None]
    awaited: Callable[[Play, R], Iterable[Character]]  # those who have yet to do their part
    at_deadline: Callable[[Play, R], object]  # run as a GM who cannot be asked anything
    has_own_post: bool = False  # so the table need not also be told that time is up


kinds: dict[str, Waitable[Any]] = {}


def register(waitable: Waitable[R]) -> None:
    kinds[waitable.kind.stored_as] = waitable


def everything(play: Play) -> list[Pending]:
    """All that waits for a player or for its deadline, the most pressing first."""
    play.require_campaign()
    live = [each for kind in kinds.values() for each in kind.live(play) if kind.turn(each)]
    play.records.load(Address(Wait.stored_as, str(address_of(each))) for each in live)
    found = [each for record in live if (each := pending(play, record))]
    found.sort(key=lambda each: (not each.due, each.due or each.since or 0, each.about))
    return [each for each in found if each.awaited or each.due]


def for_caller(play: Play) -> list[Pending]:
    """What waits for the caller, with only their own characters as `awaited`.

    It is from every channel. Leave out those that the caller cannot see before showing it.
    """
    return [
        replace(each, awaited=own)
        for each in everything(play)
        if (own := tuple(who for who in each.awaited if who.user_id == play.caller.user_id))
    ]


def record_at(play: Play, about: str) -> Record | None:
    kind, _, key = about.partition("/")
    return play.records.get(kinds[kind].kind, key) if kind in kinds else None


def pending(play: Play, record: Record | None) -> Pending | None:
    if record is None or not (turn := kinds[record.stored_as].turn(record)):
        return None
    awaited = tuple(
        Awaited(character=who.key, name=who.name, user_id=who.owner_id)
        for who in kinds[record.stored_as].awaited(play, record)
        if who.owner_id
    )
    found = Pending(str(address_of(record)), _channel_of(record), turn, awaited)
    wait = play.records.get(Wait, found.about)
    return replace(found, since=wait.since, due=wait.due) if wait else found


def count_afresh(play: Play, record: Record) -> None:
    """Saving the record now starts its countdown again, even with the same time allowed."""
    for wait in play.records.many(Wait, [str(address_of(record))]):
        play.records.save(wait.counting_down(None, play.real_time))


def _channel_of(record: Any) -> int:
    return int(record.channel_id)


@after_action
def _follow_changes(play: Play) -> None:
    for address in list(play.records.changes):
        if play.undoable and address.kind in kinds:
            _follow(play, str(address))
        elif not play.undoable and address.kind == Wait.stored_as:
            # Undo may have brought back a deadline, which must not act a second time.
            for wait in play.records.many(Wait, [address.key]):
                play.records.save(wait.without_passed(play.real_time))


def _follow(play: Play, about: str) -> None:
    record = record_at(play, about)
    turn = kinds[record.stored_as].turn(record) if record else None
    if record and not turn:  # as for every roll at a free pace, which must cost no query
        here = play.records.shelf(Wait, wait_shelf(_channel_of(record)))
        play.records.delete(*(wait for wait in here if wait.key == about))
    elif record and turn:
        _keep_time(play, record, turn)
    else:
        play.records.delete(*play.records.many(Wait, [about]))


def _keep_time(play: Play, record: Record, turn: Turn) -> None:
    about, channel_id = str(address_of(record)), _channel_of(record)
    wait = play.records.get(Wait, about)
    if wait is None or (wait.number, wait.channel_id) != (turn.number, channel_id):
        begun = Wait(
            key=about,
            channel_id=channel_id,
            number=turn.number,
            since=play.real_time,
            idle_turns=wait.idle_turns if wait and play.is_unattended else 0,
        )
        _start(play, record, turn, begun, is_news=not begun.is_abandoned)
    elif wait.allowed != turn.allowed or (wait.is_abandoned and turn.has_player_acted):
        _start(play, record, turn, wait.but(idle_turns=0), is_news=bool(turn.allowed))
    elif added := [key for key in turn.roster if key not in wait.roster]:
        play.records.save(wait.but(roster=turn.roster))
        found = pending(play, record)
        if found and (late := tuple(who for who in found.awaited if who.character in added)):
            summons.summon(play, replace(found, awaited=late), "begun")


def _start(play: Play, record: Record, turn: Turn, wait: Wait, *, is_news: bool) -> None:
    play.records.save(wait.but(roster=turn.roster).counting_down(turn.allowed, play.real_time))
    if is_news and (found := pending(play, record)):
        summons.summon(play, found, "begun")
