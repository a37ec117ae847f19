"""/roll's one action: it works out what kind of roll is meant."""

import re

from bot.cogs.rolls.actions import contests, dice, reactions, rolls
from bot.core.play import Play
from rules.errors import Refusal
from rules.model import Event
from rules.rolling.reactions import is_reaction
from rules.rolling.rolls import split_check
from rules.text.names import fold

# "3d6 vs 12" is a success roll, as the bot itself writes one, and not dice with a label.
_THREE_DICE_AGAINST = re.compile(r"(?i)^\s*3d6?\s*vs?\.?\s*(?=[0-9]+\s*(?:[^\w\s].*)?$)")


def roll(
    play: Play,
    check: str,
    modifier: str | None = None,
    character: str | None = None,
    entered: int | None = None,
    versus: str | None = None,
    *,
    secret: bool = False,
) -> Event | None:
    """What is returned is for the GM's eyes alone."""
    check = _THREE_DICE_AGAINST.sub("", check)
    if dice.are_dice(play, check, character):
        require_no_opponent(versus)
        return dice.roll(play, check, modifier, character, entered, secret=secret)
    if names_a_reaction(check):
        require_no_opponent(versus)
        return reactions.roll(play, check, modifier, character, entered)
    if versus:
        return contests.roll(play, check, versus, modifier, character, entered, secret=secret)
    return rolls.roll(play, check, modifier, character, entered, secret=secret)


def names_a_reaction(check: str) -> bool:
    return fold(check).startswith("reaction") and is_reaction(split_check(check)[0])


def require_no_opponent(versus: str | None) -> None:
    if versus:
        raise Refusal("That roll has no level, so it cannot be a contest. Leave versus out.")
