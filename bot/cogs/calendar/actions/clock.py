"""The campaign's clock, moved by /campaign time or by a downtime. The GM sees the odds first."""

from bot.cogs.calendar.actions import dates
from bot.cogs.calendar.actions.advance import TimeAhead
from bot.cogs.calendar.actions.spans import OnDay, Outlook, SpanReport, SpanToPlay, Ticket
from bot.cogs.learning.actions import downtime as downtimes
from bot.core.dates import dates_from_now, furthest_ahead
from bot.core.play import Play
from rules.calendar.snapshot import LONGEST_SPAN
from rules.dates.span_dates import SpanDates
from rules.errors import Refusal

MOVED_ON = "The clock has moved since then, so that is done. See /log, or /campaign time."


def advance_clock(play: Play, advance: str | None) -> SpanDates | Outlook | SpanReport:
    """Give the clock or move it on. If anything is at stake, give a preview instead."""
    play.require_gm()
    return _begin(play, dates.span_to(play, advance)) if advance else dates_from_now(play)


def catch_up(play: Play) -> Outlook | SpanReport:
    """Move the clock by the time that tasks and searches have taken."""
    play.require_gm()
    if not (used := furthest_ahead(play)):
        raise Refusal("The clock has caught up already. See /date.")
    return _begin(play, min(used.until - play.now, LONGEST_SPAN))


def _begin(play: Play, span: int) -> Outlook | SpanReport:
    ahead = TimeAhead(play, SpanToPlay(span))
    outlook = ahead.foresee()
    return outlook if outlook.needs_approval else ahead.live()


def confirm_time(play: Play, span: int, terms: str) -> SpanReport:
    play.require_gm()
    ahead = TimeAhead(play, SpanToPlay(span))
    if terms != ahead.ticket.terms:
        raise Refusal(
            "The clock or the settings have changed since that preview. See /campaign time."
        )
    return ahead.live()


def preview_downtime(play: Play, key: str | None) -> Outlook:
    return _downtime_ahead(play, key).foresee()


def approve_downtime(play: Play, key: str, terms: str) -> SpanReport | Outlook:
    """Play the downtime. If it is no longer the one that was previewed, preview it again."""
    ahead = _downtime_ahead(play, key)
    return ahead.live() if terms == ahead.ticket.terms else ahead.foresee()


def go_on(play: Play, ticket: Ticket, on_day: OnDay, *, until_news: bool) -> SpanReport | Outlook:
    """Play a span with projects in it or, if it is not as the GM last saw it, preview it again."""
    ahead = _ahead_of(play, ticket, until_news, on_day)
    if ahead is None:
        raise Refusal(MOVED_ON)
    return ahead.live() if ticket == ahead.ticket else ahead.foresee()


def preview_again(play: Play, ticket: Ticket) -> Outlook | None:
    """None if that time has passed."""
    ahead = _ahead_of(play, ticket)
    return ahead.foresee() if ahead else None


def is_current(play: Play, ticket: Ticket) -> bool:
    return _ahead_of(play, ticket) is not None


def _ahead_of(
    play: Play, ticket: Ticket, until_news: bool = False, on_day: OnDay | None = None
) -> TimeAhead | None:
    play.require_gm()
    downtime = None if ticket.span else downtimes.open_one(play)
    span = downtime.span if downtime else ticket.span
    ahead = TimeAhead(play, SpanToPlay(span, downtime, until_news, on_day))
    return ahead if span and ahead.ticket.moment == ticket.moment else None


def _downtime_ahead(play: Play, key: str | None) -> TimeAhead:
    play.require_gm()
    downtime = downtimes.current(play, key)
    return TimeAhead(play, SpanToPlay(downtime.span, downtime))
