"""The campaign's clock, moved by /campaign time or by a downtime. The GM sees the odds first."""

import hashlib

from bot.actions import reactions
from bot.actions.learning import downtime as downtimes
from bot.actions.passing import Outlook, Passing
from bot.actions.play import Play
from rules.campaigns import Clock
from rules.errors import Refusal
from rules.learning.events import TimePassed
from rules.learning.previews import Preview
from rules.spans import read_span


def pass_time(play: Play, advance: str | None) -> int | Outlook | TimePassed:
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
    if terms != ahead.terms():
        raise Refusal(
            "The clock or the settings have changed since that preview. See /campaign time."
        )
    return ahead.live()


def preview_downtime(play: Play, key: str | None) -> Outlook:
    return _downtime_ahead(play, key).foresee()


def approve_downtime(play: Play, key: str, terms: str) -> TimePassed | Outlook:
    """Play the downtime. If it is no longer the one that was previewed, preview it again."""
    ahead = _downtime_ahead(play, key)
    return ahead.live() if terms == ahead.terms() else ahead.foresee()


def _downtime_ahead(play: Play, key: str | None) -> "_TimeAhead":
    play.require_gm()
    downtime = downtimes.current(play, key)
    return _TimeAhead(play, Passing(downtime.span, downtime))


class _TimeAhead:
    """A span, with every subject that reacts to it."""

    def __init__(self, play: Play, passing: Passing) -> None:
        self.play, self.span, self.downtime = play, passing.span, passing.downtime
        self.reactions = [reaction(play, passing) for reaction in reactions.TIME_PASSED]

    def terms(self) -> str:
        records = [record.model_dump_json() for each in self.reactions for record in each.terms()]
        previewed = repr((self.play.now, self.span, records))
        return hashlib.blake2b(previewed.encode(), digest_size=6).hexdigest()

    def foresee(self) -> Outlook:
        outlook = Outlook(self.span, Preview(), [], self.terms())
        for reaction in self.reactions:
            outlook = reaction.foresee(outlook)
        return outlook

    def live(self) -> TimePassed:
        play, downtime = self.play, self.downtime
        passed = TimePassed(span=self.span, now=play.now + self.span, downtime=downtime is not None)
        for reaction in self.reactions:
            passed = reaction.live(passed)
        play.records.save(Clock(seconds=passed.now))
        play.announce(passed, channel_id=downtime.channel_id if downtime else None)
        return passed
