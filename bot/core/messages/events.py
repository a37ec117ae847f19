"""The three ways in which any event is shown. Each subject registers its own events with them."""

from functools import singledispatch

from bot.core.messages.parts import Message
from bot.core.messages.text import plain
from rules.model import Event, Noted, Said


@singledispatch
def line(event: Event) -> str:
    """The event in a line or two, for the log. Every event must have one."""
    if told := event.told():
        return line(told) if told is not event else _missing(event)
    return _missing(event)


@singledispatch
def message(event: Event) -> Message:
    """The event as a post or a DM."""
    return Message(line(event))


@singledispatch
def why(event: Event) -> Message:
    """The event's whole working."""
    told = event.told()
    return why(told) if told and told is not event else Message(line(event))


@line.register
def _sentence(event: Said | Noted) -> str:
    return plain(event.text)


@why.register
def _note(event: Noted) -> Message:
    return Message(line(event))


def _missing(event: Event) -> str:
    raise NotImplementedError(f"no view gives a line for {event.stored_as}")
