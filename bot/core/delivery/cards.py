"""Cards: messages that show a record as it is now. Each subject registers how to draw its own."""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.core.messages import events
from bot.core.messages.parts import Message
from bot.core.messages.text import dotted
from bot.core.play import Play
from rules.model import Record, Told
from storage import campaigns
from storage.records import Address

R = TypeVar("R", bound=Record)
GONE = Message("↩ This was undone or deleted.")

_for_gms: dict[str, Callable[[Play, Any], Message]] = {}
_when_gone: dict[str, Message] = {}
_for_the_table: dict[str, Callable[[Play, Any], Told]] = {}


def gm_card(kind: type[R], draw: Callable[[Play, R], Message], gone: Message = GONE) -> None:
    """`gone` is what the card says once its record has been deleted."""
    _for_gms[kind.stored_as] = draw
    _when_gone[kind.stored_as] = gone


def table_card(kind: type[R], tell: Callable[[Play, R], Told]) -> None:
    """A public card is a told event, so that it can hold no secret."""
    _for_the_table[kind.stored_as] = tell


def draw_for_gm(play: Play, address: Address) -> Message:
    """All of a GM's campaigns share one DM channel, so one who has several is told which it is."""
    play.require_gm()
    record = play.records.get(Record.types[address.kind], address.key)
    if record is None:
        return _when_gone.get(address.kind, GONE)
    card = _for_gms[address.kind](play, record)
    if card.title and campaigns.runs_another(play.unit):
        return card.but(footer=dotted(play.campaign.name, card.footer))
    return card


def draw_for_table(play: Play, address: Address) -> Message:
    record = play.records.get(Record.types[address.kind], address.key)
    return events.message(_for_the_table[address.kind](play, record)) if record else GONE
