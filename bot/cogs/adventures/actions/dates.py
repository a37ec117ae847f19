"""Making the calendar or an event from its piece, and the piece from it."""

from bot.cogs.adventures.actions import lookup
from bot.cogs.calendar.actions import dates, events
from bot.core.play import Play
from bot.core.questions import ask
from rules.adventures.pieces import CalendarPiece, EventPiece
from rules.adventures.revisions import edits
from rules.calendar.event_options import EventOptions, options_of
from rules.calendar.events import CalendarEvent
from rules.dates.almanac import Almanac
from rules.dates.calendars import OURS
from rules.dates.describing import CalendarOptions, as_typed

USE_THE_FILES, KEEP_MINE = "Use the file's", "Keep the campaign's"


def put_calendar(
    play: Play, new: CalendarPiece, old: CalendarPiece | None, left: list[str]
) -> Almanac:
    """An edit to the file's date does not turn the campaign's back, since play has gone on."""
    changes = edits(old, new, CalendarOptions.model_fields)
    if old and changes.pop("date", None):
        left.append("keeps today's date. To correct that, use /campaign calendar")
    if not old and play.almanac.has_date:
        prompt = f"Today is {play.almanac.day_text(play.now)} here, and {new.date} in the file."
        if ask(play, prompt, [USE_THE_FILES, KEEP_MINE]) == KEEP_MINE:
            return play.almanac
    usual = as_typed(Almanac(), 0)  # what a file leaves out is as in our calendar
    typed = {name: value or getattr(usual, name) or "" for name, value in changes.items()}
    made = dates.describe(play, CalendarOptions(**typed))
    left += (f"has this to note: {remark.rstrip('.')}" for remark in made.remarks)
    return made.almanac


def put_event(
    play: Play,
    adventure_key: str,
    new: EventPiece,
    old: EventPiece | None,
    live: CalendarEvent | None,
) -> CalendarEvent:
    changes = edits(old, new, EventOptions.model_fields)
    typed = {name: value or (False if name == "secret" else "") for name, value in changes.items()}
    piece = None
    if new.opens and "opens" in typed:
        adventure = lookup.by_key(play, adventure_key)
        labels = [p for p in lookup.contents_of(play, adventure).pieces if p != new.label]
        key = lookup.piece_named(play, adventure, new.opens, labels).key
        piece = next((each for each in events.openable(play) if each.key == key), None)
    if live is None:
        return events.make(play, new.name, EventOptions(**typed), piece).event
    name = new.name if old and old.name != new.name else None
    return events.change(play, live.key, name, EventOptions(**typed), piece).event


def calendar_piece(almanac: Almanac, now: int) -> CalendarPiece:
    typed = as_typed(almanac, now)
    if almanac.calendar == OURS:
        typed = CalendarOptions(date=typed.date, rest=typed.rest)
    return CalendarPiece(kind="calendar", name="Calendar", **dict(typed))


def event_piece(event: CalendarEvent, almanac: Almanac) -> EventPiece:
    return EventPiece(kind="event", name=event.name, **dict(options_of(event, almanac)))
