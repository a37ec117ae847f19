"""Quick Contests, and who is on their other side."""

import re

from bot.cogs.characters.actions import cast
from bot.cogs.characters.actions.skills import skill_typed
from bot.cogs.rolls.actions import checks, rolls
from bot.core.play import Play
from rules.characters import Character
from rules.checks import require_attemptable, roll_check
from rules.errors import Refusal
from rules.rolling.contests import Contested
from rules.rolling.rolls import Opposition, RolledInSecret, split_check
from rules.text.names import clean_name, fold

_POSSESSIVE = re.compile("['’][sS]?$")


def roll(
    play: Play,
    check: str,
    versus: str,
    modifier: str | None = None,
    character: str | None = None,
    dice: int | None = None,
    *,
    secret: bool = False,
) -> Contested | RolledInSecret | None:
    """A GM is given the whole contest, and so a private reply, which hides what they typed."""
    against = opposition(play, versus)
    who, rolled = rolls.throw(play, check, modifier, character, dice, secret=secret)
    if who and who.key == against.character:
        raise Refusal(f"{who.name} is on both sides. Name the one who rolls in character.")
    if secret:
        hidden = rolls.keep_secret(play, rolled, against)
        return hidden if play.is_gm else None
    is_npc = who is not None and who.owner_id is None
    contested = Contested(rolled=rolled, opposition=against, is_npc=is_npc)
    play.announce(contested)
    return contested if play.is_gm else None


def opposition(play: Play, typed: str) -> Opposition:
    """Roll for the other side: a number or, from a GM, a character's skill."""
    typed, modifiers = split_check(clean_name(typed, "opponent", limit=100))
    rolls.require_may_hide(play, modifiers)
    if typed.isdecimal():
        who, level = None, rolls.plain_level(typed)
    elif not play.is_gm:  # before any name is looked up, so that this cannot tell who exists
        raise Refusal(
            "Only a GM names an opponent. Give a number, such as versus:12, or ask yours."
        )
    else:
        who, skill = _opponent(play, typed)
        level = checks.level_of(
            play, who, checks.title_meant(who, skill) or skill_typed(who, skill)
        )
        if who.owner_id is None:  # a player would see their rust wear off
            checks.note_use(play, who, level)
    level = level.plus(*modifiers)
    require_attemptable(level)
    check = roll_check(level.value, play.dice, "versus")
    return Opposition(
        name=who.name if who else None,
        character=who.key if who else None,
        level=level,
        check=check,
        is_known=not play.is_gm,
    )


def opponents(play: Play, typed: str) -> list[str]:
    """What to offer a GM: names and then, after a whole name, what that character can roll."""
    play.require_gm()
    names = list(cast.playable_names(play, cast.completing(typed)))
    name, _ = _split_at_name(play, typed[:100])
    if name is None:
        return [f"{name} Per" for name in names]
    rollable = checks.rollable_names(cast.character_named(play, name))
    return [f"{name} {skill}" for skill in rollable] + [f"{each} Per" for each in names]


def _opponent(play: Play, typed: str) -> tuple[Character, str]:
    name, skill = _split_at_name(play, typed)
    if name is None:  # the start of a name will do
        name, _, skill = typed.partition(" ")
        name = _POSSESSIVE.sub("", name) or name
    who = cast.character_named(play, name)
    if not skill:
        raise Refusal(f"Say what {who.name} rolls, as in versus:{who.name} Per.")
    return who, skill


def _split_at_name(play: Play, typed: str) -> tuple[str | None, str]:
    """The longest whole name at the start of "Guard Captain Per", and what follows it."""
    words = typed.split()
    for count in range(len(words), 0, -1):
        start = " ".join(words[:count]).rstrip(":,")
        for name in dict.fromkeys([start, _POSSESSIVE.sub("", start)]):
            if _is_whole_name(play, name):
                return name, " ".join(words[count:])
    return None, typed


def _is_whole_name(play: Play, name: str) -> bool:
    found = cast.playable_names(play, cast.matching(name))
    return any(fold(name) in (fold(shown), each.folded_name) for shown, each in found.items())
