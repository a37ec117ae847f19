"""The stores' part in the GM's preview of a span."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.cogs.stores.actions.keeping import title_of
from bot.cogs.stores.player_views.stores import heading_of
from bot.core.messages.text import bold, clip, dotted, modifiers_text, plain
from rules.calendar.expectations import ExpectedWork
from rules.dates.almanac import Almanac
from rules.spans import DAY
from rules.stores.amounts import amounts_text, good_text, goods_text, roughly
from rules.stores.events import StoresPassed
from rules.stores.records import COMMON
from rules.stores.upkeep import Shortage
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


def shortages_ahead(expected: StoresPassed | None, now: int) -> Iterator[str]:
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
                yield f"Still too little {goods}{where} for {who}."
            elif expected:
                date = expected.almanac.day_text(day * DAY, seen_from=now)
                yield f"{goods[0].upper()}{goods[1:]}{where} will run out about {date}, for {who}."


def stalls_ahead(work: Sequence[ExpectedWork], almanac: Almanac, now: int) -> Iterator[str]:
    stalls = sorted((each.stall, each.project.name) for each in work if each.stall)
    for (day, goods), name in stalls:
        date = almanac.day_text(now + (day - 1) * DAY, seen_from=now)
        yield f"{name} stalls for {goods_text(goods)} {'today' if day == 1 else f'about {date}'}."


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
