"""Deleting a character, a crew or a source. `reactions.py` lists what follows from each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.cogs.characters.actions import cast, crews, identity
from bot.cogs.housekeeping.actions import reactions
from bot.cogs.research.actions import source_upkeep
from bot.cogs.stores.actions.on_delete import goods_of
from bot.core.play import Play
from rules.characters import Character, Crew
from rules.model import Noted
from rules.research.sources import Source
from rules.stores.amounts import Amounts
from rules.text.names import counted


class DeletedCrew(NamedTuple):
    crew: Crew
    members_gone: int
    members_kept: int
    goods: Amounts  # from the purses of those who are gone


class DeletedSource(NamedTuple):
    source: Source
    waiting: list[str]  # the characters whose requests it has ended


def delete_character(play: Play, typed: str) -> tuple[Character, Amounts]:
    """With what was in their purse."""
    character = cast.character_named(play, typed)
    play.log(Noted(text=f"Deleted the character {character.name}."))
    return character, _delete_characters(play, [character])


def delete_crew(play: Play, typed: str) -> DeletedCrew:
    """Numbered members go with their crew, unless they are in another."""
    crew, members, _ = crews.by_key(play, crews.named(play, typed).key)
    play.records.delete(crew)
    others = play.records.mentioning(Crew, crew.members)
    elsewhere = {key for other in others for key in other.members}
    numbered = re.compile(rf"{re.escape(crew.name)} \d+")
    gone = [each for each in members if numbered.fullmatch(each.name) and each.key not in elsewhere]
    play.log(Noted(text=f"Deleted the crew {crew.name} and {counted(len(gone), 'NPC')}."))
    for react in reactions.CREW_DELETED:
        react(play, crew)
    goods = _delete_characters(play, gone)
    return DeletedCrew(crew, len(gone), len(members) - len(gone), goods)


def delete_source(play: Play, typed: str) -> DeletedSource:
    """Characters keep what they discovered in it."""
    source = source_upkeep.for_gm(play, typed)
    play.log(Noted(text=f"Deleted the source {source.name}."))
    play.records.delete(source)
    waiting = [name for react in reactions.SOURCE_DELETED for name in react(play, source)]
    return DeletedSource(source, list(dict.fromkeys(waiting)))


def _delete_characters(play: Play, characters: Sequence[Character]) -> Amounts:
    """Gives what was in their purses."""
    names = {each.key: each.name for each in characters}
    goods = goods_of(play, names)
    play.records.delete(*characters)
    for character in characters:
        identity.note_departure(play, character)
    for react in reactions.CHARACTER_DELETED:
        react(play, names)
    return goods
