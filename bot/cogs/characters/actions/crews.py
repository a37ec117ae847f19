"""Crews of NPCs, who need no sheet or account."""

import itertools
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from bot.cogs.characters.actions import cast, characters, identity
from bot.cogs.characters.actions.characters import Saved
from bot.cogs.characters.actions.levels import require_alive
from bot.core.lookups import existing
from bot.core.play import Play
from bot.core.reactions import Reactions
from readers.sheets.blocks import read_blocks
from rules.characters import MAX_NPCS, NPC_SHELF, Character, Crew, Sheet
from rules.errors import Refusal
from rules.model import Noted
from rules.sheets.merging import entries_of, imported
from rules.text.names import MAX_NAME, choose, clean_name, fold, listed, shortened
from storage.names import Names

MAX_CREW = 500
MAX_COPIED = 20_000  # members times the lines on their sheet, in one command
_SHORT_NAME = MAX_NAME - len(f" {MAX_NPCS}")  # leaves room for a member's number
_HEADCOUNT = re.compile(
    r"(?:^|[;,\n]|,? (?:and|[+&]) |(?<=\d) (?=\d))[ \t]*+([0-9]{1,6}) ?"
    r"(?:[x×](?![a-z])|\*(?= ?[^\W\d]))",  # a bare * marks a footnote
    re.IGNORECASE,
)
_COUNT_WITHOUT_X = re.compile(r"([0-9]{1,6})(?: [^:\n]*)?")
_SIZE = f"A crew has from 1 to {MAX_CREW} members. Change the numbers."

# Each is given a crew and who has left it, and gives the names of what they have left with it.
on_leaving_crew = Reactions[Callable[[Play, Crew, Character], Iterable[str]]]()


class Membership(NamedTuple):
    crew: Crew
    members: list[Character]
    left_out: Sequence[str] = ()  # what could not be read of the new members' stats


class ImportedCast(NamedTuple):
    saved: list[Saved]
    crew: Crew | None


def is_crew_line(text: str) -> bool:
    return bool(_HEADCOUNT.match(text))


def skills_in(line: str) -> list[str]:
    """The skills that a line such as "12 x Masonry-12 ST 11" gives its members."""
    sheets = (sheet for stats in _HEADCOUNT.split(line)[2::2] for sheet in read_blocks(stats))
    return list(dict.fromkeys(skill.title for sheet in sheets for skill in sheet.skills))


def new(play: Play, name: str, members: str) -> Membership:
    """Make a crew from lines such as "12 x Masonry-12 ST 11; 2 x Carpentry-13"."""
    crew = found_or_new(play, name)
    if crew.members:
        raise Refusal(
            f"There is already a crew called {crew.name}. Use /crew add, or another name."
        )
    return recruit(play, crew, members)


def add(play: Play, typed: str, members: str) -> Membership:
    return recruit(play, named(play, typed), members)


def import_sheets(
    play: Play, found: Sequence[Sheet], name: str | None, crew_name: str | None, *, npc: bool
) -> ImportedCast:
    """Import one character or, for a GM, many NPCs. Any who are put in a crew are NPCs."""
    crew = found_or_new(play, crew_name) if crew_name else None
    if len(found) > 1 and not name and play.is_gm:
        saved = characters.import_npcs(play, found)
    else:
        saved = [characters.import_one(play, found, name, npc=npc or crew is not None)]
    if crew:
        crew = enlist(play, crew, [each.update.after for each in saved])
    return ImportedCast(saved, crew)


def remove(play: Play, typed: str, member: str) -> tuple[Crew, Character, list[str]]:
    """Take someone out of a crew, and off the tasks that it is on. They are still an NPC."""
    crew, members, _ = by_key(play, named(play, typed).key)
    names = {each.name: each for each in members}
    gone = choose(member, names, f"member of {crew.name}", "See /crew show.")
    if len(members) == 1:
        raise Refusal(f"{gone.name} is the last of {crew.name}. Use /crew delete.")
    crew = crew.without({gone.key})
    play.records.save(crew)
    play.log(Noted(text=f"Took {gone.name} out of the crew {crew.name}."))
    return crew, gone, leave_its_work(play, crew, gone)


def leave_its_work(play: Play, crew: Crew, gone: Character) -> list[str]:
    return [name for react in on_leaving_crew for name in react(play, crew, gone)]


