"""An event's options as a GM types them, for the command, its forms, adventure files and export."""

from collections.abc import Callable

from rules.calendar.events import CalendarEvent, EventModifier
from rules.dates.almanac import Almanac
from rules.dates.periods import Period, read_period
from rules.dates.reading import Pick, read_any_moment, refuse_to_guess
from rules.errors import Refusal
from rules.marks import Writing
from rules.model import Frozen
from rules.spans import DAY
from rules.stores.amounts import Amounts, amounts_text, read_change
from rules.tasks.modifiers import modifier_typed, read_with_targets
from rules.tasks.task import MAX_MODIFIERS
from rules.text.lists import split_outside_brackets
from rules.text.names import clean_name, fold, printable

MAX_EVENT_TEXT = 1_000
MAX_PROJECTS_NAMED = 20
_WITHOUT = ("", "none", "never", "once")


class EventOptions(Frozen):
    """None leaves a setting as it is, and empty text takes it off."""

    when: Writing | None = None
    every: Writing | None = None
    lasts: Writing | None = None
    text: Writing | None = None
    secret: bool | None = None
    modifier: Writing | None = None
    projects: Writing | None = None
    stores: Writing | None = None
    opens: Writing | None = None  # the maker finds it


def with_settings(
    event: CalendarEvent, typed: EventOptions, read_goods: Callable[[str], Amounts] = read_change
) -> CalendarEvent:
    """All that can be read without a campaign."""
    if typed.every is not None:
        event = event.but(every=_whole_days(fold(typed.every).removeprefix("every "), "repeats"))
    if typed.lasts is not None:
        event = event.but(lasts=_whole_days(fold(typed.lasts).removeprefix("for "), "lasts"))
    if typed.text is not None:
        event = event.but(text=_text(typed.text))
    if typed.secret is not None:
        event = event.but(secret=typed.secret)
    if typed.modifier is not None:
        event = event.but(modifiers=_modifiers(typed.modifier))
    if typed.projects is not None:
        names = split_outside_brackets(typed.projects, ",;\n")
        if len(names) > MAX_PROJECTS_NAMED:
            raise Refusal(f"An event can name {MAX_PROJECTS_NAMED} projects. For all, name none.")
        event = event.but(projects=tuple(map(clean_name, names)))
    if typed.stores is not None:
        event = event.but(stores=() if fold(typed.stores) in _WITHOUT else read_goods(typed.stores))
    if event.projects and not event.modifiers:
        raise Refusal("The projects are those that its modifier is on. Give one, or name none.")
    return event


def with_date(
    event: CalendarEvent, when: str, almanac: Almanac, now: int, pick: Pick = refuse_to_guess
) -> CalendarEvent:
    """A date with no year is the next, unless the last one still lasts: so it can be winter now."""
    today = now // DAY
    coming = event.but(first=read_any_moment(when, almanac, now, pick) // DAY)
    if event.lasts and almanac.has_date and coming.first > today:
        a_year_ago = almanac.after(now, Period(years=1), -1) // DAY
        begun = event.but(first=read_any_moment(when, almanac, now, pick, a_year_ago) // DAY)
        if begun.first < today < almanac.after(begun.first * DAY, event.lasts) // DAY:
            return begun
    if not coming.now_or_next(today, almanac):
        raise Refusal(
            f"That day, {almanac.day_text(coming.first * DAY)}, has passed: it is "
            f"{almanac.full_day_text(now)}. Give a later one."
        )
    return coming


def _whole_days(typed: str, verb: str) -> Period | None:
    if typed in _WITHOUT:
        return None
    period = read_period({"daily": "day"}.get(typed, typed.removesuffix("ly")))
    if period.seconds % DAY:
        raise Refusal(f"An event {verb} by whole days, weeks, months or years, and not {typed}.")
    return period


def _text(typed: str) -> str:
    text = "\n".join(" ".join(printable(line).split()) for line in typed.splitlines()).strip()
    if len(text) > MAX_EVENT_TEXT:
        raise Refusal(f"That text has {len(text):,} characters. Keep it to {MAX_EVENT_TEXT:,}.")
    return text


def _modifiers(typed: str) -> tuple[EventModifier, ...]:
    found = read_with_targets(typed) if fold(typed) not in _WITHOUT else []
    if len(found) > MAX_MODIFIERS:
        raise Refusal(f"An event can have {MAX_MODIFIERS} modifiers. Give fewer.")
    return tuple(EventModifier(**dict(each), on=on) for each, on in found if each.value)


def options_of(event: CalendarEvent, almanac: Almanac) -> EventOptions:
    """Those that would make it again."""
    return EventOptions(
        when=almanac.day_text(event.first * DAY),
        every=event.every and str(event.every),
        lasts=event.lasts and str(event.lasts),
        text=event.text or None,
        secret=event.secret or None,
        modifier=", ".join(modifier_typed(each, each.on) for each in event.modifiers) or None,
        projects=", ".join(event.projects) or None,
        stores=amounts_text(event.stores, signed=True) if event.stores else None,
        opens=event.opens or None,
    )
