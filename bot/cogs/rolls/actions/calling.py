"""What a GM does with a call: make it, roll for those who are away, and close it."""

from collections.abc import Sequence

from bot.cogs.characters.actions import cast, skills
from bot.cogs.rolls.actions import (
    any_roll,
    called_rolls,
    checks,
    contests,
    dice,
    posted_calls,
    reactions,
)
from bot.core.play import Play
from rules.characters import Character
from rules.checks import read_timed_modifiers
from rules.errors import Refusal
from rules.model import Event
from rules.rolling.calls import OPEN_CALLS, Call, CalledInSecret, CallMode
from rules.rolling.formulas import starts_as_dice
from rules.rolling.nerve import SELF_CONTROL
from rules.rolling.rolls import split_check
from rules.text.names import clean_name, fold
from rules.waits import read_due

MAX_OPEN = 100
MAX_MODIFIERS = 6
MAX_DICE_AT_ONCE = 10  # each is a post


def call_for(
    play: Play,
    check: str,
    who: str | None = None,
    modifier: str | None = None,
    mode: CallMode = CallMode.EACH,
    versus: str | None = None,
    *,
    secret: bool = False,
    due: str | None = None,
) -> Call | CalledInSecret | list[Event]:
    """Post a card, on which NPCs roll at once. In secret everyone does, and nothing is posted."""
    play.require_gm()
    allowed, is_at_once = read_due(due), starts_as_dice(check) or any_roll.names_a_reaction(check)
    if allowed and (secret or is_at_once):
        raise Refusal("That is rolled at once, and waits for nobody. Leave out due.")
    if is_at_once:
        return _at_once(play, check, who, modifier, versus, secret=secret)
    check, inline = split_check(check)
    if check.isdecimal():
        raise Refusal("Call for a skill or attribute, such as Per. For a number, use /roll.")
    modifiers = (*inline, *read_timed_modifiers(modifier))
    if len(modifiers) > MAX_MODIFIERS:
        raise Refusal(f"A call takes up to {MAX_MODIFIERS} modifiers. Add some of them together.")
    for_everyone = not who or _is_party(play, who)
    people = _named(play, who) if who and not for_everyone else cast.party(play)
    posted_calls.require_room(len(people))
    skill = _title_meant(play, check, people, query_slips=True)
    if any(checks.is_a_failing(each, skill) for each in people) or skill == SELF_CONTROL:
        people, for_everyone = _with_that_failing(people, skill), False
    opposition = contests.opposition(play, versus) if versus else None
    if opposition:
        people = [each for each in people if each.key != opposition.character]
        if not (people or for_everyone):
            raise Refusal(f"{opposition.name} is on both sides. Name someone else in who.")
    call = Call(
        key=play.new_key(Call),
        skill=skill,
        channel_id=play.caller.channel_id,
        modifiers=modifiers,
        mode=mode,
        opposition=opposition,
        called=tuple(map(called_rolls.awaited, people)),
        for_everyone=for_everyone,
        due=allowed,
    )
    return _in_secret(play, call, people) if secret else _post(play, call, people)


def unheard_of(play: Play, check: str, who: str | None) -> str | None:
    """What a call would post, if that is on no sheet and not in the rules."""
    if starts_as_dice(check) or any_roll.names_a_reaction(check):
        return None
    people = _named(play, who) if who else cast.party(play)
    title = _title_meant(play, split_check(check)[0], people)
    is_known = title in checks.ANYONE_ROLLS or any(
        checks.is_beyond_skills(p, title) for p in people
    )
    return None if is_known or not skills.is_unheard_of(play, title) else title


def _title_meant(
    play: Play, typed: str, people: Sequence[Character], *, query_slips: bool = False
) -> str:
    """A weapon or a trait must be named in full, and be on the sheet of one of these people."""
    own = (name for each in people for name in checks.names(each))
    title = checks.usual_spelling(typed) or next((n for n in own if fold(n) == fold(typed)), None)
    if not title and any(checks.is_a_failing(each, typed) for each in people):
        title = clean_name(typed, "trait")
    return title or skills.campaign_skill(play, typed, query_slips=query_slips)