def drop_members(play: Play, keys: Collection[str]) -> None:
    for crew in play.records.mentioning(Crew, keys):
        if (without := crew.without(set(keys))) != crew:
            play.records.save(without)


def by_key(play: Play, key: str) -> Membership:
    play.require_gm()
    crew = existing(play, Crew, key, "That crew is gone. See /crew list.")
    return Membership(crew, play.records.many(Character, crew.members))


def named(play: Play, typed: str) -> Crew:
    found = cast.chosen(typed, partial(cast.crew_names, play), "crew", "Make one with /crew new.")
    return play.records.many(Crew, [found.key])[0]


def checked_name(typed: str) -> str:
    return clean_name(typed, limit=_SHORT_NAME)


def require_size(members: int) -> None:
    if not 1 <= members <= MAX_CREW:
        raise Refusal(_SIZE)


def found_or_new(play: Play, name: str) -> Crew:
    play.require_gm()
    name = checked_name(name)
    if play.records.names(Crew).called(name):
        return named(play, name)
    return Crew(key=identity.secret_key(play, "crew", name), name=name, members=())


def recruit(play: Play, crew: Crew, text: str) -> Membership:
    """Members are NPCs by name, or stat blocks, and then any number of "12 x Masonry-12"."""
    first, *parts = _HEADCOUNT.split(text)
    counts = [int(count) for count in parts[::2]]
    if 0 in counts or sum(counts) > MAX_CREW:
        raise Refusal(_SIZE)
    npcs = play.records.names(Character, NPC_SHELF)
    taken: set[str] = set()  # by the members who are being made
    names = [name.strip() for name in re.split(r"[,;\n]", first) if name.strip()]
    by_name = not re.search(r"\d", first) or (":" not in first and npcs.called(names[-1]))
    recruits: list[Character] = []
    left_out: list[str] = []
    if by_name:
        advice = "Name NPCs, or say how many to make, as in 12 x Masonry-12 ST 11."
        by_search = partial(_keys_by_name, npcs)
        keys = [cast.chosen(name, by_search, "NPC", advice) for name in names]
        recruits = play.records.many(Character, keys)
    elif bare := _COUNT_WITHOUT_X.fullmatch(first.strip()):
        raise Refusal(
            f"Write the number, an x, and what each of them has: {bare[1]} x ST 10 for plain "
            f"labour, or {bare[1]} x Masonry-12 ST 11."
        )
    else:
        for update, _ in characters.import_npcs(play, read_blocks(first), amend=True):
            recruits.append(update.after)
            left_out += update.left_out
        taken |= {fold(npc.name) for npc in recruits}
    copied = 0
    for count, stats in zip(counts, parts[1::2], strict=True):
        sheet, *others = read_blocks(stats)
        if others:
            raise Refusal(f"Put {others[0].name} before the lines that start with a number.")
        model = imported(Character(key="", name=""), sheet)
        copied += count * len(entries_of(model.after))
        if copied > MAX_COPIED:
            raise Refusal(f"That would copy over {MAX_COPIED:,} stats. Give the members fewer.")
        stem = shortened(sheet.name or crew.name, _SHORT_NAME)
        taken |= {each.folded_name for each in npcs.starting(stem)}
        recruits += _copies(play, model.after, stem, count, taken)
        left_out += model.left_out
    characters.save_npcs(play, recruits)
    crew = enlist(play, crew, recruits)
    return Membership(crew, play.records.many(Character, crew.members), left_out)


def _keys_by_name(names: Names, search: cast.Search) -> dict[str, str]:
    return {each.name: each.key for each in search(names)}


def _copies(
    play: Play, model: Character, stem: str, count: int, taken: set[str]
) -> list[Character]:
    numbered = (f"{stem} {number}" for number in itertools.count(1))
    names = list(itertools.islice((name for name in numbered if fold(name) not in taken), count))
    taken.update(map(fold, names))
    return [model.but(key=identity.secret_key(play, "npc", name), name=name) for name in names]


def enlist(play: Play, crew: Crew, npcs: Sequence[Character]) -> Crew:
    for npc in npcs:
        require_alive(npc)
    members = tuple(dict.fromkeys([*crew.members, *(npc.key for npc in npcs)]))
    require_size(len(members))
    crew = crew.but(members=members)
    play.records.save(crew)
    play.log(Noted(text=f"Put {listed([n.name for n in npcs], limit=4)} in the crew {crew.name}."))
    return crew
