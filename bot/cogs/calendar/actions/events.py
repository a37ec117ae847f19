"""Events on the calendar: making and changing them, and what happens when they come."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from bot.cogs.calendar.actions import snapshot
from bot.cogs.stores.actions import keeping
from bot.cogs.stores.actions.goods import KnownGoods, names_goods
from bot.cogs.tasks.actions import adjust, saving
from bot.cogs.tasks.actions.scheduling import unfinished
from bot.core.lookups import existing
from bot.core.play import Play
from bot.core.questions import ask, ask_if_meant, ask_if_several
from bot.core.reactions import Reactions
from rules.calendar.agenda import Agenda, Coming
from rules.calendar.event_news import EventCame, EventHandled, EventsCame
from rules.calendar.event_options import EventOptions, options_of, with_date, with_settings
from rules.calendar.events import MAX_EVENTS, CalendarEvent, under
from rules.calendar.store_days import cause_of
from rules.dates.almanac import Almanac
from rules.errors import Refusal
from rules.spans import DAY
from rules.stores.amounts import Amount, Amounts
from rules.stores.records import COMMON
from rules.tasks.task import Status, Task
from rules.text.names import choose, clean_name, fold, matches, near_matches


class Openable(NamedTuple):
    key: str
    name: str
    title: str  # tells it from its namesakes
    open: Callable[[Play], str]  # gives what the GM is told. It may ask, or refuse.


# Each lists what one subject has prepared, for an event to open.
on_events_open = Reactions[Callable[[Play], Iterable[Openable]]]()


class ShownEvent(NamedTuple):
    event: CalendarEvent
    almanac: Almanac
    now: int
    came: EventsCame | None = None  # if it was set for today


@on_events_open
def _hidden_tasks(play: Play) -> Iterator[Openable]:
    def open_task(key: str, play: Play) -> str:
        (task,) = play.records.many(Task, [key])
        return f"Opened {adjust.resume(play, task).name}."

    for task in unfinished(play, only=lambda task: task.status is Status.HIDDEN):
        yield Openable(
            task.key, task.name, f"Hidden task: {task.name}", partial(open_task, task.key)
        )


@names_goods
def _goods(play: Play) -> Iterator[Amount]:
    for event in all_of(play):
        yield from event.stores


def openable(play: Play) -> list[Openable]:
    play.require_gm()
    return [each for lister in on_events_open for each in lister(play)]


def all_of(play: Play) -> list[CalendarEvent]:
    return play.records.shelf(CalendarEvent, CalendarEvent.stored_as)


def shown(play: Play, event: CalendarEvent) -> ShownEvent:
    return ShownEvent(event, play.almanac, play.now)


def by_key(play: Play, key: str) -> ShownEvent:
    play.require_gm()
    event = existing(play, CalendarEvent, key, "That event is over, or was deleted. See /date.")
    return shown(play, event)


def make(play: Play, name: str, typed: EventOptions, piece: Openable | None = None) -> ShownEvent:
    """One with the same name and day is replaced. `piece` is given by an adventure."""
    play.require_gm()
    blank = CalendarEvent(key=play.new_key(CalendarEvent), name=clean_name(name), first=0)
    event = _with_options(play, blank, typed, piece)
    for other in all_of(play):
        if (fold(other.name), other.first) == (fold(event.name), event.first):
            return _keep(play, event.but(key=other.key), other)
    if len(all_of(play)) >= MAX_EVENTS:
        raise Refusal(
            f"The calendar holds {MAX_EVENTS} events. Delete some from /date, or have one repeat."
        )
    return _keep(play, event, None)


def change(
    play: Play, key: str, name: str | None, typed: EventOptions, piece: Openable | None = None
) -> ShownEvent:
    """A form gives back every box, so what is as it was shown is left alone."""
    before = by_key(play, key).event
    was = options_of(before, play.almanac)
    typed = typed.but(**{field: None for field, value in typed if value == getattr(was, field)})
    renamed = before if name is None else before.but(name=clean_name(name))
    return _keep(play, _with_options(play, renamed, typed, piece), before)


def delete(play: Play, key: str) -> CalendarEvent:
    event = by_key(play, key).event
    play.records.delete(event)
    play.card(event)
    play.log(EventHandled(name=event.name, how="deleted"))
    bring_projects_up_to_date(play)
    return event


def _with_options(
    play: Play, event: CalendarEvent, typed: EventOptions, piece: Openable | None
) -> CalendarEvent:
    event = with_settings(event, typed, lambda text: KnownGoods(play).change(text))
    if typed.when is not None:
        event = with_date(event, typed.when, play.almanac, play.now, partial(ask, play))
    elif not event.now_or_next(play.now // DAY, play.almanac):
        raise Refusal(f"{event.name} would be over already. Give it a new date too, or delete it.")
    if typed.projects:
        event = event.but(projects=tuple(_project_meant(play, name) for name in event.projects))
    if typed.opens is None:
        return event
    piece = piece or (_piece_called(play, typed.opens) if typed.opens.strip() else None)
    return event.but(opens=piece.name if piece else "", opens_key=piece.key if piece else "")


def _project_meant(play: Play, typed: str) -> str:
    """It may be one that is still to be made."""
    names = list(dict.fromkeys(project.name for project in snapshot.projects(play)))
    if found := matches(typed, names):
        return ask_if_several(play, f"Which project is “{typed}”?", found)
    near, prompt = near_matches(typed, names), f"There is no project called {typed}."
    return (near and ask_if_meant(play, prompt, near, f"{typed}, once there is one")) or typed


def _piece_called(play: Play, typed: str) -> Openable:
    pieces = openable(play)
    names = set(matches(typed, (each.name for each in pieces)))
    if meant := {each.title: each for each in pieces if each.name in names}:
        return meant[ask_if_several(play, f"Which is “{typed}”?", list(meant)[:25])]
    advice = "Name a piece of an adventure, or a hidden task."
    return choose(typed, {each.title: each for each in pieces}, "prepared piece", advice)


def _keep(play: Play, event: CalendarEvent, before: CalendarEvent | None) -> ShownEvent:
    """Today's morning has gone, so an event that is set for today comes at once."""
    play.records.save(event)
    play.card(event)
    play.log(EventHandled(name=event.name, how="changed" if before else "made"), about=event)
    today, came = play.now // DAY, None
    if event.first == today and not (before and before.first == today):
        missing = keeping.move_what_there_is(play, COMMON, event.stores, cause_of(event))
        lacked = {event.key: missing}
        came = bring_on(play, [Coming(event, 0, 1)], today, play.caller.channel_id, lacked)
    if event.modifiers or (before and before.modifiers):
        bring_projects_up_to_date(play)
    return by_key(play, event.key)._replace(came=came)


