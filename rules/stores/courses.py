"""How much of a good there is as the days go by, in one game or in many."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.stores.amounts import Amount, amount_text, good_text, roughly


class GoodCourse(NamedTuple):
    """Amounts are hundredths, one for each of `days`. With one game, all three lists are alike."""

    good: str
    days: Sequence[int]  # gone by, from 0
    low: Sequence[int]  # a tenth of games have less
    likely: Sequence[int]
    high: Sequence[int]  # a tenth have more
    store: str = ""  # in words, unless it is the common one
    runs_out: int | None = None  # the day to mark

    @property
    def name(self) -> str:
        return good_text(self.good) + (f" ({self.store})" if self.store else "")

    def figure(self, hundredths: int, *, is_exact: bool = False) -> str:
        """Without the good's name: "3,410", or "$3,410"."""
        amount = Amount(self.good, hundredths)
        return amount_text(amount if is_exact else roughly([amount])[0]).partition(" ")[0]
