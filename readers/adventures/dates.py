"""Reading a calendar or an event."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from readers.adventures.bodies import names_a_field, yes_or_no
from readers.adventures.drafts import PieceDraft
from readers.adventures.inline import bare, one_line
from readers.adventures.outline import HeadedText
from rules.adventures.pieces import CalendarPiece, EventPiece, Piece
from rules.calendar.event_options import EventOptions, with_date, with_settings
from rules.calendar.events import CalendarEvent
from rules.dates.almanac import Almanac
from rules.dates.calendars import OURS
from rules.dates.describing import CalendarOptions, described
from rules.dates.reading import NotADate, read_date
from rules.text.names import fold, plain_dashes

CALENDAR_FIELDS = {name: name for name in CalendarOptions.model_fields}
EVENT_FIELDS = {name: name for name in EventOptions.model_fields} | {"modifiers": "modifier"}


def is_an_event(section: HeadedText) -> bool:
    """Notes often have "when: at night", so it takes a figure there, or a second field."""
    items = [text.in_full() for each in section.lists for text in each.texts if not text.depth]
    whens = [item for item in items if fold(bare(item)).startswith("when:")]
    fields = sum(names_a_field(bare(item), EVENT_FIELDS) for item in items)
    return bool(whens) and (fields > 1 or any(map(str.isdigit, whens[0])))


def read_calendar(draft: PieceDraft) -> CalendarPiece | None:
    values = _values(draft, CALENDAR_FIELDS, told=None)
    piece = draft.finished(CalendarPiece, values)
    with draft.mistakes.at(draft.line_of("name")):
        if piece:
            described(Almanac(), piece, 0)
    return piece


def read_event(draft: PieceDraft) -> EventPiece | None:
    values = _values(draft, EVENT_FIELDS, told="text")
    event = CalendarEvent(key="", name=draft.name, first=0)
    for name in (each for each in EventOptions.model_fields if each in values):
        with draft.mistakes.at(draft.line_of(name)):
            text = values.pop(name)
            values[name] = yes_or_no(text) if name == "secret" else text
            event = with_settings(event, EventOptions(**{name: values[name]}))
            if name == "opens":
                draft.require_piece(text)
    return draft.finished(EventPiece, values)


def _values(draft: PieceDraft, names: Mapping[str, str], told: str | None) -> dict[str, Any]:
    """A quotation is the field `told`, or else a note."""
    body, fields = draft.fields(names, repeatable=("modifier", "stores"), told=told)
    values = {name: one_line(item.text) for name, item in fields.items()}
    values |= {name: plain_dashes(values[name]) for name in values.keys() - {told, "opens"}}
    if (quotation := body.quotation) and quotation.text:
        if told:
            values[told] = quotation.text  # with its line breaks
        else:
            body.note(quotation.text)
    list(draft.parts())
    return values


def check_dates(read: Iterable[tuple[PieceDraft, Piece]]) -> None:
    """By the file's calendar. With none, a date may be of a world that the campaign knows."""
    read = list(read)
    calendar = next((piece for _, piece in read if isinstance(piece, CalendarPiece)), None)
    almanac = calendar and described(Almanac(), calendar, 0)
    for draft, piece in read:
        if isinstance(piece, EventPiece) and piece.when:
            draft.mistakes.file = draft.file
            with draft.mistakes.at(draft.line_of("when")):
                if almanac:
                    lasting = EventOptions(every=piece.every, lasts=piece.lasts)
                    event = with_settings(CalendarEvent(key="", name="", first=0), lasting)
                    with_date(event, piece.when, almanac, 0)
                else:
                    with suppress(NotADate):
                        read_date(piece.when, OURS, lambda _, answers: answers[0])
