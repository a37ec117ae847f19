"""Reaction rolls, and ticking the modifiers that apply."""

from bot.cogs.characters.actions import cast
from bot.cogs.rolls.actions import rolls
from bot.core.lookups import standing_entry
from bot.core.play import Play
from bot.core.questions import ask
from rules.characters import Character
from rules.checks import read_modifiers, roll_check
from rules.errors import Refusal
from rules.rolling.reactions import OfferedModifier, Reacted, modifiers_of
from rules.rolling.rolls import split_check

NOBODY = "Nobody in particular"


def roll(
    play: Play,
    check: str,
    modifier: str | None = None,
    character: str | None = None,
    entered: int | None = None,
) -> Reacted | None:
    """The reaction to a character. If their player rolls it, it goes to the GM."""
    who = _object_of_it(play, character)
    typed = (*split_check(check)[1], *read_modifiers(modifier))
    rolls.require_may_hide(play, typed)
    if entered is not None:
        rolls.require_may_enter_dice(play, level_is_visible=False)
    offered = [OfferedModifier(modifier=each, applies=True) for each in typed]
    reacted = Reacted(
        character_key=who.key if who else None,
        character=who.name if who else None,
        roll=roll_check(0, play.dice, "secret", entered).roll,
        entered=entered is not None,
        offered=(*offered, *(modifiers_of(who) if who else ())),
        by_gm=play.is_gm,
        first_entry=play.caller.interaction_id,
    )
    play.claim(f"roll {reacted.first_entry}")
    play.announce(reacted)
    if not play.is_gm:
        play.tell_gms(reacted)
    return reacted if play.is_gm else None


def _object_of_it(play: Play, character: str | None) -> Character | None:
    if character or not play.is_gm:
        return cast.character_meant(play, character)
    party = {each.name: each for each in cast.party(play)}
    return party.get(ask(play, "A reaction to whom?", [*sorted(party), NOBODY])) if party else None


def tick(play: Play, entry_id: int, place: int) -> Reacted:
    """Apply a modifier, or take it off. The dice stand."""
    play.require_gm()
    undone = "That reaction was undone. See /log, or roll another."
    for event in standing_entry(play, entry_id, undone).events:
        if isinstance(event, Reacted):
            reacted = event.ticked(place)
            play.claim(f"roll {reacted.first_entry}")
            play.log(reacted)
            return reacted
    raise Refusal(undone)
