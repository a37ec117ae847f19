"""Loading an adventure, loading an edited one again, and deleting one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.cogs.adventures.actions import checking, lookup, making, opening, previews, renames
from bot.cogs.adventures.actions.lookup import ContentsPage
from bot.core.play import Play
from bot.core.questions import ask
from rules.adventures.pieces import KIND_TITLES, AdventureFile, PieceName, TaskPiece, purses
from rules.adventures.records import (
    MAX_ADVENTURES,
    Adventure,
    AdventureContents,
    AdventureHandled,
    PreparedPiece,
    piece_key,
    piece_shelf,
)
from rules.adventures.revisions import Renames, Revision, place_kept, revision
from rules.errors import Refusal
from rules.text.names import fold, key_for

APPLY, LEAVE = "Make these changes", "Leave it as it is"


@dataclass(frozen=True)
class ImportedAdventure:
    file: AdventureFile
    page: ContentsPage
    revised: Revision | None  # if it was here already
    not_made: Sequence[str] = ()  # the edits that did not reach what is in play
    is_saved: bool = True


def load(play: Play, file: AdventureFile) -> ImportedAdventure:
    """An edited file is tried out first, so that its preview names all that will not be done."""
    known = lookup.adventures(play)
    old = play.records.get(Adventure, key_for(file.name))
    if not old:
        if len(known) >= MAX_ADVENTURES:
            raise Refusal(
                f"A campaign can have {MAX_ADVENTURES} adventures. Use /adventure delete."
            )
        return _save(play, file)
    rehearsal = play.rehearsal()
    tried = _save(rehearsal, file)
    changes = tried.revised or Revision([], [], [])
    if any(changes) or (old.name, lookup.contents_of(play, old)) != (
        file.name,
        tried.page.contents,
    ):
        in_play = _labels_in_play(play, old) | _labels_in_play(rehearsal, old)
        prompt = previews.preview(old.name, changes, in_play, tried.not_made)
        is_wanted = ask(play, prompt, [APPLY, LEAVE]) == APPLY
    else:
        is_wanted = not old.is_checked
    if is_wanted:
        return _save(play, file)
    return ImportedAdventure(file, lookup.contents_page(play, old), changes, is_saved=False)


def accept_as_checked(play: Play, key: str) -> ImportedAdventure:
    return _save(play, checking.file_of(play, lookup.by_key(play, key)))


def _save(play: Play, file: AdventureFile) -> ImportedAdventure:
    key, labels = key_for(file.name), tuple(piece.label for piece in file.pieces)
    before = play.records.get(Adventure, key)
    is_new, place = before is None, PieceName("scene", before.scene if before else "")
    adventure = Adventure(key=key, name=file.name, pieces=len(labels), is_checked=True)
    old = _pieces_of(play, adventure)
    lookup.fetch_what_they_made(play, old)
    new_labels = _renames(play, old, file, place)
    changes = revision((each.piece for each in old), file.pieces, new_labels)
    shelved = {piece_key(key, new_labels.get(p.piece.label, p.piece.label)): p for p in old}
    play.records.delete(*(each for new_key, each in shelved.items() if each.key != new_key))
    contents = AdventureContents(key=key, notes=file.notes, pieces=labels)
    if before and place.name:
        was = lookup.contents_of(play, before).scenes
        scene = place_kept(new_labels.get(place, place).name, was, contents.scenes)
        adventure = adventure.but(scene=scene)
    play.records.save(adventure, contents)
    play.records.save(*(each for each in _prepared(file, shelved) if each != shelved.get(each.key)))
    not_made = _revise_what_is_in_play(play, adventure, changes)
    play.records.delete(*lookup.prepared(play, key, [piece.label for piece in changes.removed]))
    how: Literal["imported", "revised"] = "imported" if is_new else "revised"
    play.log(AdventureHandled(name=file.name, how=how, pieces=sum(changes.counts)))
    page = lookup.contents_page(play, adventure)
    return ImportedAdventure(file, page, None if is_new else changes, not_made)


def _labels_in_play(play: Play, adventure: Adventure) -> set[PieceName]:
    pieces = _pieces_of(play, adventure)
    lookup.fetch_what_they_made(play, pieces)
    return {each.piece.label for each in pieces if lookup.made_from(play, each)}


def _renames(
    play: Play, old: Sequence[PreparedPiece], file: AdventureFile, place: PieceName
) -> Renames:
    used = {place, *(each.piece.label for each in old if lookup.made_from(play, each))}
    found: dict[PieceName, PieceName] = {}
    for kind in KIND_TITLES:
        was = [each.piece for each in old if each.piece.label.identity[0] == kind]
        now = [piece for piece in file.pieces if piece.label.identity[0] == kind]
        names = renames.asked(play, "which is in play", was, now, lambda p: p.label in used)
        found |= {
            p.label: PieceName(kind, names[fold(p.name)]) for p in was if fold(p.name) in names
        }
    return found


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


def _revise_what_is_in_play(play: Play, adventure: Adventure, changes: Revision) -> list[str]:
    """Gives the edits that could not be made."""
    edited = lookup.prepared(play, adventure.key, [new.label for _, new in changes.changed])
    live = [
        (old, new, each)
        for (old, new), prepared in zip(changes.changed, edited, strict=True)
        for each in lookup.made_from(play, prepared)
    ]
    needs = [need for _, new, _ in live if new.label.is_setting for need in new.needs]
    needs += purses(*(new.store for _, new, _ in live if isinstance(new, TaskPiece)))
    opening.open_quietly(play, adventure, needs)
    maker = making.Maker(play, adventure.key, {})
    for old, new, each in live:
        maker.put(new, old, each)
    maker.finish()
    return maker.not_made


def delete(play: Play, typed: str) -> Adventure:
    """What has been opened belongs to the campaign by now, and stays."""
    adventure = lookup.named(play, typed)
    contents = lookup.contents_of(play, adventure)
    play.records.delete(adventure, contents, *_pieces_of(play, adventure))
    play.log(AdventureHandled(name=adventure.name, how="deleted", pieces=adventure.pieces))
    return adventure
