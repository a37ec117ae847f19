"""Reading typed goods in a campaign, so that one good never gets two names."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.core.play import Play
from bot.core.questions import ask, ask_if_meant
from bot.core.reactions import Reactions
from rules.errors import Refusal
from rules.stores.amounts import Amount, Amounts, lookalikes, read_change, read_recipe, summed
from rules.stores.records import MAX_GOODS, Storehouse
from rules.text.names import fold

# Each gives the amounts that one subject's records hold, such as what tasks will yield.
names_goods = Reactions[Callable[[Play], Iterable[Amount]]]()


class KnownGoods:
    """For a GM, since it has secret ones too. It learns each new good that it reads."""

    def __init__(self, play: Play) -> None:
        play.require_gm()
        self._play = play
        amounts = [each for store in play.records.all(Storehouse) for each in store.goods]
        amounts += [each for holder in names_goods for each in holder(play)]
        self._names = {fold(each.good): each.good for each in amounts}

    def change(self, typed: str) -> Amounts:
        return self.settled(read_change(typed, partial(ask, self._play)))

    def recipe(self, typed: str) -> Amounts:
        return self.settled(read_recipe(typed, partial(ask, self._play)))

    def settled(self, amounts: Iterable[Amount]) -> Amounts:
        """Goods that are named side by side are meant to differ, so none is taken for another."""
        amounts = list(amounts)
        beside = {fold(each.good) for each in amounts}
        others = [name for folded, name in self._names.items() if folded not in beside]
        return summed(Amount(self._meant(good, others), each) for good, each in amounts)

    def _meant(self, good: str, others: list[str]) -> str:
        if fold(good) in self._names:
            return self._names[fold(good)]
        if near := lookalikes(good, others):
            prompt = f"There is no good called “{good}” yet. Which do you mean?"
            if meant := ask_if_meant(self._play, prompt, near, f"A new good: {good}"):
                return meant
        if len(self._names) >= MAX_GOODS:
            raise Refusal(
                f"A campaign can have {MAX_GOODS} kinds of goods, and “{good}” would be one more. "
                "Use one that it has: see /stores."
            )
        return self._names.setdefault(fold(good), good)
