"""What becomes of a deleted character's goods."""

from collections.abc import Collection

from bot.core.play import Play
from rules.stores.records import GoodsRequest, LedgerPage, Storehouse, ledger_shelf


def drop_purses(play: Play, keys: Collection[str]) -> None:
    """A purse goes with its owner, and comes back with them after an undo."""
    for purse in play.records.many(Storehouse, keys):
        play.records.delete(purse, *play.records.shelf(LedgerPage, ledger_shelf(purse.key)))
    play.records.delete(*play.records.mentioning(GoodsRequest, keys))
