"""Single rolls, Luck on them, and who may enter real dice."""

from collections.abc import Iterable

from bot.cogs.characters.actions import cast
from bot.cogs.characters.actions.skills import skill_or_new
from bot.cogs.rolls.actions import checks, luck
from bot.core.play import Play
from rules.characters import MAX_LEVEL, Character, standard_attribute
from rules.checks import (
    Level,
    Modifier,
    any_hidden,
    read_timed_modifiers,
    require_attemptable,
    roll_check,
)
from rules.errors import Refusal
from rules.rolling.contests import Contested, RolledAtHiddenLevel, RolledForNpc
from rules.rolling.nerve import SELF_CONTROL
from rules.rolling.rolls import Opposition, Rolled, RolledInSecret, split_check


def require_may_enter_dice(play: Play, *, level_is_visible: bool) -> None:
    if play.is_gm:
        return
    if not play.campaign.players_enter_dice:
        raise Refusal(
            "In this campaign only a GM enters real dice. Leave them out, or ask the GM to allow "
            "it in /campaign settings."
        )
    if not level_is_visible:
        raise Refusal("You cannot see this roll's level, so I roll it. Leave the dice out.")


def require_may_hide(play: Play, modifiers: Iterable[Modifier]) -> None:
    if any_hidden(modifiers) and not play.is_gm:
        raise Refusal("Only a GM hides a modifier. Give it another name, with no hidden or secret.")


def roll(
    play: Play,
    check: str,
    modifier: str | None = None,
    character: str | None = None,
    dice: int | None = None,
    *,
    secret: bool = False,
) -> Rolled | RolledForNpc | RolledAtHiddenLevel | None:
    """Roll a skill, attribute or number. What is returned is for the GM's eyes alone."""
    who, rolled = throw(play, check, modifier, character, dice, secret=secret)
    if secret:
        keep_secret(play, rolled)
        return rolled if play.is_gm else None
    if who and who.owner_id is None:
        for_npc = RolledForNpc(rolled=rolled)
        play.announce(for_npc)
        return for_npc
    if rolled.level.is_hidden:
        in_part = RolledAtHiddenLevel(rolled=rolled)
        play.announce(in_part)
        return in_part if play.is_gm else None
    play.announce(rolled)
    return None


def throw(
    play: Play,
    check: str,
    modifier: str | None,
    character: str | None,
    dice: int | None,
    *,
    secret: bool,
) -> tuple[Character | None, Rolled]:
    """Make the roll that /roll's options ask for, and tell nobody yet."""
    modifiers = read_timed_modifiers(modifier)
    who = cast.character_meant(play, character)
    check, inline = split_check(check)
    require_may_hide(play, (*inline, *modifiers))
    if check.isdecimal():
        who = who if character or not play.is_gm else None
        level = plain_level(check)
    else:
        title = checks.title_meant(who, check) or skill_or_new(play, who, check)
        who = who or newcomer(play, title)
        level = checks.level_of(play, who, title)
        if not (secret and who.owner_id not in (None, play.caller.user_id)):
            checks.note_use(play, who, level)  # or its player would see their rust wear off
    level = level.plus(*inline, *modifiers)
    require_attemptable(level)
    if dice is not None:
        require_may_enter_dice(play, level_is_visible=not (secret or level.is_hidden))
    play.claim(f"roll {play.caller.interaction_id}")  # an undo takes its Luck or showing too
    thrown = roll_check(level.value, play.dice, "roll", dice)
    rolled = checks.rolled_at(play, who, level, thrown, secret=secret)
    return who, rolled.but(entered=dice is not None)


def newcomer(play: Play, title: str) -> Character:
    """For a caller with no character: a GM is asked whom they mean, and a player for the level."""
    if title == SELF_CONTROL and not play.is_gm:
        raise Refusal("You have no character yet. Roll the trait's number, as in /roll 12.")
    if checks.usual_spelling(title):
        return cast.acting_character(play, None, [], [checks.score_to_ask(title)])
    attribute = standard_attribute(title)
    return cast.acting_character(
        play, None, [] if attribute else [title], [attribute] if attribute else []
    )


def plain_level(typed: str) -> Level:
    if not typed.isdecimal():
        raise Refusal(f"“{typed}” is not a level. Give a whole number, such as 12.")
    if float(typed) > MAX_LEVEL:
        raise Refusal(f"{typed} is too high. A level goes up to {MAX_LEVEL}.")
    return Level(name="Level", base=int(float(typed)))


def keep_secret(play: Play, rolled: Rolled, opposition: Opposition | None = None) -> RolledInSecret:
    hidden = RolledInSecret(rolled=rolled, by_gm=play.is_gm, opposition=opposition)
    play.announce(hidden)
    if not play.is_gm:
        play.tell_gms(hidden)
    return hidden


def use_luck(play: Play, entry_id: int) -> None:
    """On a single roll or a contest, in which the other side's roll stands."""
    entry = luck.entry_of(play, entry_id)
    kinds = Rolled, Contested, RolledAtHiddenLevel
    event = next(each for each in entry.events if isinstance(each, kinds))
    rolled = event if isinstance(event, Rolled) else event.rolled
    who = luck.whose(play, [rolled.character_key or ""])
    rolled = rolled.with_luck(luck.spend(play, who, entry, rolled.check.roll))
    play.claim(f"roll {entry.id}")
    again = rolled if isinstance(event, Rolled) else event.but(rolled=rolled)
    play.announce(again, channel_id=entry.channel_id)