def bring_on(
    play: Play,
    comings: Sequence[Coming],
    start: int,
    channel_id: int,
    lacked: Mapping[str, Amounts],
) -> EventsCame | None:
    """Tell of the events that have come since the day `start`, and open what they open."""
    if not comings:
        return None
    came = [
        EventCame(event=event, when=when, times=times, lacked=lacked.get(event.key, ()))
        for event, day, times in comings
        if (when := event.last_by(start + day, play.almanac))
    ]
    news = EventsCame(almanac=play.almanac, events=tuple(came))
    if told := news.told():
        play.post(told, channel_id)  # before whatever they open is posted
    news = news.but(events=tuple(each.but(opening=_open(play, each.event)) for each in came))
    play.log(news, channel_id=channel_id)
    return news


def _open(play: Play, event: CalendarEvent) -> str:
    """A piece is opened once. It is tried first, since a refusal must not hold the clock up."""
    if not event.opens:
        return ""
    play.records.save(event.but(opens="", opens_key=""))
    play.card(event)
    piece = next((each for each in openable(play) if each.key == event.opens_key), None)
    if piece is None:
        return f"{event.opens} was not opened, since it is no longer prepared."
    try:
        piece.open(play.rehearsal())
    except Refusal as refusal:
        return f"{event.opens} was not opened. {refusal}"
    return piece.open(play)


def clear_away(play: Play) -> None:
    """After the clock has moved: events that are over for good leave the calendar."""
    for event in all_of(play):
        if not event.now_or_next(play.now // DAY, play.almanac):
            play.records.delete(event)
            play.card(event)
    bring_projects_up_to_date(play)


def bring_projects_up_to_date(play: Play) -> None:
    in_force = Agenda(play.almanac, all_of(play), play.now).under_way(0)
    for project in snapshot.projects(play):
        if under(project, in_force) is not project:
            saving.save(play, project)
