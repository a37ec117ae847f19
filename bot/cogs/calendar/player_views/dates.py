"""The date and its events, as the table knows them."""

from collections.abc import Iterator, Sequence

from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import Message
from bot.core.messages.text import bold, dotted, plain, small
from rules.calendar.event_news import DateSeen, DateSet, EventSeen, EventsHeard
from rules.checks import signed
from rules.dates.almanac import Almanac
from rules.spans import DAY
from rules.text.names import counted, listed


def today_text(almanac: Almanac, now: int) -> str:
    text = almanac.clock_text(now) if almanac.has_date else almanac.day_text(now).capitalize()
    return plain(text)


def rest_text(almanac: Almanac, now: int) -> str | None:
    if not almanac.rest:
        return None
    today = " Today is one." if almanac.is_rest_day(now // DAY) else ""
    return f"Rest days: {plain(listed(almanac.rest, limit=12))}.{today}"


def when_text(first: int, end: int | None, almanac: Almanac, now: int) -> str:
    """ "1 December to 28 February 2990 · in 40 days", or for one under way, "until 28 February"."""

    def named(day: int) -> str:
        return plain(almanac.day_text(day * DAY, seen_from=now))

    wait, last = first - now // DAY, (end or first + 1) - 1
    if wait <= 0:
        return f"until {named(last)}" if last > now // DAY else "today"
    dates = named(first) + (f" to {named(last)}" if last > first else "")
    return dotted(dates, "tomorrow" if wait == 1 else f"in {counted(wait, 'day')}")


def in_sections(rows: Sequence[tuple[int, str]], now: int) -> Iterator[str]:
    """Each row comes with its event's first day."""
    for heading, has_come in (("Now", True), ("Ahead", False)):
        if found := [row for first, row in rows if (first <= now // DAY) == has_come]:
            yield from ("", f"**{heading}**", *found)


def today(seen: DateSeen) -> Message:
    almanac, now = seen.almanac, seen.now
    rows = [
        (e.first, dotted(bold(e.name), when_text(e.first, e.end, almanac, now), _modifiers(e)))
        for e in seen.events
    ]
    first = rest_text(almanac, now)
    text = [*([first] if first else []), *(in_sections(rows, now) if rows else ["No events."])]
    return whole(text, "events.txt").but(title=f"📅 {today_text(almanac, now)}")


def _modifiers(event: EventSeen) -> str | None:
    named = ", ".join(f"{plain(each.name)} {signed(each.value)}" for each in event.modifiers)
    return named and f"{named} on {'some ' * event.is_for_some}projects"


def came_text(first: int, times: int, almanac: Almanac) -> str:
    day = plain(almanac.day_text(first * DAY))
    return f"{times:,} times, from {day}" if times > 1 else day


def quoted(text: str) -> list[str]:
    return [f"> {line}" for line in plain(text).splitlines()]


def _heard_rows(heard: EventsHeard) -> Iterator[str]:
    almanac = heard.almanac
    for each in heard.events:
        name = bold(each.name) if each.name else None
        yield f"📅 {dotted(name, came_text(each.first, each.times, almanac))}"
        last = each.end and each.times == 1 and almanac.day_text((each.end - 1) * DAY)
        if terms := dotted(f"until {plain(last)}" if last else None, _modifiers(each)):
            yield small(terms)
        yield from [*quoted(each.text), ""] if each.text else ()


@events.line.register
def _heard_line(heard: EventsHeard) -> str:
    return "\n".join(_heard_rows(heard))


@events.message.register
def _heard(heard: EventsHeard) -> Message:
    return whole(list(_heard_rows(heard)), "events.txt").but(title="On the calendar")


@events.line.register
def _date_set(told: DateSet) -> str:
    rest = rest_text(told.almanac, told.now) or ""
    return f"📅 Today is {bold(told.almanac.full_day_text(told.now))}. {rest}".strip()
