"""Loading an adventure, loading an edited one again, and deleting one."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from bot.cogs.adventures.actions import lookup, making, opening
from bot.cogs.adventures.actions.lookup import ContentsPage, Live
from bot.cogs.adventures.actions.tasks import SET_AT_OPENING
from bot.core.play import Play
from bot.core.questions import ask
from rules.adventures.pieces import AdventureFile, Piece, TaskPiece
from rules.adventures.records import (
    MAX_ADVENTURES,
    Adventure,
    AdventureContents,
    AdventureHandled,
    PreparedPiece,
    piece_key,
    piece_shelf,
)
from rules.adventures.revisions import Revision, edits, revision
from rules.errors import Refusal
from rules.tasks.task import Task
from rules.text.names import key_for, listed

APPLY, LEAVE = "Make these changes", "Leave it as it is"
PREVIEW_ROOM = 800  # escaped, it still fits a message


@dataclass(frozen=True)
class ImportedAdventure:
    file: AdventureFile
    page: ContentsPage
    revised: Revision | None  # if it was here already
    is_saved: bool = True


def load(play: Play, file: AdventureFile) -> ImportedAdventure:
    known = lookup.adventures(play)
    adventure = Adventure(key=key_for(file.name), name=file.name, pieces=len(file.pieces))
    labels = tuple(piece.label for piece in file.pieces)
    contents = AdventureContents(key=adventure.key, notes=file.notes, pieces=labels)
    old = play.records.get(Adventure, adventure.key)
    if not old and len(known) >= MAX_ADVENTURES:
        raise Refusal(f"A campaign can have {MAX_ADVENTURES} adventures. Use /adventure delete.")
    shelved = {each.key: each for each in _pieces_of(play, adventure)}
    lookup.fetch_what_they_made(play, shelved.values())
    changes = revision((each.piece for each in shelved.values()), file.pieces)
    if old:
        is_same = not any(changes) and (old, lookup.contents_of(play, old)) == (
            adventure,
            contents,
        )
        if is_same or ask(play, _preview(play, old, changes), [APPLY, LEAVE]) == LEAVE:
            return ImportedAdventure(file, lookup.contents_page(play, old), changes, is_saved=False)
    play.records.save(adventure, contents)
    play.records.save(*(each for each in _prepared(file, shelved) if each != shelved.get(each.key)))
    _revise_what_is_in_play(play, adventure, changes)
    play.records.delete(*lookup.prepared(play, adventure.key, [p.label for p in changes.removed]))
    pieces = sum(changes.counts)
    play.log(AdventureHandled(name=file.name, how="revised" if old else "imported", pieces=pieces))
    return ImportedAdventure(file, lookup.contents_page(play, adventure), changes if old else None)


def _pieces_of(play: Play, adventure: Adventure) -> list[PreparedPiece]:
    return play.records.shelf(PreparedPiece, piece_shelf(adventure.key))


def _prepared(file: AdventureFile, shelved: dict[str, PreparedPiece]) -> Iterator[PreparedPiece]:
    adventure_key, rivals = key_for(file.name), defaultdict(list)
    for piece in file.pieces:
        if isinstance(piece, TaskPiece) and piece.races:
            rivals[piece.races].append(piece.name)
    for piece in file.pieces:
        key = piece_key(adventure_key, piece.label)
        yield PreparedPiece(
            key=key,
            adventure=adventure_key,
            piece=piece,
            rivals=tuple(rivals[piece.name]) if piece.label.is_work else (),
            made=shelved[key].made if key in shelved else (),
        )


def _in_play(play: Play, adventure: Adventure, piece: Piece) -> list[Live]:
    (prepared,) = lookup.prepared(play, adventure.key, [piece.label])
    made = lookup.made_from(play, prepared)
    return [each for each in made if not (isinstance(each, Task) and each.status.is_over)]


def _revise_what_is_in_play(play: Play, adventure: Adventure, changes: Revision) -> None:
    live = [(old, new) for old, new in changes.changed if _in_play(play, adventure, new)]
    opening.open_needs(play, adventure, (new for _, new in live if not new.label.is_work))
    maker = making.Maker(play, adventure.key, {})
    for old, new in live:
        for each in _in_play(play, adventure, new):
            maker.put(new, old, each)
    maker.finish()


def _preview(play: Play, adventure: Adventure, changes: Revision) -> str:
    def row(verb: str, piece: Piece, detail: str = "", if_live: str = "") -> str:
        is_live = if_live and _in_play(play, adventure, piece)
        return f"{verb} {piece.label}{detail}{f' ({if_live})' if is_live else ''}"

    rows = [row("Change", new, _differences(old, new), "in play") for old, new in changes.changed]
    rows += [row("Drop", piece, if_live="what is in play stays") for piece in changes.removed]
    rows += [row("Add", piece) for piece in changes.added]
    shown = rows[: bisect(list(accumulate(len(each) + 1 for each in rows)), PREVIEW_ROOM)]
    if len(shown) < len(rows):
        added, changed, removed = changes.counts
        shown.append(f"… In all: change {changed:,}, drop {removed:,}, add {added:,}.")
    return "\n".join(
        [
            f"{adventure.name} is here already. This file would:",
            *(shown or ["Change its introduction, or the order of its pieces"]),
            *_left_as_in_play(play, adventure, changes),
            "Progress, rolls, discoveries and what you have added by commands are kept.",
        ]
    )


def _left_as_in_play(play: Play, adventure: Adventure, changes: Revision) -> Iterator[str]:
    """A warning, if some edits will not reach the tasks that are running."""
    left = {
        new.name: fields
        for old, new in changes.changed
        if new.label.is_work and (fields := edits(old, new, SET_AT_OPENING))
        if _in_play(play, adventure, new)
    }
    if left:
        names = dict.fromkeys(f"“{name}”" for fields in left.values() for name in fields)
        yield (
            f"⚠️ {listed(left, limit=2)}, in play, will not take the new {listed(names, limit=9)}. "
            "Set that by commands, or open the piece afresh."
        )


def _differences(old: Piece, new: Piece) -> str:
    """Such as ": points 120 → 150 and notes"."""
    described = []
    for name, value in edits(old, new).items():
        if name == "crew_kind" and getattr(old, "crew", None) != getattr(new, "crew", None):
            continue
        both = getattr(old, name), value
        is_short = name not in ("base_time", "closes") and all(
            type(each) is not bool and isinstance(each, int | str) and 0 < len(str(each)) < 20
            for each in both
        )
        title = _FIELD_TITLES.get(name, name.replace("_", " "))
        described.append(f"{title} {both[0]} → {both[1]}" if is_short else title)
    return f": {listed(dict.fromkeys(described), limit=4)}"


_FIELD_TITLES = {"squads": "members", "npcs": "members", "crew_kind": "crew", "aliases": "names"}


def delete(play: Play, typed: str) -> Adventure:
    """What has been opened belongs to the campaign by now, and stays."""
    adventure = lookup.named(play, typed)
    contents = lookup.contents_of(play, adventure)
    play.records.delete(adventure, contents, *_pieces_of(play, adventure))
    play.log(AdventureHandled(name=adventure.name, how="deleted", pieces=adventure.pieces))
    return adventure
