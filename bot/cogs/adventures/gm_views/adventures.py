"""An adventure's contents page, and the replies of /adventure."""

from collections.abc import Sequence

from bot.cogs.adventures.actions.checking import Tellable
from bot.cogs.adventures.actions.files import WrittenFile
from bot.cogs.adventures.actions.importing import ImportedAdventure
from bot.cogs.adventures.actions.lookup import (
    PIECES_A_PAGE,
    ContentsPage,
    Live,
    PieceInHand,
    name_of,
)
from bot.cogs.adventures.actions.opening import Opened
from bot.cogs.adventures.gm_views import told
from bot.cogs.adventures.gm_views.pieces import details, gist
from bot.cogs.tasks.gm_views import tasks
from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.paging import Page
from bot.core.messages.parts import Button, File, Menu, Message, Option, Tone
from bot.core.messages.text import UNDO_HINT, bold, clip, dotted, fitted, lines, plain, unstyled
from readers.adventures import Mistake
from rules.adventures.pieces import (
    KIND_TITLES,
    MAX_INTRODUCTION,
    NAMELESS,
    Piece,
    PieceName,
    ScenePiece,
)
from rules.adventures.records import Adventure, AdventureHandled, piece_key
from rules.research.sources import Source
from rules.tasks.task import Task, state_of
from rules.text.names import counted, fold, listed

OPEN_ALL = "Open lore, sources and people"
MORE_BUTTONS = (
    "Each quotation has a button. For more, add lines such as `- check: Per -2`, "
    "`- stores: +340 silver` or `- award: 3`, and import it again."
)


@events.line.register
def _handled(event: AdventureHandled) -> str:
    name, pieces = bold(event.name), counted(event.pieces, "piece")
    if event.how == "opened":
        more = f" and {event.pieces - 1:,} more" if event.pieces > 1 else ""
        return f"Opened {plain(event.first or '')}{more}, from {name}."
    if event.how == "revised":
        return f"Imported the adventure {name} again, changing {pieces}."
    return f"{event.how.title()} the adventure {name}, with {pieces}."


def template(starter: bytes, example: bytes) -> Message:
    return Message(
        "Attach any notes in Markdown, or a zip of them, to `/adventure import`. They load as "
        "scenes that only you see, with a button for each quotation. To make them do more, start "
        "from the template, or look at the short adventure.",
        files=[File("template.md", starter), File("the-ninth-bell.md", example)],
        controls=[Button("Load the short adventure", "adventure.example")],
    )


def mistakes(found: Sequence[Mistake]) -> Message:
    rows = [f"{bold(dotted(m.file, f'Line {m.line:,}:'))} {plain(m.cause)}" for m in found]
    heading = f"⚠️ Nothing was loaded. Mend {counted(len(found), 'mistake')}, and import it again."
    text = fitted([heading, *rows], 1900, "more in the file")
    is_cut = not text.endswith(rows[-1])
    files = [File("mistakes.txt", unstyled("\n".join(rows)).encode())] if is_cut else []
    return Message(text, files=files)


def imported(done: ImportedAdventure) -> Message:
    file, name = done.file, bold(done.file.name)
    if done.revised and not done.is_saved:
        why = "" if any(done.revised) else " The file says the same as before."
        return Message(f"{name} is as it was.{why}")
    pieces, opening = list(file.pieces), "All of it is hidden until you open it."
    if done.revised:
        pieces = [*(new for _, new in done.revised.changed), *done.revised.added]
        added, changed, removed = done.revised.counts
        opening = f"Changed {changed:,}, added {added:,} and dropped {removed:,}."
    rows = [f"{opening} `/undo` takes it back."]
    rows += [f"⚠️ {plain(each)}" for each in done.not_made]
    if file.skipped:
        rows.append(f"Left out, as no notes: {clip(plain(listed(file.skipped)), 400)}.")
    rows += [f"⚠️ Not read, in {plain(each)}" for each in file.left_out]
    rows += [f"In {plain(each)}" for each in file.remarks]
    if not done.revised and all(map(_is_only_text, pieces)):
        rows.append(MORE_BUTTONS)
    rows += ["", *(f"{bold(str(piece.label))} · {plain(gist(piece))}" for piece in pieces)]
    if len(file.skipped) > 6:
        rows += [f"Left out: {plain(path)}" for path in file.skipped]
    key, tellable = done.page.adventure.key, told.rows_of(pieces)
    first = fitted(tellable, 1000, "more, under the button") or told.NOTHING
    return whole(rows, "pieces.txt").but(
        title=dotted(plain(file.name), counted(len(file.pieces), "piece")),
        tone=Tone.GOOD,
        fields=[(told.TITLE, first)] if tellable or not done.revised else [],
        controls=[
            *_way_in(done.page),
            Button("Contents", "adventure.page", [key, 0]),
            *_open_all(done.page),
            told.button(key),
        ],
    )


def _is_only_text(piece: Piece) -> bool:
    return isinstance(piece, ScenePiece) and all(
        each.kind == "quotation" for each in piece.buttons.values()
    )


def _way_in(page: ContentsPage) -> list[Button]:
    """To the GM's place, or else to the first scene."""
    place, scenes = page.adventure.scene, page.contents.scenes
    if not scenes:
        return []
    key = piece_key(page.adventure.key, PieceName("scene", place or scenes[0]))
    label = f"Continue: {place}" if place else f"Start: {scenes[0]}"
    return [Button(clip(label, 40), "adventure.piece", [key], "primary")]


