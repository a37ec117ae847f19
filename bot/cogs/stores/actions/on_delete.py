"""What becomes of a deleted character's goods, and of the upkeep of those who are gone."""

from collections.abc import Collection, Mapping

from bot.cogs.stores.actions import keeping
from bot.core.play import Play
from rules.characters import Crew
from rules.stores.amounts import Amounts, summed
from rules.stores.events import GoodsMovedUnseen, PurseClosed
from rules.stores.records import SECRET, Cause, GoodsRequest, LedgerPage, Storehouse, ledger_shelf
from rules.stores.upkeep import Upkeep


def goods_of(play: Play, keys: Collection[str]) -> Amounts:
    return summed(each for purse in play.records.many(Storehouse, keys) for each in purse.goods)


def leave_goods_to_gm(play: Play, names: Mapping[str, str]) -> None:
    """What is in their purses goes to the secret store, where no other player learns of it."""
    for purse in (each for each in play.records.many(Storehouse, names) if summed(each.goods)):
        cause = Cause(
            kind="gift",
            name="a deleted character's purse",
            character=purse.key,
            character_name=names[purse.key],
        )
        moved = keeping.move(play, SECRET, summed(purse.goods), cause)
        if not play.is_gm:
            play.tell_gms(GoodsMovedUnseen(moved=moved))


def drop_purses(play: Play, keys: Collection[str]) -> None:
    """A purse goes with its owner, and comes back with them after an undo."""
    for purse in play.records.many(Storehouse, keys):
        play.records.delete(purse, *play.records.shelf(LedgerPage, ledger_shelf(purse.key)))
    play.records.delete(*play.records.mentioning(GoodsRequest, keys))
    for upkeep in play.records.mentioning(Upkeep, keys):
        _drop(play, upkeep)
        if upkeep.who.character not in keys:
            play.tell_gms(PurseClosed(name=upkeep.who.name, is_upkeep=True))


def drop_crew_upkeep(play: Play, crew: Crew) -> None:
    for upkeep in play.records.mentioning(Upkeep, [crew.key]):
        if upkeep.who.crew == crew.key:
            _drop(play, upkeep)


def _drop(play: Play, upkeep: Upkeep) -> None:
    play.records.delete(upkeep)
    play.card(upkeep)
