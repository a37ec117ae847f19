"""The stores' part in the GM's preview of a span."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from bot.cogs.stores.actions.keeping import title_of
from bot.cogs.stores.player_views.stores import heading_of
from bot.core.messages.text import bold, clip, dotted, modifiers_text, plain
from rules.calendar.expectations import ExpectedWork
from rules.dates.span_dates import SpanDates
from rules.spans import DAY
from rules.stores.amounts import Amounts, amounts_text, good_text, goods_text, roughly
from rules.stores.events import StoresPassed
from rules.stores.records import COMMON
from rules.stores.upkeep import QUIET_DAYS, Shortage
from rules.tasks.task import Task
from rules.text.names import counted, listed


def store_rows(expected: StoresPassed | None) -> Iterator[str]:
    for report in expected.reports if expected else ():
        if report.change:
            change = dict(report.change)
            held = [each for each in report.now_holds if each.good in change]
            ends = plain(amounts_text(roughly(held)))
            yield dotted(
                f"📦 {bold(heading_of(report.store))}", f"ends with about {clip(ends, 900)}"
            )


def output_text(work: ExpectedWork) -> str:
    made = work.batches.done - work.project.batches
    moved = work.batches.moved
    return dotted(
        f"about {plain(amounts_text(roughly(moved), signed=True))}" if moved else None,
        counted(made, "batch", "batches") if work.project.repeats else None,
        f"stalled for {counted(work.stalled_days, 'day')}" if work.stalled_days else None,
    )


def shortages_ahead(expected: StoresPassed | None, dates: SpanDates) -> Iterator[str]:
    """In plain text. Those who run short of the same thing on the same day share a sentence."""
    for report in expected.reports if expected else ():
        alike: dict[tuple[int, str, bool], list[Shortage]] = defaultdict(list)
        for each in report.shortages:
            goods = goods_text(good for good, _ in each.missing)
            alike[each.first_day, goods, each.is_news].append(each)
        for (day, goods, is_news), shortages in sorted(alike.items()):
            where = "" if report.store.key == COMMON else f" in {title_of(report.store)}"
            who = listed(dict.fromkeys(each.who.name for each in shortages))
            effects = modifiers_text([*dict.fromkeys(m for s in shortages for m in s.modifiers)])
            who += f" ({effects})" if effects else ""
            if not is_news:
                yield f"Still not enough {goods}{where} for {who}."
            else:
                date = dates.day(day - dates.start // DAY + 1)
                yield f"{goods[0].upper()}{goods[1:]}{where} will run out about {date}, for {who}."


def events_short(events_lack: Iterable[tuple[str, Amounts]]) -> Iterator[str]:
    for name, lack in events_lack:
        short = clip(amounts_text(roughly(lack)), 300)
        yield f"{name} costs more than the common store will hold: it will be about {short} short."


def stalls_ahead(work: Sequence[ExpectedWork], last_day: int, dates: SpanDates) -> Iterator[str]:
    """Each project's longest stall, so that a first day's wait does not hide a real one."""
    stalls = [(_longest_run(each.stalls), each) for each in work if each.stalls]
    for days, each in sorted(stalls, key=lambda stall: stall[0][0]):
        goods = goods_text(dict.fromkeys(good for day in days for good in each.stalls[day]))
        when = "the start" if days[0] == 1 else f"about {dates.day(days[0])}"
        if days[-1] < last_day - QUIET_DAYS:
            when += f" until about {dates.day(days[-1] + 1)}"
        if len(days) == 1 and days[0] == each.first_day:
            yield f"{each.project.name} waits a day for {goods}."
        elif each.stalled_days * 2 < len(days):
            yield f"{each.project.name} is held back for want of {goods} from {when}."
        else:
            yield f"{each.project.name} stalls for {goods} from {when}."


def _longest_run(days: Iterable[int]) -> list[int]:
    runs: list[list[int]] = []
    for day in days:
        if not runs or day - runs[-1][-1] > QUIET_DAYS:
            runs.append([])
        runs[-1].append(day)
    return max(runs, key=len)


def circle_text(circle: Sequence[tuple[Task, str]]) -> str:
    makers = [*circle[1:], circle[0]]
    needs = [
        f"{project.name} needs {good_text(good)} from {maker.name if len(circle) > 1 else 'itself'}"
        for (project, good), (maker, _) in zip(circle, makers, strict=True)
    ]
    return (
        f"These goods go in a circle, so none of it can start: {listed(needs)}. "
        "Put in enough for a first batch with /stores."
    )
