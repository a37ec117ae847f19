"""Making the rolls of a call."""

from collections.abc import Sequence

from bot.cogs.characters.actions import cast, levels
from bot.cogs.rolls.actions import checks, luck, posted_calls, rolls
from bot.core.play import Play
from bot.core.questions import Blank, ask_text
from rules.characters import FORCED, UNSTATED_ATTRIBUTE, Character
from rules.checks import Level, roll_check
from rules.errors import Refusal
from rules.rolling.calls import Call, Called, CallSeen
from rules.rolling.contests import seen
from rules.rolling.nerve import FRIGHT_CHECK, is_unfazeable
from rules.text.names import listed


def awaited(character: Character) -> Called:
    return Called(character=character.key, name=character.name, is_npc=not character.owner_id)


def roll_own(play: Play, key: str) -> CallSeen:
    """A player's tap rolls for each of their characters that the card waits for."""
    call = posted_calls.open_call(play, key)
    answers = []
    for who in _callers_characters(play, call):
        try:
            level = checks.level_of(play, who, call.skill)
        except Refusal:  # they have none, and the card must not wait for them for ever
            level = None
        answers.append(_roll(play, call, who, level))
    return posted_calls.save(play, call.answered_by(answers), answers).told()


def _callers_characters(play: Play, call: Call) -> list[Character]:
    own = cast.own_keys(play)
    theirs = [each for each in call.called if each.character in own]
    if waiting := [each.character for each in theirs if each.is_awaited]:
        return play.records.many(Character, waiting)
    if theirs:
        raise Refusal(f"You have already rolled for {listed(each.name for each in theirs)}.")
    if play.is_gm and not own:
        raise Refusal("You have no character. For those who are away, tap Roll the rest.")
    if not call.for_everyone:
        raise Refusal("The GM has not called on your character for this one.")
    latecomer = cast.usual_character(play) or rolls.newcomer(play, call.skill)
    if call.opposition and call.opposition.character == latecomer.key:
        raise Refusal(f"{latecomer.name} is the other side of this contest, and the GM has rolled.")
    return [latecomer]


def roll_for(
    play: Play, call: Call, people: Sequence[Character], *, secret: bool = False
) -> list[Called]:
    """The GM rolls for people who cannot be asked anything."""
    given = _levels_from_gm(play, call, people)
    found = [given.get(who.key) or checks.best_level(play, who, call.skill) for who in people]
    return [
        _roll(play, call, who, level, secret=secret)
        for who, level in zip(people, found, strict=True)
    ]


def _levels_from_gm(play: Play, call: Call, people: Sequence[Character]) -> dict[str, Level | None]:
    """For sheets that do not say. They serve this roll only, so no player finds a trace of it."""
    unknown = [who for who in people if who.owner_id and checks.was_never_asked(who, call.skill)]
    found = {who.key: _if_untrained(play, who, call.skill) for who in unknown}
    blanks = {who.key: _level_blank(who, call.skill, found[who.key]) for who in unknown}
    forced = FORCED.get(call.skill)
    for key, number in ask_text(play, "Levels that I do not know", blanks).items():
        if number:
            level = rolls.plain_level(number).but(name=call.skill, note="given by the GM")
            found[key] = level.but(forced=forced) if level.base else None
    return found


def _if_untrained(play: Play, who: Character, skill: str) -> Level | None:
    lacked = (*who.untrained, skill, *levels.default_attributes(who, skill))
    return checks.best_level(play, who.but(untrained=lacked), skill)


def _level_blank(who: Character, skill: str, default: Level | None) -> Blank:
    unstated = [each for each in levels.default_attributes(who, skill) if who.stated(each) is None]
    guess = f", with {listed(unstated)} at {UNSTATED_ATTRIBUTE}" if unstated else ""
    empty = f"Empty if untrained: {default.base}{guess}. 0" if default else "Empty"
    note = f"Used only this once. {empty} if they cannot try."
    return Blank(f"{who.name}: {skill}", note, "10", required=False)


def _roll(
    play: Play, call: Call, who: Character, level: Level | None, *, secret: bool = False
) -> Called:
    if call.skill == FRIGHT_CHECK and is_unfazeable(who):
        return awaited(who).but(is_unfazed=True)
    level = level and level.plus(*call.modifiers)
    if level is None or not level.may_be_rolled:
        return awaited(who).but(is_unable=True)
    if not secret:  # a player would see their rust wear off
        checks.note_use(play, who, level)
    check = roll_check(level.value, play.dice, "secret" if secret else "roll")
    rolled = checks.rolled_at(play, who, level, check, secret=secret)
    return awaited(who).but(rolled=rolled, entry=play.caller.interaction_id)


def use_luck(play: Play, key: str) -> CallSeen:
    """In a contest, the other side's roll stands."""
    call = posted_calls.open_call(play, key)
    failed = {
        each.character: (each, each.rolled)
        for each in call.called
        if each.rolled and seen(each.rolled, call.opposition, is_npc=each.is_npc).offers_luck
    }
    who = luck.whose(play, failed)
    called, rolled = failed[who.key]
    lucky = luck.spend(play, who, luck.entry_of(play, called.entry), rolled.check.roll)
    answer = called.but(rolled=rolled.with_luck(lucky))
    return posted_calls.save(play, call.answered_by([answer]), [answer]).told()
