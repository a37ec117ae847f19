"""A character's new name or player. Their key stays, so all that holds it follows by itself."""

from typing import Any, TypeVar

from rules.marks import CharacterName, Holds, NameOf, UserId
from rules.model import Event, Record, Told
from rules.stored.marked import Marked, rewritten

R = TypeVar("R", bound=Record)


class RenameTold(Told, stored_as="character.rename_told"):
    was: CharacterName
    name: CharacterName


class Renamed(Event, stored_as="character.renamed"):
    change: RenameTold
    is_npc: bool

    def told(self) -> RenameTold | None:
        return None if self.is_npc else self.change


class CharacterGiven(Told, stored_as="character.given"):
    name: CharacterName
    to: UserId


def with_new_name(record: R, key: str, was: str, name: str) -> R:
    """A record with the new name wherever it has a copy of the old one."""

    def rename(value: Any, marked: Marked, owner: Any) -> Any:
        if name_of := marked.mark(NameOf):
            return name if getattr(owner, name_of.key_field) == key else value
        return name if value == was and Holds.CHARACTER_NAME in marked.marks else value

    return rewritten(record, rename)
