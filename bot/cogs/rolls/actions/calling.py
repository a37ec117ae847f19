"""What a GM does with a call: make it, roll for those who are away, and close it."""

from bot.cogs.characters.actions import cast, skills
from bot.cogs.rolls.actions import called_rolls, contests, posted_calls
from bot.core.play import Play
from rules.characters import Character
from rules.checks import read_timed_modifiers
from rules.errors import Refusal
from rules.rolling.calls import OPEN_CALLS, Call, CalledInSecret, CallMode
from rules.rolling.rolls import split_check
from rules.text.names import fold

MAX_OPEN = 100
MAX_MODIFIERS = 6


def call_for(
    play: Play,
    check: str,
    who: str | None = None,
    modifier: str | None = None,
    mode: CallMode = CallMode.EACH,
    versus: str | None = None,
    *,
    secret: bool = False,
) -> Call | CalledInSecret:
    """Post a card, on which NPCs roll at once. In secret everyone does, and nothing is posted."""
    play.require_gm()
    check, inline = split_check(check)
    if check.isdecimal():
        raise Refusal("Call for a skill or attribute, such as Per. For a number, use /roll.")
    modifiers = (*inline, *read_timed_modifiers(modifier))
    if len(modifiers) > MAX_MODIFIERS:
        raise Refusal(f"A call takes up to {MAX_MODIFIERS} modifiers. Add some of them together.")
    for_everyone = not who or _is_party(play, who)
    people = _named(play, who) if who and not for_everyone else cast.party(play)
    posted_calls.require_room(len(people))
    skill = skills.campaign_skill(play, check, query_slips=True)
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
    )
    return _in_secret(play, call, people) if secret else _post(play, call, people)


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
    call = call.answered_by(
        called_rolls.roll_for(play, call, [p for p in people if not p.owner_id])
    )
    posted_calls.save(play, call, call.called)
    return call


def roll_for_absent(play: Play, key: str, character: str | None = None) -> Call:
    """Roll for one who has yet to, or for all of them."""
    play.require_gm()
    call = posted_calls.open_call(play, key)
    keys = [each.character for each in call.awaited if character in (None, each.character)]
    if not (people := play.records.many(Character, keys)):
        raise Refusal("They have already rolled." if character else "Nobody is left to roll for.")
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
