"""Finding the characters and crews that a command means."""

from collections import Counter
from collections.abc import Sequence

from bot.actions.levels import newcomer_stats
from bot.actions.play import Play
from bot.actions.questions import ask
from rules.characters import Character, Crew, Player, user_shelf
from rules.errors import Refusal
from rules.names import choose, fold, listed, matches

WHOLE_PARTY = "The whole party"
NOT_YOURS = "That character is gone, or is not yours."
NOBODY_LEFT = "That crew has nobody left in it. Add members with /crew add."
SEE_LIST = "See /character list."


def own_characters(play: Play) -> list[Character]:
    play.require_campaign()
    return play.records.shelf(Character, user_shelf(play.caller.user_id))


def playable(play: Play) -> dict[str, Character]:
    """Whom the caller may play, by name: their own characters or, for a GM, anyone."""
    characters = play.records.all(Character) if play.is_gm else own_characters(play)
    uses = Counter(fold(character.name) for character in characters)
    # Both namesakes are marked, or a GM who meant the NPC would act in public for the player.
    return {
        f"{character.name} ({'player' if character.owner_id else 'NPC'})"
        if uses[fold(character.name)] > 1
        else character.name: character
        for character in sorted(characters, key=lambda character: fold(character.name))
    }


def character_named(play: Play, typed: str) -> Character:
    what = "character" if play.is_gm else "character of yours"
    return choose(typed, playable(play), what, SEE_LIST)


def usual_character(play: Play) -> Character | None:
    """The character that the caller plays when they name none."""
    own = own_characters(play)
    chosen = {p.character for p in play.records.shelf(Player, user_shelf(play.caller.user_id))}
    usual = [character for character in own if character.key in chosen] or own
    if len(usual) > 1:
        names = listed([character.name for character in usual], "or")
        raise Refusal(f"Are you playing {names}? Pick one with /character use.")
    return usual[0] if usual else None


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
        raise newcomer_stats(skills, attributes)
    return character


def may_play(play: Play, character: Character) -> bool:
    return character.owner_id == play.caller.user_id or play.is_gm


def party(play: Play) -> list[Character]:
    """Every character that has a player."""
    return [character for character in play.records.all(Character) if character.owner_id]


def crews(play: Play) -> dict[str, Crew]:
    play.require_gm()
    return {crew.name: crew for crew in play.records.all(Crew)}


def character_or_crew(play: Play, typed: str) -> tuple[Crew | None, list[Character]]:
    """For a GM: the crew with this name and its members, or just the one character."""
    named = characters_and_crews(play)
    fitting = [named[name] for name in matches(typed, named)]
    keys = {each.key for each in fitting}
    # "Mas" means the Masons, although it also starts the name of each of them.
    whole = [c for c in fitting if isinstance(c, Crew) and {*c.members, c.key} >= keys]
    found = whole[0] if whole else choose(typed, named, "character or crew", "See /crew list.")
    if isinstance(found, Crew):
        return found, play.records.many(Character, found.members)
    return None, [found]


def characters_and_crews(play: Play) -> dict[str, Character | Crew]:
    named: dict[str, Character | Crew] = {**crews(play)}
    taken = {fold(name) for name in named}
    for name, character in playable(play).items():
        named[f"{name} (character)" if fold(name) in taken else name] = character
    return named
