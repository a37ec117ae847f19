"""Finding the characters and crews that a command means."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import TypeVar

from bot.cogs.characters.actions.levels import newcomer_stats, require_alive
from bot.core.play import Play
from bot.core.questions import ask
from rules.characters import NPC_SHELF, USER_SHELVES, Character, Crew, Player, user_shelf
from rules.errors import Refusal
from rules.text.names import choose, fold, listed, matches
from storage.names import OFFERED, Listed, Names

T = TypeVar("T")
Search = Callable[[Names], list[Listed]]

WHOLE_PARTY = "The whole party"
NOT_YOURS = "That character is gone, or is not yours."
NOBODY_LEFT = "That crew has nobody left in it. Add members with /crew add."
SEE_LIST = "See /character list."
_AND = r"(?i)(?:^|\s+)(?:and|&)\s+"


def own_keys(play: Play) -> list[str]:
    """Of the caller's characters. Use this where it will do, since it parses no sheet."""
    play.require_campaign()
    return play.records.keys(Character, user_shelf(play.caller.user_id))


def own_characters(play: Play) -> list[Character]:
    return play.records.many(Character, own_keys(play))


def playable_names(play: Play, search: Search = Names.all) -> dict[str, Listed]:
    """Whom the caller may play, by name: their own characters or, for a GM, anyone.

    A GM's cast may be thousands, so only those that the search finds are given.
    """
    if play.is_gm:
        found = set(search(play.records.names(Character)))
    else:
        found = set(play.records.names(Character, user_shelf(play.caller.user_id)).all())
    uses = Counter(each.folded_name for each in found)
    # Both namesakes are marked, or a GM who meant the NPC would act in public for the player.
    return {
        f"{each.name} ({'NPC' if each.shelf == NPC_SHELF else 'player'})"
        if uses[each.folded_name] > 1
        else each.name: each
        for each in sorted(found)
    }


def matching(typed: str) -> Search:
    """A search for the names that `typed` may mean, with or without a mark such as (NPC)."""
    return lambda names: [*names.matching(typed), *_marked(names, typed)]


def completing(typed: str) -> Search:
    """A search for the names to offer. One more is fetched, in case it is the last's namesake."""
    return lambda names: [*names.completing(typed, OFFERED + 1), *_marked(names, typed)]


def _marked(names: Names, typed: str) -> list[Listed]:
    name, bracket, _mark = typed.rpartition("(")
    return names.called(name) if bracket else []


def chosen(typed: str, named: Callable[[Search], Mapping[str, T]], what: str, advice: str) -> T:
    """As `choose`. All the names are read only to suggest one, when nothing matches."""
    found = named(matching(typed))
    return choose(typed, found if matches(typed, found) else named(Names.all), what, advice)


def character_named(play: Play, typed: str) -> Character:
    what = "character" if play.is_gm else "character of yours"
    return by_key(play, chosen(typed, partial(playable_names, play), what, SEE_LIST).key)


def usual_character(play: Play) -> Character | None:
    """The character that the caller plays when they name none."""
    own = own_keys(play)
    shelf = user_shelf(play.caller.user_id)
    picked = {player.character for player in play.records.shelf(Player, shelf)}
    usual = [key for key in own if key in picked] or own
    if len(usual) > 1:
        living = (
            each for each in play.records.many(Character, usual) if not each.condition.is_dead
        )
        usual = [each.key for each in living] or usual
    if len(usual) > 1:
        named = {each.key: each.name for each in play.records.names(Character, shelf).all()}
        names = listed([named[key] for key in usual], "or")
        raise Refusal(f"Are you playing {names}? Pick one with /character use.")
    return play.records.get(Character, usual[0]) if usual else None


def character_meant(play: Play, typed: str | None) -> Character | None:
    """The character that the caller names or, if they name none, their usual one."""
    return character_named(play, typed) if typed else usual_character(play)


def by_key(play: Play, key: str, advice: str = SEE_LIST) -> Character:
    """The character that a button or form was made for, if the caller may play them."""
    character = play.records.get(Character, key)
    if character is None or not may_play(play, character):
        raise Refusal(f"{NOT_YOURS} {advice}")
    return character


def acting_character(
    play: Play, typed: str | None, skills: Sequence[str] = (), attributes: Sequence[str] = ()
) -> Character:
    """The named or usual character. A caller who has none is asked for a name and these stats.

    A GM who has none is asked whom they act for, since the form would add someone to the party.
    """
    character = character_meant(play, typed)
    if character is None and play.is_gm and (by_name := {c.name: c for c in party(play)}):
        prompt = "Who is this for? For an NPC, use the character option."
        return by_name[ask(play, prompt, sorted(by_name))]
    if character is None:
        raise newcomer_stats(skills, attributes, play)
    require_alive(character)
    return character


def may_play(play: Play, character: Character) -> bool:
    return character.owner_id == play.caller.user_id or play.is_gm


def party(play: Play) -> list[Character]:
    """Every living character that has a player."""
    return [each for each in players_characters(play) if not each.condition.is_dead]


def players_characters(play: Play) -> list[Character]:
    """The dead too."""
    return play.records.on_numbered_shelves(Character, USER_SHELVES)


def crews(play: Play) -> dict[str, Crew]:
    play.require_gm()
    return {crew.name: crew for crew in play.records.all(Crew)}


def crew_names(play: Play, search: Search = Names.all) -> dict[str, Listed]:
    play.require_gm()
    return {each.name: each for each in search(play.records.names(Crew))}


def character_and_crew_names(play: Play, search: Search = Names.all) -> dict[str, Listed]:
    """For a GM. Crews come first."""
    named = crew_names(play, search)
    taken = {each.folded_name for each in named.values()}
    for name, each in playable_names(play, search).items():
        named[f"{name} (character)" if fold(name) in taken else name] = each
    return named


def character_or_crew(play: Play, typed: str) -> tuple[Crew | None, list[Character]]:
    """For a GM: the crew with this name and its members, or just the one character."""
    named = character_and_crew_names(play, matching(typed))
    keys = [named[name].key for name in matches(typed, named)]
    # "Mas" means the Masons, although it also starts the name of each of them.
    its_crews = [each.key for each in named.values() if is_crew(each) and each.key in keys]
    for crew in play.records.many(Crew, its_crews):
        if {*crew.members, crew.key}.issuperset(keys):
            return crew, play.records.many(Character, crew.members)
    names = partial(character_and_crew_names, play)
    return None, [by_key(play, chosen(typed, names, "character or crew", "See /crew list.").key)]


def names_in(play: Play, typed: str) -> list[str]:
    """For a GM: the parts of "Ulf, Ida and Masons". One name, such as Salt and Pepper, is whole."""

    def split(text: str, separator: str) -> list[str]:
        is_a_name = matches(text, character_and_crew_names(play, matching(text)))
        return [text] if is_a_name else list(filter(None, re.split(separator, text.strip())))

    parts = split(typed, r"\s*[,;]\s*")
    return [
        name for part in parts for name in (split(part, _AND) if re.search(_AND, part) else [part])
    ]


def is_crew(listed: Listed) -> bool:
    return listed.shelf == Crew.stored_as


def forget_usual(play: Play, keys: Collection[str]) -> None:
    play.records.delete(*play.records.mentioning(Player, keys))
