"""The campaign's date: setting it, showing it, and finding the day that a GM names."""

from functools import partial
from typing import NamedTuple

from bot.cogs.calendar.actions import events
from bot.core.dates import moment_ahead
from bot.core.play import Play
from bot.core.questions import ask
from readers.simple_calendar import CalendarFile
from rules.calendar.event_news import DateSeen, DateSet, seen_ahead
from rules.calendar.events import CalendarEvent, Occurrence, redated
from rules.dates.almanac import Almanac
from rules.dates.describing import CalendarOptions, described
from rules.dates.reading import NotADate, without_lead_in
from rules.errors import Refusal
from rules.spans import DAY
from rules.text.names import choose, fold, listed, matches

NEXT_EVENT = "next event"


class NewCalendar(NamedTuple):
    almanac: Almanac
    now: int
    remarks: list[str]


class DateInFull(NamedTuple):
    """What /date shows a GM."""

    almanac: Almanac
    now: int
    events: list[tuple[CalendarEvent, Occurrence | None]]  # None if a new date has passed it by


def today(play: Play) -> DateSeen | DateInFull:
    day, almanac = play.now // DAY, play.almanac
    dated = [(event, event.now_or_next(day, almanac)) for event in events.all_of(play)]
    dated.sort(key=lambda each: each[1].first if each[1] else each[0].first)
    if play.is_gm:
        return DateInFull(almanac, play.now, dated)
    seen = (seen_ahead(event, when) for event, when in dated if when and not event.secret)
    return DateSeen(almanac=almanac, now=play.now, events=tuple(seen))


def current(play: Play) -> NewCalendar:
    play.require_gm()
    return NewCalendar(play.almanac, play.now, [])


def describe(play: Play, typed: CalendarOptions, file: CalendarFile | None = None) -> NewCalendar:
    """No time passes, and events keep their dates."""
    play.require_gm()
    old = start = play.almanac
    if file:
        start = file.almanac.but(first_day=(file.almanac.first_day or 0) - play.now // DAY)
    new = described(start, typed, play.now, partial(ask, play))
    remarks = [f"Left out: {'; '.join(file.left_out)}."] if file and file.left_out else []
    if typed.rest is None and (dropped := [name for name in old.rest if name not in new.rest]):
        remarks.append(f"No longer a rest day: {listed(dropped)}.")
    if new != old:
        play.records.save(new)
        play.announce(DateSet(almanac=new, now=play.now))
        remarks += _redate_events(play, old)
    return NewCalendar(new, play.now, remarks)


def _redate_events(play: Play, old: Almanac) -> list[str]:
    new, day, skipped, moved = play.almanac, play.now // DAY, [], []
    for before in events.all_of(play):
        event = redated(before, old, new)
        play.records.save(event)
        play.card(event)
        if before.first > day >= event.first and not (event.every and event.lasts):
            skipped.append(event.name)
        elif old.has_date and event is before:
            moved.append(event.name)
    events.bring_projects_up_to_date(play)
    remarks = {
        "The new date skips {}, which did not happen. See /date.": skipped,
        "This calendar lacks the month of {}. Check the new dates in /date.": moved,
    }
    return [remark.format(listed(names)) for remark, names in remarks.items() if names]


def events_ahead(play: Play) -> dict[str, tuple[int, CalendarEvent]]:
    """The next day of each, by name, the soonest first."""
    play.require_gm()
    day, found = play.now // DAY, dict[str, tuple[int, CalendarEvent]]()
    ahead = [
        (when.first, e) for e in events.all_of(play) if (when := e.next_after(day, play.almanac))
    ]
    for first, event in sorted(ahead, key=lambda each: each[0]):
        found.setdefault(event.name, (first, event))
    return found


def span_to(play: Play, typed: str) -> int:
    """Read a span, a date, an event's name, or "to next event"."""
    name = without_lead_in(typed) or typed
    ahead = {each: first for each, (first, _) in events_ahead(play).items()}
    if fold(name).removeprefix("the ") == NEXT_EVENT:
        return _next_noticed(play) * DAY - play.now
    if not (name != typed and fold(name) in map(fold, ahead)):
        try:
            return moment_ahead(play, typed) - play.now
        except NotADate as error:
            if not ahead:
                raise
            if not matches(name, ahead):
                raise Refusal(f"{error} Or name an event: {listed(ahead, 'or', 5)}.") from error
    return choose(name, ahead, "event", "See /date.") * DAY - play.now


def _next_noticed(play: Play) -> int:
    day, almanac = play.now // DAY, play.almanac
    coming = (each.next_after(day, almanac) for each in events.all_of(play) if each.is_noticed)
    if days := [when.first for when in coming if when]:
        return min(days)
    if silent := next(iter(events_ahead(play)), None):
        raise Refusal(
            "The table will hear of no event ahead, so a stop would give one away. To go there "
            f"all the same, name it: to {silent}."
        )
    raise Refusal("There is no event ahead. Make one with /event, or give a span or a date.")
