"""Drawing the outbox's letters, each with the rights that its reader has now."""

import logging

from sqlalchemy.exc import SQLAlchemyError

from bot.core import inbox
from bot.core.delivery import cards
from bot.core.messages import events
from bot.core.messages.parts import Message, Tone
from bot.core.play import Play
from rules.dice import Dice
from rules.errors import Refusal
from rules.model import Record, Told
from storage import outbox
from storage.outbox import Letter, State
from storage.unit import Caller, Unit

log = logging.getLogger(__name__)

TRIES_AFTER_OUR_FAULT = 5

Drawn = Message | State  # a letter's message, or what becomes of a letter that has none


def reader_of(letter: Letter) -> Caller:
    return Caller(0, letter.user_id, campaign_id=letter.campaign_id, likely_record=letter.card)


def draw(letter: Letter, dice: Dice, unit: Unit) -> Drawn:
    try:
        return _message(Play(unit, dice), letter)
    except Refusal:  # they are no longer a GM
        return State.SENT
    except SQLAlchemyError:
        raise
    except Exception:
        log.exception("A message could not be drawn")
        return after_our_fault(letter)


def after_our_fault(letter: Letter) -> State:
    """Unlike an outage, a fault in this program will not pass."""
    return State.DUE if letter.tries < TRIES_AFTER_OUR_FAULT else State.FAILED


def is_routine(letter: Letter, message: Message) -> bool:
    """Whether it is a GM's DM that asks for no decision, and so need not make a phone buzz."""
    if letter.user_id == outbox.CHANNEL or message.tone is Tone.ATTENTION:
        return False
    return not any(isinstance(each, Told) or inbox.asks_to_decide(each) for each in letter.events)


def _message(play: Play, letter: Letter) -> Drawn:
    if letter.card:
        was_never_sent = not letter.message_id and letter.tries == 1
        if was_never_sent and not play.records.get(Record.types[letter.card.kind], letter.card.key):
            return State.SENT
        draw_card = cards.draw_for_table if letter.user_id == outbox.CHANNEL else cards.draw_for_gm
        return draw_card(play, letter.card)
    (event,) = letter.events
    if not isinstance(event, Told):
        play.require_gm()
    return events.message(event)
