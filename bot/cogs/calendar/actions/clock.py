"""The campaign's clock, moved by /campaign time or by a downtime. The GM sees the odds first."""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from bot.cogs.calendar.actions.spans import Account, Outlook, Passing, Ticket
from bot.cogs.housekeeping.actions import reactions
from bot.cogs.learning.actions import downtime as downtimes
from bot.core.play import Play
from rules.calendar.reports import ProjectReport, ProjectsWorked
from rules.campaigns import Clock
from rules.errors import Refusal
from rules.learning.events import TimePassed
from rules.learning.previews import Preview
from rules.spans import read_span
from rules.text.names import key_for

MOVED_ON = "The clock has moved since then, so that is done. See /log, or /campaign time."


def pass_time(play: Play, advance: str | None) -> int | Outlook | TimePassed:
    """As `advance_clock`, with only what became of skills."""
    outcome = advance_clock(play, advance)
    return outcome.passed if isinstance(outcome, Account) else outcome


def advance_clock(play: Play, advance: str | None) -> int | Outlook | Account:
    """Give the clock or move it on. If anything is at stake, give a preview instead."""
    play.require_gm()
    if not advance:
        return play.now
    ahead = _TimeAhead(play, Passing(read_span(advance)))
    outlook = ahead.foresee()
    return outlook if outlook.needs_approval else ahead.live()


def confirm_time(play: Play, span: int, terms: str) -> TimePassed:
    play.require_gm()
    ahead = _TimeAhead(play, Passing(span))
    if terms != ahead.ticket().terms:
        raise Refusal(
            "The clock or the settings have changed since that preview. See /campaign time."
        )
    return ahead.live().passed


def preview_downtime(play: Play, key: str | None) -> Outlook:
    return _downtime_ahead(play, key).foresee()


def approve_downtime(play: Play, key: str, terms: str) -> TimePassed | Outlook:
    """Play the downtime. If it is no longer the one that was previewed, preview it again."""
    ahead = _downtime_ahead(play, key)
    return ahead.live().passed if terms == ahead.ticket().terms else ahead.foresee()


def go_on(
    play: Play,
    ticket: Ticket,
    *,
    until_news: bool,
    on_day: Callable[[int, int], None] | None = None,
) -> Account | Outlook:
    """Play a span with projects in it or, if it is not as the GM last saw it, preview it again."""
    ahead = _ahead_of(play, ticket, until_news, on_day)
    if ahead is None:
        raise Refusal(MOVED_ON)
    return ahead.live() if ticket == ahead.ticket() else ahead.foresee()


def preview_again(play: Play, ticket: Ticket) -> Outlook | None:
    """None if that time has passed."""
    ahead = _ahead_of(play, ticket, False, None)
    return ahead.foresee() if ahead else None


def is_current(play: Play, ticket: Ticket) -> bool:
    return _ahead_of(play, ticket, False, None) is not None


def _ahead_of(
    play: Play, ticket: Ticket, until_news: bool, on_day: Callable[[int, int], None] | None
) -> "_TimeAhead | None":
    play.require_gm()
    downtime = None if ticket.span else downtimes.open_one(play)
    span = downtime.span if downtime else ticket.span
    ahead = _TimeAhead(play, Passing(span, downtime, until_news, on_day))
    return ahead if span and ahead.ticket().moment == ticket.moment else None


def _downtime_ahead(play: Play, key: str | None) -> "_TimeAhead":
    play.require_gm()
    downtime = downtimes.current(play, key)
    return _TimeAhead(play, Passing(downtime.span, downtime))


class _TimeAhead:
    """A span, with every subject that reacts to it."""

    def __init__(self, play: Play, passing: Passing) -> None:
        self.play, self.span, self.downtime = play, passing.span, passing.downtime
        self.reactions = [reaction(play, passing) for reaction in reactions.TIME_PASSED]

    def ticket(self) -> Ticket:
        now, downtime = self.play.now, self.downtime
        records = [record.model_dump_json() for each in self.reactions for record in each.terms()]
        previewed = repr((now, self.span, records))
        terms = hashlib.blake2b(previewed.encode(), digest_size=6).hexdigest()
        moment = key_for(now, downtime and downtime.key)[:5]  # a button holds 100 characters
        return Ticket(0 if downtime else self.span, moment, terms)

    def foresee(self) -> Outlook:
        ticket = self.ticket()
        outlook = Outlook(self.span, Preview(), [], ticket.terms, ticket=ticket)
        for reaction in self.reactions:
            outlook = reaction.foresee(outlook)
        return outlook

    def live(self) -> Account:
        play, downtime = self.play, self.downtime
        passed = TimePassed(span=self.span, now=play.now + self.span, downtime=downtime is not None)
        account = Account(passed, ticket=self.ticket())
        for reaction in self.reactions:
            account = reaction.live(account)
        if account.left:  # the downtime is not over
            account = replace(account, passed=account.passed.but(downtime=False))
        play.records.save(Clock(seconds=account.passed.now))
        self._announce(account)
        if account.left:
            rest = _TimeAhead(play, Passing(account.left, downtime))
            return replace(account, ticket=rest.ticket())
        return account

    def _announce(self, account: Account) -> None:
        """One digest for each channel, so that none hears of another's work."""
        play, passed = self.play, account.passed
        home = self.downtime.channel_id if self.downtime else play.caller.channel_id
        by_channel: dict[int, list[ProjectReport]] = defaultdict(list, {home: []})
        for project, report in account.projects:
            by_channel[project.channel_id].append(report)
        for channel_id, reports in by_channel.items():
            study = passed if channel_id == home else None
            worked = ProjectsWorked(span=passed.span, projects=tuple(reports), passed=study)
            play.announce(worked if reports else passed, channel_id=channel_id)
