"""Game time within an action: reading a typed date, and noting hours that the clock lacks."""

from functools import partial

from bot.core.play import Play
from bot.core.questions import ask
from rules.dates.hours_used import TimeUsed
from rules.dates.reading import read_moment
from rules.dates.span_dates import SpanDates
from rules.spans import HOUR


def moment_ahead(play: Play, typed: str) -> int:
    """The end of a span such as "2 weeks", or the start of a day such as "until 9 May"."""
    return read_moment(typed, play.almanac, play.now, partial(ask, play))


def dates_from_now(play: Play) -> SpanDates:
    return SpanDates(almanac=play.almanac, start=play.now)


def note_time_used(play: Play, key: str, what: str, seconds: int, *, is_work: bool) -> None:
    """So that the GM's desk can offer to move the clock on."""
    if seconds <= 0:
        return
    used = play.records.get(TimeUsed, key)
    if used is None or used.until <= play.now:
        used = TimeUsed(key=key, what=what, since=play.now, seconds=0, is_work=is_work)
    play.records.save(used.but(what=what, seconds=used.seconds + seconds))


def furthest_ahead(play: Play) -> TimeUsed | None:
    """What has run furthest ahead of the clock, if that is an hour or more."""
    ahead = (each for each in play.records.all(TimeUsed) if each.until >= play.now + HOUR)
    return max(ahead, key=lambda each: each.until, default=None)
