"""Stores while an action works on them. Nothing moves except through a `Hatch`, so every change
has a cause and a line in the ledger, and nothing goes below zero."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rules.stores.amounts import Amount, Amounts
from rules.stores.records import Cause, LedgerLine, LedgerPage, Storehouse, page_key


class Hatch:
    """One cause's way into one store. It is used for every batch, so it is kept quick."""

    def __init__(self, held: Counter[str]) -> None:
        self._held = held
        self.came: dict[str, int] = defaultdict(int)
        self.went: dict[str, int] = defaultdict(int)
        self.on_the_way: dict[str, int] = defaultdict(int)  # no other can use these until `deliver`

    def lacking(self, wanted: Iterable[Amount]) -> tuple[str, ...]:
        return tuple([good for good, each in wanted if self._at_hand(good) < each])

    def enough_for(self, wanted: Sequence[Amount], most: int) -> int:
        """How many times over the store has these."""
        for good, each in wanted:
            most = min(most, self._at_hand(good) // each)
        return most

    def take(self, wanted: Iterable[Amount], count: int = 1) -> Amounts:
        """Take what there is, and give what is missing."""
        missing = []
        for good, each in wanted:
            taken = min(each * count, self._at_hand(good))
            if taken < each * count:
                missing.append(Amount(good, each * count - taken))
            if taken:
                own = min(taken, self.on_the_way.get(good, 0))
                if own:
                    self.on_the_way[good] -= own
                self._held[good] -= taken - own
                self.went[good] += taken
        return tuple(missing)

    def put(self, amounts: Iterable[Amount], count: int = 1) -> None:
        for good, each in amounts:
            self.on_the_way[good] += each * count
            self.came[good] += each * count

    def change(self, amounts: Sequence[Amount]) -> Amounts:
        """Add some and take others, at once. Gives what was missing."""
        self.put(each for each in amounts if each.hundredths > 0)
        missing = self.take(Amount(good, -each) for good, each in amounts if each < 0)
        self.deliver()
        return missing

    def deliver(self) -> None:
        for good, each in self.on_the_way.items():
            self._held[good] += each
        self.on_the_way.clear()

    @property
    def moved(self) -> Amounts:
        came = (Amount(good, each) for good, each in self.came.items() if each)
        return (*came, *(Amount(good, -each) for good, each in self.went.items()))

    def _at_hand(self, good: str) -> int:
        return self._held.get(good, 0) + self.on_the_way.get(good, 0)


class Stock:
    """It must be given every store that it will be asked for, if that has ever held anything."""

    def __init__(self, stores: Iterable[Storehouse] = ()) -> None:
        self._before = {store.key: store for store in stores}
        self._held = {key: Counter(dict(each.goods)) for key, each in self._before.items()}
        self._hatches: dict[tuple[str, Cause], Hatch] = {}

    def held(self, store: str) -> Counter[str]:
        """In hundredths, by good."""
        if store not in self._held:
            self._held[store] = Counter()
        return self._held[store]

    def holdings(self) -> dict[tuple[str, str], int]:
        """A copy of what there is, by store and good."""
        return {(key, good): n for key, held in self._held.items() for good, n in held.items()}

    def hatch(self, store: str, cause: Cause) -> Hatch:
        if (store, cause) not in self._hatches:
            self._hatches[store, cause] = Hatch(self.held(store))
        return self._hatches[store, cause]

    def deliver(self) -> None:
        """What has been made becomes everyone's to use."""
        for hatch in self._hatches.values():
            hatch.deliver()

    def close(self, now: int, since: int | None = None) -> Iterator[tuple[Storehouse, LedgerPage]]:
        """Each store that has changed, with the new page of its ledger."""
        self.deliver()
        lines: dict[str, list[LedgerLine]] = {}
        for (store, cause), hatch in self._hatches.items():
            if moved := hatch.moved:
                lines.setdefault(store, []).append(LedgerLine(cause=cause, amounts=moved))
        for store, own in lines.items():
            number = self._before.get(store, Storehouse(key=store)).pages + 1
            goods = tuple(Amount(*each) for each in self._held[store].items())
            yield (
                Storehouse(key=store, goods=goods, pages=number),
                LedgerPage(
                    key=page_key(store, number), store=store, at=now, since=since, lines=tuple(own)
                ),
            )
