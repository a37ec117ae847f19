"""What a span of time has done to a store."""

from collections.abc import Iterator

from bot.cogs.stores.player_views.stores import change_text, heading_of
from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import Message, Tone
from bot.core.messages.text import bold, clip, dotted, modifiers_text, plain
from rules.dates.span_dates import SpanDates
from rules.spans import DAY
from rules.stores.amounts import Amount, amount_text, amounts_text, goods_text
from rules.stores.events import StoreDigest, StoreReport
from rules.stores.upkeep import Shortage
from rules.text.names import fold


@events.line.register
def _line(digest: StoreDigest) -> str:
    return report_line(digest.report)


def report_line(report: StoreReport) -> str:
    short = dict.fromkeys(good for each in report.shortages for good, _ in each.missing)
    return dotted(
        f"📦 {bold(heading_of(report.store))}",
        clip(change_text(report.change), 600) if report.change else "no change",
        f"short of {plain(goods_text(short))}" if short else None,
    )


@events.message.register
def _post(digest: StoreDigest) -> Message:
    report = digest.report
    rows = [*shortage_rows(report, digest.dates), *goods_rows(report)]
    return whole(rows, "stores.txt").but(
        title=plain(heading_of(report.store)),
        tone=Tone.ATTENTION if any(each.is_news for each in report.shortages) else Tone.PLAIN,
    )


@events.why.register
def _why(digest: StoreDigest) -> Message:
    return Message(f"{_line(digest)}\nEach cause is in the ledger: see `/stores`.")


def goods_rows(report: StoreReport) -> Iterator[str]:
    change = dict(report.change)
    for held in sorted(report.now_holds, key=lambda each: fold(each.good)):
        by = amount_text(Amount(held.good, change.get(held.good, 0)), signed=True)
        now = plain(amount_text(held))
        yield f"{bold(by)}, now {now}" if held.good in change else f"Still {now}"


def shortage_rows(report: StoreReport, dates: SpanDates, *, for_gm: bool = False) -> Iterator[str]:
    for each in sorted(report.shortages, key=lambda shortage: shortage.first_day):
        shown = [one for one in each.modifiers if for_gm or not one.hidden]
        yield dotted(
            _shortage(each, dates),
            f"{plain(amounts_text(each.missing))} missed",
            "met again since" if each.is_over else None,
            plain(modifiers_text(shown)),
        )


def _shortage(shortage: Shortage, dates: SpanDates) -> str:
    who = shortage.who.name
    goods = plain(goods_text(good for good, _ in shortage.missing))
    if not shortage.is_news:
        return f"Still short of {goods}: {plain(who)}"
    day = plain(dates.past_day(shortage.first_day - dates.start // DAY + 1))
    return f"⚠️ {day[0].upper()}{day[1:]}: not enough {goods} for {bold(who)}"
