"""The GM's calendar: the date, every event, and the cards and forms that change them."""

from collections.abc import Iterator, Sequence

from bot.cogs.calendar.actions.dates import DateInFull, NewCalendar
from bot.cogs.calendar.actions.events import ShownEvent
from bot.cogs.calendar.player_views.dates import (
    came_text,
    in_sections,
    quoted,
    rest_text,
    today_text,
    when_text,
)
from bot.core.messages import events
from bot.core.messages.paging import Page
from bot.core.messages.parts import Box, Button, Form, Menu, Message, Option, Tone
from bot.core.messages.text import UNDO_HINT, bold, clip, dotted, lines, plain, small, unstyled
from rules.calendar.agenda import Coming
from rules.calendar.event_news import EventCame, EventHandled, EventsCame
from rules.calendar.event_options import options_of
from rules.calendar.events import CalendarEvent, Occurrence
from rules.checks import signed
from rules.dates.almanac import Almanac
from rules.dates.describing import OUTSIDE, as_typed
from rules.dates.span_dates import SpanDates
from rules.spans import DAY
from rules.stores.amounts import amounts_text
from rules.text.names import counted, listed

EVENTS_A_PAGE = 10
GONE = Message("This event is over, or was deleted. See `/date`.")
EDIT_CALENDAR = Button("Months and weekdays", "calendar.edit")


def today(found: DateInFull, page_number: int) -> Message:
    almanac, now = found.almanac, found.now
    page = Page(found.events, page_number, EVENTS_A_PAGE)
    rows, options = [], []
    for event, when in page.items:
        dates = _when(event, when, almanac, now)
        row = dotted(_name(event), dates, _repeats(event), clip(_effects(event), 120))
        rows.append((when.first if when else event.first, row))
        options.append(Option(event.name, event.key, unstyled(dates)))
    return Message(
        lines(
            None if almanac.has_date else "Days are only counted. See `/campaign calendar`.",
            rest_text(almanac, now),
            "\n".join(in_sections(rows, now)) or "No events. Make one with `/event`.",
        ),
        title=f"📅 {today_text(almanac, now)}",
        footer=dotted("Players see this without the secret events.", page.footer),
        controls=[
            *([Menu("Open an event", "event.open", options)] if options else []),
            *page.buttons("date.page"),
        ],
    )


def _name(event: CalendarEvent) -> str:
    return bold(event.name) + (" (secret)" if event.secret else "")


def _when(event: CalendarEvent, when: Occurrence | None, almanac: Almanac, now: int) -> str:
    if when is None:
        return f"⚠️ {plain(almanac.day_text(event.first * DAY))} has passed"
    return when_text(when.first, when.end, almanac, now)


def _repeats(event: CalendarEvent) -> str | None:
    if event.every is None:
        return None
    every = str(event.every)
    return f"every {every.removeprefix('1 ') if every.count(' ') == 1 else every}"


def _effects(event: CalendarEvent) -> str:
    modifiers = ", ".join(
        f"{each.name} {signed(each.value)}"
        + (f" to {each.on}" if each.on else "")
        + (" (hidden)" if each.hidden or event.secret else "")
        for each in event.modifiers
    )
    on = listed(event.projects) or "all projects"
    return plain(
        dotted(
            modifiers and f"{modifiers} on {on}",
            amounts_text(event.stores, signed=True) if event.stores else None,
            event.opens and f"opens {event.opens}",
        )
    )


