"""Making and keeping characters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.cogs.characters.actions import cast, identity
from bot.cogs.characters.actions.accounts import confirm_if_older, is_same_file, note_sheet, refund
from bot.core.play import Play
from bot.core.questions import ask_if_meant, ask_whether
from readers.sheets.blocks import read_blocks
from readers.sheets.text import read_text
from rules.characters import (
    MAX_CHARACTERS_A_PLAYER,
    MAX_LEVEL,
    MAX_NPCS,
    NPC_SHELF,
    Character,
    Crew,
    Player,
    Sheet,
    defence_named,
)
from rules.errors import Refusal
from rules.model import Noted
from rules.points.accounts import earned_in_skills
from rules.sheets import merging as sheets
from rules.sheets import reports as sheet_reports
from rules.sheets.merging import Update
from rules.skills import skill_named
from rules.text.names import choose, choose_name, clean_name, counted, fold, listed, matches
from storage.names import Listed, Names

SLIP_LIKENESS = 75  # percent


class Saved(NamedTuple):
    update: Update
    is_new: bool


class Removed(NamedTuple):
    character: Character
    name: str
    refunded: int  # points that were spent on it, and are unspent again
    studied: int  # points from study, which go with it


class Roster(NamedTuple):
    characters: list[Character]  # those who are in no crew; of an NPC, only the name
    crews: list[Crew]
    playing: str | None


def set_stats(play: Play, name: str, stats: str, *, npc: bool = False) -> Saved:
    """Make a character, or change the given stats of one that exists and keep the rest."""
    sheet = read_text(stats)
    character, is_new = _found_or_new(play, _in_full(play, name, npc=npc), npc=npc)
    if len(found := read_blocks(stats)) > 1:
        raise Refusal(f"That text holds {len(found)} characters. Use /character import for them.")
    update = sheets.amended(character, sheet, overrule=play.is_gm)
    update = note_sheet(play, update, sheet, is_new=is_new, by_import=False)
    return _save(play, update, is_new, "Set the stats of")


def import_one(play: Play, found: Sequence[Sheet], name: str | None, *, npc: bool) -> Saved:
    """Make a character from a sheet, or bring the one with its name up to date."""
    if len(found) > 1:
        named = {sheet.name: sheet for sheet in found if sheet.name}
        advice = f"That holds {len(found)} characters: {listed(named)}. Give one as the name."
        if not name:
            raise Refusal(advice)
        found, name = [choose(name, named, "character in it", advice)], None
    (sheet,) = found
    if not name and sheet.name and not npc:
        name = _whose_sheet(play, sheet.name, sheet)
    if not (name := name or sheet.name):
        raise Refusal("Those stats have no name. Give one, or put it on the first line.")
    character, is_new = _found_or_new(play, name, npc=npc)
    confirm_if_older(play, character, sheet)
    sheet = _without_planned(play, character, sheet)
    update = _imported(play, character, sheet)
    update = note_sheet(play, update, sheet, is_new=is_new, by_import=True)
    return _save(play, update, is_new, "Imported")


def _without_planned(play: Play, character: Character, sheet: Sheet) -> Sheet:
    new = [title for title in sheet.set_apart if not character.skills_fitting(title)]
    prompt = f"That sheet sets apart {listed(new)}."
    if not new or ask_whether(play, prompt, "Learned already", "Only planned"):
        return sheet
    kept = tuple(skill for skill in sheet.skills if skill.title not in new)
    return sheet.but(skills=kept, unread=(*new, *sheet.unread))


def _imported(play: Play, character: Character, sheet: Sheet) -> Update:
    """Stats with no attributes are seldom a whole sheet, so ask before they replace one."""
    if character.attributes and not sheet.attributes:
        prompt = f"Those stats for {character.name} have no attributes."
        if ask_whether(play, prompt, "Add them to the sheet", "Replace the sheet"):
            return sheets.amended(character, sheet, overrule=play.is_gm)
    return sheets.imported(character, sheet)


def _whose_sheet(play: Play, name: str, sheet: Sheet) -> str:
    """Ask before a sheet replaces another person's, or leaves the caller's own character behind."""
    namesake = character_called(play, name, npc=False)
    if namesake and play.is_gm and namesake.owner_id != play.caller.user_id:
        prompt = f"{namesake.name} is a player's character."
        is_theirs = ask_whether(play, prompt, "Update that character", "Make an NPC")
        return f"{name} ({'player' if is_theirs else 'NPC'})"
    words = set(fold(name).split())
    for own in () if namesake else cast.own_characters(play):
        own_words = set(fold(own.name).split())
        is_renamed = identity.was_first_called(own, name) or is_same_file(play, own, sheet)
        if is_renamed or own_words <= words or words <= own_words:
            prompt = f"Is “{name}” {own.name}, or someone new?"
            return own.name if ask_whether(play, prompt, own.name, "Someone new") else name
    return name


def import_npcs(play: Play, found: Sequence[Sheet], *, amend: bool = False) -> list[Saved]:
    """With `amend`, an NPC who exists keeps whatever their block does not name."""
    play.require_gm()
    saved: dict[str, Saved] = {}
    for number, sheet in enumerate(found, start=1):
        if not sheet.name:
            raise Refusal(
                f"NPC number {number} has no name. Put it first, as in Ulf: ST 11, Masonry-12, "
                "or say how many there are, as in 12 x Masonry-12."
            )
        if fold(sheet.name) in saved:
            raise Refusal(f"Two NPCs there are called {sheet.name}. Give each their own name.")
        character, is_new = _found_or_new(play, sheet.name, npc=True)
        if amend and not is_new:
            update = sheets.amended(character, sheet, overrule=True)
        else:
            update = _imported(play, character, sheet)
        if character.training.awards:  # only they have an account
            update = note_sheet(play, update, sheet, is_new=is_new, by_import=True)
        saved[fold(sheet.name)] = Saved(update, is_new)
    save_npcs(play, [each.update.after for each in saved.values()])
    names = listed(each.update.after.name for each in saved.values())
    play.log(Noted(text=f"Imported {counted(len(saved), 'NPC')}: {names}."))
    return list(saved.values())


def save_npcs(play: Play, npcs: Sequence[Character]) -> None:
    play.records.save(*npcs)
    _check_room(play)


def remove(play: Play, typed: str, who: str | None) -> Removed:
    """Take a skill, attribute or trait off a character."""
    character = named_or_usual(play, who)

    what = f"skill, attribute or trait of {character.name}"
    name = choose_name(typed, sheets.entries_of(character), what, "See /character show.")
    after = sheets.without(character, name)
    refunded = refund(play, character, after)
    play.records.save(after)
    back = f", and gave back {counted(refunded, 'spent point')}" if refunded else ""
    noted = Noted(text=f"Removed {name} from {character.name}{back}.")
    play.log(noted)
    if refunded and not play.is_gm:  # they may now go elsewhere
        play.tell_gms(noted)
    studied = earned_in_skills(character) - earned_in_skills(after) - refunded
    return Removed(after, name, refunded, max(studied, 0))


def named_or_usual(play: Play, typed: str | None) -> Character:
    character = cast.character_meant(play, typed)
    if character is None:
        raise Refusal(
            "You have no character of your own yet. "
            "Use /character import or /character set, or pick a name from /character list."
        )
    return character


def roster(play: Play) -> Roster:
    crews = list(cast.crews(play).values()) if play.is_gm else []
    in_crews = {key for crew in crews for key in crew.members}
    played = cast.players_characters(play) if play.is_gm else cast.own_characters(play)
    party = {each.key: each for each in played}
    found = [
        party.get(each.key) or Character(key=each.key, name=each.name)
        for each in cast.playable_names(play).values()
        if each.key not in in_crews
    ]
    player = play.records.get(Player, str(play.caller.user_id))
    return Roster(
        sorted(found, key=lambda each: each.owner_id is None),
        sorted(crews, key=lambda crew: fold(crew.name)),
        player.character if player else None,
    )


def fill_in(play: Play, key: str, values: Mapping[str, str]) -> None:
    """Remember the answers to the form that asks for missing numbers."""
    if key:
        character = cast.by_key(play, key)
    else:
        character = _new(play, clean_name(values["name"]), npc=False).but(partial=True)
    empty = [field.partition(":") for field, typed in values.items() if not typed.strip()]
    if any(kind == "skill" for kind, _, _ in empty):
        lacked = [name for kind, _, name in empty if kind in ("skill", "attribute")]
        character = character.but(untrained=tuple(dict.fromkeys([*character.untrained, *lacked])))
    for field, typed in (each for each in values.items() if each[1].strip()):
        kind, _, name = field.partition(":")
        score = name if kind == "attribute" else kind == "skill" and defence_named(name)
        if score:
            scores = character.attributes | {score: _score(name, typed)}
            character = character.but(attributes=scores)
        elif kind == "skill":
            skill = next(iter(character.skills_fitting(name)), skill_named(name))
            character = character.with_skill(skill.but(level=_score(name, typed)))
    play.records.save(character)
    play.log(Noted(text=f"Filled in the stats of {character.name}."))


def use(play: Play, typed: str) -> Character:
    character = cast.character_named(play, typed)
    if character.owner_id != play.caller.user_id:
        raise Refusal(
            f"{character.name} is not your own. Name them in a command's character option."
        )
    _make_usual(play, character)
    play.log(Noted(text=f"A player switched to {character.name}."))
    return character


def _in_full(play: Play, typed: str, *, npc: bool) -> str:
    """The start of a name, or a slip in one, could also be someone new. So ask."""

    def alike(names: Names) -> list[Listed]:
        party = [each for who in cast.players_characters(play) for each in names.called(who.name)]
        return [*cast.matching(typed)(names), *names.starting(typed[:2]), *party]

    exact = cast.playable_names(play, lambda names: names.called(typed))
    if any(each.folded_name == fold(typed) for each in exact.values()):
        return typed
    named = cast.playable_names(play, alike)
    known = [name for name, each in named.items() if not npc or each.shelf == NPC_SHELF]
    found = matches(typed, known) or [n for n in known if _is_slip(typed, named[n].name)]
    if not found or fold(found[0]) == fold(typed):
        return typed
    prompt = f"Is “{typed}” {listed(found[:3], 'or')}, or someone new?"
    return ask_if_meant(play, prompt, found[:3], "Someone new") or typed


def _is_slip(typed: str, name: str) -> bool:
    """Murdok may be Murdock, but Guard 2 is not Guard 1."""
    from rapidfuzz import fuzz  # loaded when first needed, to keep an idle bot small

    one, other = fold(typed), fold(name)
    is_numbered_alike = one.rstrip("0123456789 ") == other.rstrip("0123456789 ")
    return not is_numbered_alike and fuzz.ratio(one, other) >= SLIP_LIKENESS


def _found_or_new(play: Play, typed: str, *, npc: bool) -> tuple[Character, bool]:
    """The character with exactly this name whom the caller may change, or else a new one."""
    name, kinds = typed, ["player"]
    if npc or play.is_gm:
        play.require_gm()
        # A GM's lists mark those who have a namesake.
        name = typed.removesuffix(" (NPC)").removesuffix(" (player)")
        npc = npc or typed.endswith(" (NPC)")
        kinds = ["npc"] if npc else ["player"] if name != typed else ["player", "npc"]
    name = clean_name(name)
    found = [each for kind in kinds if (each := character_called(play, name, npc=kind == "npc"))]
    if len(found) > 1:
        raise Refusal(f"“{name}” could be {name} (NPC) or {name} (player). Type the one you mean.")
    if found and cast.may_play(play, found[0]):
        return found[0], False
    own = character_called(play, name, npc=False) if npc else None
    if own and own.owner_id == play.caller.user_id and _is_to_be_npc(play, own):
        cast.forget_usual(play, [own.key])
        return own.but(owner_id=None), True
    if kinds == ["player", "npc"]:  # players can learn of the party, so a GM must say which
        secret, in_party = "An NPC, unknown to the players", "My own character, in the party"
        npc = ask_whether(play, f"Who is {name}?", secret, in_party)
    return _new(play, name, npc=npc), True


def character_called(play: Play, name: str, *, npc: bool) -> Character | None:
    """Players and NPCs have separate names, or "that name is taken" would reveal a secret NPC."""
    for each in play.records.names(Character).called(name):
        if (each.shelf == NPC_SHELF) == npc:
            return play.records.get(Character, each.key)
    return None


def _is_to_be_npc(play: Play, own: Character) -> bool:
    """A GM who left npc out has made a member of the party, of whom players can learn."""
    prompt = f"You already play a character called {own.name}."
    return ask_whether(play, prompt, "Turn it into the NPC", "Keep both")


def _save(play: Play, update: Update, is_new: bool, verb: str) -> Saved:
    play.records.save(update.after)
    if is_new and update.after.owner_id is None:
        _check_room(play)
    changes = "" if is_new else f": {sheet_reports.changes(update).in_brief(20)}"
    play.log(Noted(text=f"{verb} {update.after.name}{changes}."))
    return Saved(update, is_new)


def _check_room(play: Play) -> None:
    if play.records.count(Character, NPC_SHELF) > MAX_NPCS:
        raise Refusal(f"A campaign can have {MAX_NPCS:,} NPCs. Delete a crew first.")


def _new(play: Play, name: str, *, npc: bool) -> Character:
    if npc:
        return Character(key=identity.secret_key(play, "npc", name), name=name)
    if character_called(play, name, npc=False):
        raise Refusal(
            f"There is already a character called {name}, who is someone else's. Their player or "
            "a GM can update the sheet, or hand them to you with /character give. For a new "
            "character, pick another name."
        )
    if len(cast.own_keys(play)) >= MAX_CHARACTERS_A_PLAYER:
        raise Refusal(
            f"You can have {MAX_CHARACTERS_A_PLAYER} characters. Use /character delete first."
        )
    key = identity.key_for_player(play, name)
    character = Character(key=key, name=name, owner_id=play.caller.user_id)
    _make_usual(play, character)
    return character


def _make_usual(play: Play, character: Character) -> None:
    user_id = play.caller.user_id
    play.records.save(Player(key=str(user_id), user_id=user_id, character=character.key))


def _score(name: str, typed: str) -> int:
    if not typed.strip().isdecimal() or not 1 <= int(typed) <= MAX_LEVEL:
        raise Refusal(f"{name} must be a whole number from 1 to {MAX_LEVEL}, such as 12.")
    return int(typed)
