"""Finding the teachers and sources that a study names."""

from functools import cache, partial

from bot.cogs.characters.actions import cast
from bot.cogs.characters.actions.levels import require_alive
from bot.cogs.research.actions import sources
from bot.cogs.research.actions.found_skills import FoundSkills
from bot.core.play import Play
from rules.characters import NPC_SHELF, Character
from rules.errors import Refusal
from rules.learning.lessons import Faculty
from rules.research.sources import Source
from rules.text.names import fold, matches, starts_with_words
from storage.names import Names

_TITLES = {
    *("a", "the", "my", "old", "master", "mistress", "teacher", "sensei", "doctor", "professor"),
    *("sir", "lady", "lord", "captain", "sergeant", "uncle", "aunt", "father", "mother", "brother"),
}


def teacher_keys(play: Play, search: cast.Search = Names.all) -> dict[str, str]:
    """Those whom the caller may know to exist. To a player, every NPC is a secret."""
    party = {character.name: character.key for character in cast.players_characters(play)}
    if not play.is_gm:
        return party
    # A player's plan names a teacher of the party plainly, whatever the NPCs are called.
    found = cast.playable_names(play, search)
    return {name: each.key for name, each in found.items() if each.shelf == NPC_SHELF} | party


def _is_called(name: str, typed: str) -> bool:
    """Marta is Marta the Fence, but "master" is anyone's master."""
    is_a_name = not _TITLES.issuperset(fold(typed).split())
    return fold(name) == fold(typed) or (is_a_name and starts_with_words(name, typed))


def faculty_for(play: Play, *, players: bool, on_trust: bool) -> Faculty:
    """`players`: the table will hear of this study. `on_trust`: a teacher may have no sheet."""

    @cache
    def teacher(typed: str) -> Character | None:
        if not on_trust:
            advice = "Give them a sheet with /character set, or use the mode teacher with no name."
            key = cast.chosen(typed, partial(teacher_keys, play), "teacher", advice)
            (named,) = play.records.many(Character, [key])
            require_alive(named)
            return named
        keys = teacher_keys(play, cast.matching(typed))
        found = matches(typed, keys)
        if play.is_gm:  # a player may have typed it, and must not find an NPC by one letter
            found = [name for name in found if _is_called(name, typed)]
        return play.records.get(Character, keys[found[0]]) if len(found) == 1 else None

    @cache
    def source(typed: str) -> Source:
        found = sources.source_named(play, typed)
        if players and found.hidden:
            raise Refusal(
                f"{found.name} is hidden from the table, which hears of all study. "
                "A GM can /source reveal it."
            )
        return found

    return Faculty(teacher, source, FoundSkills(play).of)