def _open_all(page: ContentsPage) -> list[Button]:
    is_whole = len(page.pieces) == len(page.contents.pieces)
    labels = (
        [p.piece.label for p in page.pieces if not p.in_play] if is_whole else page.contents.pieces
    )
    is_needed = any(label.is_setting for label in labels)
    return [Button(OPEN_ALL, "adventure.all", [page.adventure.key])] if is_needed else []


def contents(found: ContentsPage) -> Message:
    page, key = Page(found.contents.pieces, found.number, PIECES_A_PAGE), found.adventure.key
    closed = [each for each in found.pieces if _can_open(each)]
    menus = [
        Menu(prompt, action, [Option(str(p.piece.label), p.key, gist(p.piece)) for p in pieces])
        for prompt, action, pieces in (
            ("Bring into play here", "adventure.open", closed),
            ("Read a scene or a piece", "adventure.piece", found.pieces),
        )
        if pieces
    ]
    notes = "" if found.number else plain(found.contents.notes)
    if len(notes) > 2 * MAX_INTRODUCTION:  # as 0.2.0 could store
        notes = f"{clip(notes, MAX_INTRODUCTION)}\n-# `/adventure export` has the rest."
    rows = [_contents_row(each, found.adventure.scene) for each in found.pieces]
    return Message(
        lines(
            None if found.adventure.is_checked else f"{told.UNCHECKED}\n",
            notes and f"{notes}\n",
            *rows,
        ),
        title=plain(found.adventure.name),
        footer=dotted(counted(found.adventure.pieces, "piece"), page.footer),
        controls=[
            *menus,
            *_way_in(found),
            *_open_all(found),
            told.button(key),
            *page.buttons("adventure.page", key),
        ],
    )


def _can_open(held: PieceInHand) -> bool:
    return held.piece.label.is_work or (held.piece.label.is_setting and not held.in_play)


def _contents_row(held: PieceInHand, place: str) -> str:
    label = held.piece.label
    here = "you are here" if label.name == place else None
    return dotted(bold(clip(str(label), 70)), here if label.is_scene else _standing(held.in_play))


def _standing(in_play: Sequence[Live]) -> str:
    if not in_play:
        return "hidden"
    last = in_play[-1]
    if isinstance(last, Task):
        times = f" (opened {len(in_play)} times)" if len(in_play) > 1 else ""
        return f"{state_of(last)} in <#{last.channel_id}>{times}"
    return "in play, not yet found" if isinstance(last, Source) and last.hidden else "in play"


def piece_card(held: PieceInHand) -> Message:
    piece = held.piece
    notes = ["", "**Your notes**", *plain(piece.notes).split("\n")] if piece.notes else []
    bring = [Button("Bring into play here", "adventure.open", [held.key], "primary")]
    return whole([_standing(held.in_play).capitalize(), *details(piece), *notes], "piece.txt").but(
        title=plain(str(piece.label)),
        controls=[
            *(bring if _can_open(held) else []),
            Button("Contents", "adventure.page", [held.adventure, 0]),
        ],
    )


def opened(done: Opened | Tellable) -> Message:
    if isinstance(done, Tellable):
        return told.page_of(done)
    rows = [_opened_row(label, live) for label, live in done.made]
    rows += [f"⚠️ {plain(each)}" for each in done.not_made]
    if done.task:
        card = tasks.card(done.task)
        others = fitted(["With it:", *rows[1:]], 700) if rows[1:] else None
        return card.but(text=lines(card.text, others))
    rows += [] if done.is_posted else ["", "Nothing was posted. `/undo` hides them again."]
    return whole(rows, "opened.txt").but(
        title=f"In play, from {plain(done.adventure.name)}",
        tone=Tone.GOOD,
        controls=[Button("Contents", "adventure.page", [done.adventure.key, 0])],
    )


def _opened_row(label: PieceName, live: Live) -> str:
    name = name_of(label, live)
    renamed = f"as {bold(name)}" if fold(name) != fold(label.name) else None
    is_hidden = isinstance(live, Source) and live.hidden
    is_rival = isinstance(live, Task) and live.race
    remark = "hidden until it is found" if is_hidden else "a hidden rival" if is_rival else None
    kind = "" if label.kind in NAMELESS else f"{KIND_TITLES[label.kind]}: "
    return dotted(f"{kind}{bold(label.name)}", renamed, remark)


def exported(file: WrittenFile) -> Message:
    stem = "".join(each if each.isalnum() else "-" for each in fold(file.name)).strip("-")
    warnings = [f"Line {each.line:,}: {plain(each.cause)}" for each in file.mistakes]
    return Message(
        lines(
            f"{bold(file.name)}, with {counted(file.pieces, 'piece')}. "
            "It holds your secrets, and nothing of the players.",
            fitted(["⚠️ Mend this before you import it:", *warnings], 900) if warnings else None,
        ),
        files=[File(f"{stem or 'adventure'}.md", file.data)],
    )


def deleted(adventure: Adventure) -> Message:
    return Message(f"Deleted {bold(adventure.name)}. What you opened stays in play. {UNDO_HINT}")
