"""Rolling any dice, and the damage of a hit."""

from functools import partial

from bot.cogs.characters.actions import cast, levels
from bot.cogs.rolls.actions import rolls
from bot.core.lookups import standing_entry
from bot.core.play import Play
from bot.core.questions import Blank, ask_text
from rules.arms import MAX_WEAPONS, Arms, Weapon
from rules.characters import Character
from rules.checks import any_hidden, read_modifiers, total
from rules.dice import Throw
from rules.errors import Refusal
from rules.rolling.calls import CallChanged
from rules.rolling.contests import Contested, RolledAtHiddenLevel, RolledForNpc
from rules.rolling.fighting import stroke_of
from rules.rolling.formulas import Formula, Stroke, read_formula, starts_as_dice
from rules.rolling.rolls import Rolled, RolledInSecret
from rules.rolling.thrown import DiceForTheGm, DiceRolled, throw


def are_dice(play: Play, check: str, character: str | None) -> bool:
    """A skill on the sheet, such as 3D Printing, comes first."""
    who = _roller(play, character) if starts_as_dice(check) else None
    return starts_as_dice(check) and not (who and who.skills_fitting(check))


def _roller(play: Play, character: str | None) -> Character | None:
    """Dice need no character, so nobody is asked to make or pick one."""
    play.require_campaign()
    if character:
        return cast.character_named(play, character)
    try:
        return None if play.is_gm else cast.usual_character(play)
    except Refusal:
        return None


def roll(
    play: Play,
    typed: str,
    modifier: str | None = None,
    character: str | None = None,
    entered: int | None = None,
    *,
    secret: bool = False,
) -> DiceForTheGm | None:
    """What is returned is for the GM's eyes alone."""
    return roll_for(play, _roller(play, character), typed, modifier, entered, secret=secret)


def roll_for(
    play: Play,
    who: Character | None,
    typed: str,
    modifier: str | None,
    entered: int | None = None,
    *,
    secret: bool,
) -> DiceForTheGm | None:
    strokes: list[Stroke] = []

    def stroke_of_the_roller(stroke: Stroke) -> Throw:
        nonlocal who
        who = who or cast.acting_character(play, None, attributes=["ST"])
        strokes.append(stroke)
        return _stroke(who, stroke)

    formula = read_formula(typed, stroke_of_the_roller)
    modifiers = read_modifiers(modifier)
    if any_hidden(modifiers):
        raise Refusal("Dice show their total, so nothing on them can be hidden. Use secret:true.")
    if modifiers and formula.times != 1:
        raise Refusal("Put the modifier among the dice, to show whether it is multiplied.")
    label = formula.label or "".join(strokes[:1])
    formula = formula.but(adds=formula.adds + total(modifiers), label=label)
    play.claim(f"roll {play.caller.interaction_id}")
    return _throw(play, who, formula, entered, secret=secret)


def _stroke(who: Character, stroke: Stroke) -> Throw:
    if not getattr(who.arms, stroke):
        levels.require_stats(who, attributes=["ST"])
    return stroke_of(who, stroke)


def _throw(
    play: Play, who: Character | None, formula: Formula, entered: int | None, *, secret: bool
) -> DiceForTheGm | None:
    if entered is not None:
        rolls.require_may_enter_dice(play, level_is_visible=not secret)
    thrown = throw(formula, play.dice, "secret" if secret else "dice", entered)
    rolled = DiceRolled(
        character_key=who.key if who else None,
        character=who.name if who else None,
        label=formula.label,
        total=thrown.total,
        is_damage=formula.is_damage,
        damage_type=formula.damage_type,
        thrown=thrown,
    )
    is_npc = who is not None and who.owner_id is None
    if not (secret or is_npc):
        play.announce(rolled)
        return None
    in_full = DiceForTheGm(rolled=rolled, is_npc=is_npc, is_secret=secret, by_gm=play.is_gm)
    play.announce(in_full)
    if not play.is_gm:
        play.tell_gms(in_full)
    return in_full if play.is_gm else None


def roll_damage(play: Play, entry_id: int, place: int) -> DiceForTheGm | None:
    """Once for each hit. The damage of a secret attack is secret too."""
    hit, is_secret = _hit_in(play, entry_id)
    who = play.records.get(Character, hit.character_key or "")
    if who is None or not cast.may_play(play, who) or (is_secret and not play.is_gm):
        raise Refusal("Only that character's player, or a GM, rolls its damage.")
    play.once(f"damage {entry_id}", "That hit's damage has been rolled. For more hits, use /roll.")
    play.claim(f"roll {entry_id}")  # undoing the attack takes its damage too
    blow = hit.hits[place]
    formula = read_formula(blow.damage or _asked(play, who, blow.name), partial(_stroke, who))
    label = " ".join(filter(None, [blow.name, formula.label and f"({formula.label})"]))
    return _throw(play, who, formula.but(is_damage=True, label=label), None, secret=is_secret)


def _hit_in(play: Play, entry_id: int) -> tuple[Rolled, bool]:
    taken_back = "That attack was taken back, so it does no damage."
    for event in standing_entry(play, entry_id, taken_back).events:
        match event:
            case Rolled():
                return event, False
            case RolledForNpc() | RolledAtHiddenLevel() | Contested() | RolledInSecret():
                return event.rolled, isinstance(event, RolledInSecret)
            case CallChanged():
                return next(each.rolled for each in event.call.called if each.rolled), False
    raise Refusal(taken_back)


def _asked(play: Play, who: Character, skill: str) -> str:
    """The damage of a weapon skill for which the sheet has no weapon. It is remembered."""
    if known := [each for each in who.arms.weapons if each.name == skill and each.damage]:
        return known[0].damage or ""
    note = "Dice, or thrust or swing, and the type. I remember it."
    blanks = {"damage": Blank(f"Damage of {skill}", note, "sw+1 cut")}
    damage = ask_text(play, f"About {who.name}", blanks)["damage"]
    if len(who.arms.weapons) < MAX_WEAPONS:
        typed = Arms(weapons=(Weapon(name=skill, damage=damage),))
        play.records.save(who.but(arms=who.arms.amended(typed)))
    return damage