def _with_that_failing(people: Sequence[Character], title: str) -> list[Character]:
    if not (tempted := [each for each in people if checks.is_a_failing(each, title)]):
        raise Refusal("None of them has a trait with a self-control roll.")
    for each in tempted:
        checks.require_one_failing(each, title)
    return tempted


def _at_once(
    play: Play,
    check: str,
    who: str | None,
    modifier: str | None,
    versus: str | None,
    *,
    secret: bool,
) -> list[Event]:
    """Dice and reactions have no success to wait for, so each is a /roll that the GM makes."""
    any_roll.require_no_opponent(versus)
    if any_roll.names_a_reaction(check):
        return [reacted] if (reacted := reactions.roll(play, check, modifier, who)) else []
    people = _named(play, who) if who else cast.party(play)
    if not 1 <= len(people) <= MAX_DICE_AT_ONCE:
        raise Refusal(f"Name from 1 to {MAX_DICE_AT_ONCE} characters in who, or use /roll.")
    made = (dice.roll_for(play, each, check, modifier, secret=secret) for each in people)
    return [each for each in made if each]


def _in_secret(play: Play, call: Call, people: list[Character]) -> CalledInSecret:
    if not people:
        raise Refusal("No player has a character yet. Name someone in who, or call in the open.")
    rolls = called_rolls.roll_for(play, call, people, secret=True)
    hidden = CalledInSecret(call=call.answered_by(rolls))
    play.claim(f"roll {play.caller.interaction_id}")
    play.log(hidden)
    return hidden


def _post(play: Play, call: Call, people: list[Character]) -> Call:
    if play.records.count(Call, OPEN_CALLS) >= MAX_OPEN:
        raise Refusal(f"{MAX_OPEN} calls are still waiting for rolls. Close some from /gm.")
    npcs = [each for each in people if not each.owner_id]
    call = call.answered_by(called_rolls.roll_for(play, call, npcs))
    posted_calls.save(play, call, call.called)
    return call


def roll_for_absent(play: Play, key: str, character: str | None = None) -> Call:
    """Roll for one who has yet to, or for all of them."""
    play.require_gm()
    call = posted_calls.open_call(play, key)
    keys = [each.character for each in call.awaited if character in (None, each.character)]
    if not (people := play.records.many(Character, keys)):
        raise Refusal("They have already rolled." if character else "Nobody is left to roll for.")
    return roll_for(play, call, people)


def roll_for(play: Play, call: Call, people: Sequence[Character]) -> Call:
    answers = called_rolls.roll_for(play, call, people)
    call = call.answered_by(answers)
    posted_calls.save(play, call, answers)
    return call


def close(play: Play, key: str) -> Call:
    """The rolls so far stand. There are no more, and no Luck."""
    play.require_gm()
    call = posted_calls.open_call(play, key).but(is_closed=True)
    posted_calls.save(play, call, ())
    return call


def what_to_offer(play: Play) -> list[str]:
    return [*skills.campaign_skills(play), *checks.ANYONE_ROLLS]


def who_to_offer(play: Play, typed: str) -> list[str]:
    """The names that could end a list such as "Murdock, Hi"."""
    earlier, comma, last = typed.rpartition(",")
    names = list(cast.character_and_crew_names(play, cast.completing(last.strip())))
    return [f"{earlier}, {name}" for name in names] if comma else [cast.WHOLE_PARTY, *names]


def _named(play: Play, typed: str) -> list[Character]:
    """Characters and crews, with commas between them. Players' characters come first."""
    names = cast.names_in(play, typed)
    posted_calls.require_room(len(names))
    people: dict[str, Character] = {}
    for name in names:
        found = cast.party(play) if _is_party(play, name) else cast.character_or_crew(play, name)[1]
        people |= {each.key: each for each in found}
    if not people:
        raise Refusal(f"There is nobody in “{typed}”. Name a character, or see /crew list.")
    return sorted(people.values(), key=lambda each: not each.owner_id)


def _is_party(play: Play, typed: str) -> bool:
    return fold(typed) in ("party", fold(cast.WHOLE_PARTY)) and not _is_a_name(play, typed)


def _is_a_name(play: Play, typed: str) -> bool:
    return bool(cast.character_and_crew_names(play, lambda names: names.called(typed)))
