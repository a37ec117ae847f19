"""Renaming a character, and giving one to another player. `reactions.py` lists what follows."""

import re

from bot.cogs.characters.actions import cast
from bot.cogs.characters.actions.characters import character_called
from bot.cogs.housekeeping.actions import reactions
from bot.core.play import Play
from bot.core.questions import ask_whether
from rules.characters import MAX_CHARACTERS_A_PLAYER, Character, Player, user_shelf
from rules.errors import Refusal
from rules.learning.downtime import DowntimePlan
from rules.learning.lessons import StudyRequest
from rules.marks import Holds, NameOf
from rules.model import Record
from rules.research.requests import Discovery, notes_shelf
from rules.sheets.handover import CharacterGiven, Renamed, RenameTold, with_new_name
from rules.stored.marked import can_hold, every_field
from rules.text.names import clean_name, counted
from storage import outbox


def rename(play: Play, typed: str | None, new_name: str) -> Renamed:
    character, name = _meant(play, typed), clean_name(new_name)
    is_npc = character.owner_id is None
    if name == character.name:
        raise Refusal(f"{name} has that name already.")
    namesake = character_called(play, name, npc=is_npc)
    if namesake and namesake.key != character.key:
        raise Refusal(f"There is already a character called {namesake.name}. Pick another name.")
    for record in _records_naming(play, character):
        if (changed := with_new_name(record, character.key, character.name, name)) != record:
            play.records.save(_with_plan_text(changed, character.name, name))
    play.records.save(character.but(name=name))
    outbox.redraw_cards(play.unit)
    renamed = Renamed(change=RenameTold(was=character.name, name=name), is_npc=is_npc)
    play.announce(renamed)
    return renamed


def _with_plan_text(record: Record, was: str, name: str) -> Record:
    """A plan's form opens with its text as typed, which must still name its teacher."""
    if not isinstance(record, DowntimePlan):
        return record
    return record.but(
        text=re.sub(rf"(?i)(?<!\w){re.escape(was)}(?!\w)", lambda _: name, record.text)
    )


def _meant(play: Play, typed: str | None) -> Character:
    if character := cast.character_meant(play, typed):
        return character
    raise Refusal("You have no character of your own. Pick a name from /character list.")


def _records_naming(play: Play, character: Character) -> list[Record]:
    """Those that hold their key, and plans and requests to study, which name a teacher."""
    found: dict[tuple[str, str], Record] = {}
    for kind in filter(_copies_names, Record.types.values()):
        words = [character.key]
        if kind in (DowntimePlan, StudyRequest) and _is_the_teacher_of_that_name(play, character):
            words.append(character.name)
        found |= {(kind.stored_as, r.key): r for r in play.records.mentioning(kind, words)}
    return list(found.values())


def _copies_names(kind: type[Record]) -> bool:
    has_name_of = any(marked.mark(NameOf) for _, _, marked in every_field(kind))
    return has_name_of or can_hold(kind, Holds.CHARACTER_NAME)


def _is_the_teacher_of_that_name(play: Play, character: Character) -> bool:
    """Of an NPC and a player's character with one name, a plan is taken to mean the player's."""
    return bool(character.owner_id) or not character_called(play, character.name, npc=False)


def give(play: Play, typed: str | None, user_id: int, *, is_bot: bool = False) -> Character | None:
    """A player may give their own character, and a GM anyone's. None if they think better of it."""
    character = _meant(play, typed)
    theirs = play.records.shelf(Character, user_shelf(user_id))
    if is_bot:
        raise Refusal("A bot cannot play a character. Pick a person.")
    if character.owner_id == user_id:
        raise Refusal(f"{character.name} is theirs already.")
    if len(theirs) >= MAX_CHARACTERS_A_PLAYER:
        raise Refusal(f"They have {MAX_CHARACTERS_A_PLAYER} characters, and can have no more.")
    if character.owner_id is None and character_called(play, character.name, npc=False):
        raise Refusal(f"A player's character is called {character.name}. Rename this one first.")
    if not _may_pass_on_discoveries(play, character):
        return None
    given = character.but(owner_id=user_id)
    play.records.save(given)
    for react in reactions.CHARACTER_GIVEN:
        react(play, character, user_id)
    if usual := _usual_after_gift(play, user_id, theirs, given):
        play.records.save(Player(key=str(user_id), user_id=user_id, character=usual.key))
    play.announce(CharacterGiven(name=given.name, to=user_id))
    return given


def _may_pass_on_discoveries(play: Play, character: Character) -> bool:
    """Ask first, since an undo cannot make anyone forget what they have read."""
    if not (found := play.records.count(Discovery, notes_shelf(character.key))):
        return True
    prompt = (
        f"{character.name} has {counted(found, 'discovery', 'discoveries')} from research. "
        "The new player can read them all, private ones too."
    )
    return ask_whether(play, prompt, "Give the character", "Keep the character")


def _usual_after_gift(
    play: Play, user_id: int, theirs: list[Character], given: Character
) -> Character | None:
    """A gift never changes whom somebody is playing."""
    if play.records.get(Player, str(user_id)) or len(theirs) > 1:
        return None
    return theirs[0] if theirs else given
