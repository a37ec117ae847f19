"""The stores in many trial games at once. `StoreDays` says what is due, and when.

Arrays have a row for each game, and a column for each good of each store that anything moves.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from rules.calendar.board import SHARES, Shelf, shelves_of
from rules.calendar.snapshot import CalendarSnapshot
from rules.calendar.store_days import StoreDays
from rules.calendar.trial_crews import Floats
from rules.stores.amounts import Amount, Amounts
from rules.stores.records import COMMON, Cause
from rules.stores.stock import Hatch, Stock


class _Order(Hatch):
    """It notes what upkeep or an event asks for. Each game then has its own answer."""

    def __init__(self, store: str, note: Callable[["_Order"], object]) -> None:
        super().__init__(Counter())
        self.store, self._note = store, note
        self.changes: Counter[str] = Counter()

    def take(self, wanted: Iterable[Amount], count: int = 1) -> Amounts:
        return self.change([Amount(good, -each * count) for good, each in wanted])

    def change(self, amounts: Sequence[Amount]) -> Amounts:
        if not self.changes:
            self._note(self)
        for good, each in amounts:
            self.changes[good] += each
        return ()


class _Orders(Stock):
    def __init__(self) -> None:
        super().__init__()
        self.opened: list[_Order] = []
        self.waiting: list[_Order] = []

    def hatch(self, store: str, cause: Cause) -> Hatch:
        self.opened.append(_Order(store, self.waiting.append))
        return self.opened[-1]


class TrialStores:
    def __init__(self, snapshot: CalendarSnapshot, games: int) -> None:
        shelves = [shelf for project in snapshot.projects for shelf in shelves_of(project)]
        shelves += [Shelf(u.store, good) for u, _ in snapshot.kept for good, _ in u.uses]
        supplies = [Shelf(COMMON, good) for event in snapshot.events for good, _ in event.stores]
        self.has_events = bool(supplies)
        self.columns = {shelf: at for at, shelf in enumerate(dict.fromkeys(shelves + supplies))}
        stock = Stock(snapshot.stores)
        held = [stock.held(store)[good] for store, good in self.columns]
        # The last column stands for no good, in a list that is shorter than others.
        self.held = np.tile(np.array([*held, 0], float), (games, 1))
        self.on_the_way = np.zeros_like(self.held)
        # The first day on which upkeep lacks each good, and on which work does.
        self.short_on, self.stalls_on = np.full((2, *self.held.shape), np.inf)
        self.is_short = np.tile(np.array([bool(u.lacks) for u, _ in snapshot.kept]), (games, 1)) > 0
        self.first_short = np.where(self.is_short, 0, np.inf)  # for each upkeep
        self._orders, self._day = _Orders(), 0
        self._days = StoreDays(snapshot, self._orders)
        self._upkeeps = {order: at for at, order in enumerate(self._orders.opened)}
        self._places = [int(share * (games - 1)) for share in SHARES]
        self.bands: dict[int, Floats] = {}  # by day: each good's low, likely and high amount
        self.note_bands()

    def reach(self, day: int) -> None:
        """Yields come in, and then all that has fallen due by this day's morning is settled."""
        self.held += self.on_the_way
        self.on_the_way[:] = 0
        for each in range(self._day + 1, day + 1):
            self._days.reach(each)
        self._day = day
        for order in self._orders.waiting:
            self._settle(order)
        self._orders.waiting.clear()
        self.first_short[self.is_short & np.isinf(self.first_short)] = day

    def note_bands(self) -> None:
        self.bands[self._day] = np.sort(self.held, axis=0)[self._places]

    def _settle(self, order: _Order) -> None:
        upkeep = self._upkeeps.get(order)
        if upkeep is not None:
            self.is_short[:, upkeep] = False
        for good, change in order.changes.items():
            column = self.columns[Shelf(order.store, good)]
            held = self.held[:, column]
            held += change
            if (lacks := held < 0).any():
                held[lacks] = 0
                if upkeep is not None:
                    self.is_short[:, upkeep] |= lacks
                    first = self.short_on[:, column]
                    np.minimum(first, self._day, out=first, where=lacks)
        order.changes.clear()
