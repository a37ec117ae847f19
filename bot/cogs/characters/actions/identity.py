"""Keys for new characters and crews. A key is for life, and is never worked out from a name.

So a new name or owner changes one record, and rolls, discoveries and places follow by themselves.
"""

import itertools

from bot.core.play import Play
from rules.characters import Character
from rules.learning.downtime import DowntimePlan
from rules.learning.lessons import StudyRequest
from rules.stored.departed import Departed, departed_shelf
from rules.text.names import key_for


def secret_key(play: Play, kind: str, name: str) -> str:
    """For an NPC or a crew. Seen in a button, it gives away no name, age or count."""
    return key_for(play.caller.interaction_id, kind, name)


def was_first_called(character: Character, name: str) -> bool:
    """A player's character keeps their key through any change of name."""
    return character.key == key_for("player", name)


def key_for_player(play: Play, name: str) -> str:
    """The same in each run of an action, since a chain of forms makes a character several times."""
    records = play.records
    for departed in records.shelf(Departed, departed_shelf(key_for(name))):
        records.delete(departed)
        return departed.key
    later = (key_for("player", name, number) for number in itertools.count(2))
    key = next(
        key
        for key in itertools.chain([key_for("player", name)], later)
        if not (records.get(Character, key) or records.get(Departed, key))
    )
    # A character deleted under 0.1.0 left these behind, and no note of their going.
    records.delete(*records.many(DowntimePlan, [key]), *records.mentioning(StudyRequest, [key]))
    return key


def note_departure(play: Play, character: Character) -> None:
    if character.owner_id:
        heir = "" if play.is_gm else key_for(character.name)
        play.records.save(Departed(key=character.key, heir=heir))