def card(shown: ShownEvent) -> Message:
    event, almanac, now = shown[:3]
    when = event.now_or_next(now // DAY, almanac)
    first = when.first if when else event.first
    last = f" to {almanac.day_text((when.end - 1) * DAY)}" if when and event.lasts else ""
    if not event.secret:
        footer = "Players see it in /date, and hear its text when it comes."
    elif event.text:
        footer = "Players hear only its text, when it comes."
    else:
        footer = "Players never hear of it" + ("." if event.opens else ", so it stops no clock.")
    if event.secret and event.stores:
        footer += " They do see the common store change, as if by your hand."
    return Message(
        lines(
            dotted(plain(almanac.full_day_text(first * DAY) + last), _repeats(event)),
            _effects(event),
            *quoted(event.text),
            *(plain(each.opening) for each in shown.came.events) if shown.came else (),
            *map(_lack_text, shown.came.events) if shown.came else (),
        ),
        title=f"{'Secret event' if event.secret else 'Event'}: {plain(event.name)}",
        footer=footer,
        controls=[
            Button("Name and dates", "event.edit", [event.key, "dates"]),
            Button("What it does", "event.edit", [event.key, "effects"]),
            Button("Delete", "event.delete", [event.key], "danger"),
        ],
    )


def event_form(shown: ShownEvent, part: str) -> Form:
    event = shown.event
    typed = options_of(event, shown.almanac)

    def box(option: str, label: str, example: str, note: str | None = None) -> Box:
        value = getattr(typed, option) or ""
        return Box(option, label, value, note, example, option == "when", long=option == "text")

    secrecy = [Option("Public", "no"), Option("Secret", "yes")]
    boxes = {
        "dates": [
            Box("name", "Name", event.name),
            box("when", "When it first comes", "9 May", "A date, or a span from now."),
            box("every", "Repeats every", "year"),
            box("lasts", "Lasts", "3 months"),
            Box("secret", "Who knows of it", "yes" if event.secret else "no", options=secrecy),
        ],
        "effects": [
            box("text", "What the table is told when it comes", "Snow closes the pass."),
            box("modifier", "Modifier on projects while it lasts", "frost -2"),
            box("projects", "On which projects", "East Gate, Road", "Leave empty for all."),
            box("stores", "Change to the common store", "+300 meals"),
            box("opens", "Opens", "Hold the gate", "A piece of an adventure, or a hidden task."),
        ],
    }
    return Form(f"Event: {event.name}", "event.save", boxes[part], [event.key])


def deleted(event: CalendarEvent) -> Message:
    return Message(f"Deleted the event {bold(event.name)}. {UNDO_HINT}")


def calendar_set(new: NewCalendar) -> Message:
    almanac, calendar = new.almanac, new.almanac.calendar
    festivals = len(calendar.months) - len(calendar.true_months)
    shape = dotted(
        counted(sum(month.days for month in calendar.months), "day") + " a year",
        counted(len(calendar.true_months), "month"),
        counted(festivals, "festival") if festivals else None,
        counted(len(calendar.weekdays), "weekday"),
    )
    return Message(
        lines(
            shape if almanac.own_calendar else None,
            rest_text(almanac, new.now) or "No rest days. Name some with the option “rest”.",
            *(f"⚠️ {plain(remark)}" for remark in new.remarks),
            "No time has passed. For seasons and surprises, see `/event`.",
        ),
        title=f"📅 {today_text(almanac, new.now)}",
        tone=Tone.ATTENTION if new.remarks else Tone.GOOD,
        controls=[EDIT_CALENDAR],
    )


def calendar_form(current: NewCalendar) -> Form:
    almanac = current.almanac
    typed = as_typed(almanac, current.now, "\n")
    date = almanac.day_text(current.now) if almanac.has_date else ""
    months = f"One a line. For leap years: Thaw 30/31. A festival: Midsummer 1 ({OUTSIDE})."
    leap = "Such as every 4 years. Ours is gregorian."
    boxes = [
        Box("date", "Today", date, "Start with its weekday, to set that.", "Anvil, 3 Harvest 412"),
        Box("months", "Months, each with its days", typed.months or "", months, long=True),
        Box("weekdays", "Weekdays", typed.weekdays or "", required=False, long=True),
        Box("leap", "Leap years", typed.leap or "", leap, required=False),
        Box("years", "Label for years", typed.years or "", "# is the number.", "# DR", False),
    ]
    return Form("The campaign's calendar", "calendar.save", boxes)


def coming_rows(comings: Sequence[Coming], dates: SpanDates) -> Iterator[str]:
    for event, day, times in comings:
        when = plain(dates.day(day + 1))
        when = f"{times:,} times, from {when}" if times > 1 else when
        yield f"📅 {dotted(_name(event), when, _effects(event))}"


def came_rows(came: EventsCame | None) -> Iterator[str]:
    for each in came.events if came else ():
        when = came_text(each.when.first, each.times, came.almanac) if came else ""
        yield f"📅 {dotted(_name(each.event), when)}"
        if lack := _lack_text(each):
            yield lack
        if each.opening:
            yield small(plain(each.opening))


def _lack_text(came: EventCame) -> str | None:
    if not came.lacked:
        return None
    gives = any(each.hundredths > 0 for each in came.event.stores)
    return (
        f"⚠️ The common store was {clip(plain(amounts_text(came.lacked)), 300)} short. "
        f"The event took what there was{', and still gave its goods' if gives else ''}."
    )


@events.line.register
def _came_line(came: EventsCame) -> str:
    return "\n".join(came_rows(came))


@events.why.register
def _came_why(came: EventsCame) -> Message:
    return Message(_came_line(came))


@events.line.register
def _handled(handled: EventHandled) -> str:
    return f"{handled.how.capitalize()} the event {bold(handled.name)}."
