"""The stores as days go by, for the clock and its forecasts: deliveries, upkeep and events."""

from rules.calendar.events import CalendarEvent
from rules.calendar.snapshot import CalendarSnapshot
from rules.spans import DAY
from rules.stores.amounts import Amounts, summed
from rules.stores.records import COMMON, Cause
from rules.stores.stock import Stock
from rules.stores.upkeep import Kept, SpanGoods, UpkeepRun, shortage_modifiers
from rules.tasks.task import Task, Worker
from rules.tasks.team import going_short


class StoreDays:
    """Days are counted as by `Agenda`: `day` is how many have gone by."""

    def __init__(self, snapshot: CalendarSnapshot, stock: Stock | None = None) -> None:
        self.stock, self._snapshot = stock or Stock(snapshot.stores), snapshot
        self._today, almanac = snapshot.now // DAY, snapshot.almanac
        self._runs = [UpkeepRun(each, self.stock, self._today, almanac) for each in snapshot.kept]
        self._events: dict[int, list[CalendarEvent]] = {}  # by the day on whose morning they come
        self._lacked: dict[str, Amounts] = {}  # by the key of the event that found too little
        for event in snapshot.events:
            self._await(event, self._today)
        self.modifiers = shortage_modifiers(snapshot.kept)  # replaced whenever they change

    def next_change(self, last_day: int) -> int:
        """The first day by whose morning upkeep or an event will have changed a store."""
        days = [*self._events, *(run.due + 1 for run in self._runs), self._today + last_day]
        return min(days) - self._today

    def reach(self, day: int) -> bool:
        """A day ends with upkeep, and the next begins with its events. True for a shortage that
        is news in the common store: a stop for any other would tell the table of it."""
        self.stock.deliver()
        is_news = has_changed = False
        for run in self._runs:
            if run.due < self._today + day:
                was_short = bool(run.upkeep.lacks)
                is_news |= run.take() and run.upkeep.store == COMMON
                has_changed |= bool(run.upkeep.short) and was_short != bool(run.upkeep.lacks)
        if has_changed:
            self.modifiers = shortage_modifiers(Kept(run.upkeep, run.heads) for run in self._runs)
        for event in sorted(self._events.pop(self._today + day, ()), key=lambda each: each.key):
            if missing := self.stock.hatch(COMMON, cause_of(event)).change(event.stores):
                self._lacked[event.key] = summed([*self._lacked.get(event.key, ()), *missing])
            self._await(event, self._today + day)
        return is_news

    def crew_as_kept(self, project: Task, crew: tuple[Worker, ...]) -> tuple[Worker, ...]:
        """With the modifiers of any shortage."""
        if not self.modifiers:
            return crew
        return tuple(going_short(project, w, self.modifiers.get(w.character, ())) for w in crew)

    def close(self, days: int) -> SpanGoods:
        """The ledgers' pages are dated by the first and the last of the days."""
        start = self._snapshot.now
        pairs = zip(self._runs, self._snapshot.kept, strict=True)
        return SpanGoods(
            list(self.stock.close(start + max(days - 1, 0) * DAY, since=start)),
            [run.upkeep for run, before in pairs if run.upkeep != before.upkeep],
            [run.shortage for run in self._runs if run.shortage],
            list(self._lacked.items()),
        )

    def _await(self, event: CalendarEvent, after: int) -> None:
        if event.stores and (coming := event.next_after(after, self._snapshot.almanac)):
            self._events.setdefault(coming.first, []).append(event)


def cause_of(event: CalendarEvent) -> Cause:
    return Cause(kind="event", name=event.name, is_secret=event.secret)
