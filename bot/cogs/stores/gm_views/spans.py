"""What a span of time has done to every store."""

from collections.abc import Iterator

from bot.cogs.stores.player_views.spans import report_line, shortage_rows
from bot.cogs.stores.player_views.stores import cause_text, change_text, heading_of
from bot.core.messages import events
from bot.core.messages.parts import Message
from bot.core.messages.text import bold, dotted, fitted, lines, plain, small
from rules.stores.events import StoresPassed


def report_rows(passed: StoresPassed | None) -> Iterator[str]:
    if passed:
        for report in passed.reports:
            yield report_line(report)
            yield from shortage_rows(report, passed.dates, for_gm=True)


@events.line.register
def _line(passed: StoresPassed) -> str:
    return fitted([report_line(each) for each in passed.reports], 1500)


@events.why.register
def _why(passed: StoresPassed) -> Message:
    rows = []
    for report in passed.reports:
        rows.append(bold(heading_of(report.store)))
        rows += [
            small(dotted(plain(cause_text(line.cause, came=True)), change_text(line.amounts)))
            for store, line in passed.lines
            if store == report.store
        ]
        rows += shortage_rows(report, passed.dates, for_gm=True)
    return Message(lines(*rows))
