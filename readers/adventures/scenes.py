"""Reading a scene: any notes at all, in which quotations and a few kinds of item get a button."""

from collections.abc import Iterator
from itertools import groupby

from readers.adventures.bodies import notes_in, quoted, row_of, tidied
from readers.adventures.drafts import PieceDraft
from readers.adventures.inline import one_line
from readers.adventures.outline import MarkdownBlock, Text
from rules.adventures.items import ITEM_KINDS, read_item
from rules.adventures.pieces import Passage, ScenePiece
from rules.errors import Refusal
from rules.text.names import fold


def read_scene(draft: PieceDraft) -> ScenePiece:
    passages = _notes(*draft.section.heading.asides())
    for section in (draft.section, *draft.subsections):
        if section is not draft.section:
            title = one_line(section.heading.in_full())
            passages += [Passage(kind="heading", text=each) for each in tidied([title])]
        for block in section.passages:
            passages += _passages(draft, block)
    return ScenePiece(kind="scene", name=draft.name, passages=tuple(_joined(passages)))


def _notes(*paragraphs: str) -> list[Passage]:
    return [Passage(kind="note", text=each) for each in tidied(paragraphs)]


def _joined(passages: list[Passage]) -> Iterator[Passage]:
    for is_note, group in groupby(passages, lambda passage: passage.kind == "note"):
        run = list(group)
        yield from _notes("\n\n".join(each.text for each in run)) if is_note else run


def _passages(draft: PieceDraft, block: MarkdownBlock) -> Iterator[Passage]:
    if block.kind == "quotation":
        told, kept = quoted(block.texts)
        yield from (Passage(kind="quotation", text=each) for each in tidied([told]))
        yield from _notes(*kept)
    elif block.kind == "list":
        rows = [row_of(block.header)] if block.header else []
        outdent = 0  # what stands under a button starts a list of its own
        for text in block.texts:
            if item := _item(draft, text):
                yield from (*_notes("\n".join(rows)), item, *_notes(*text.asides()))
                rows, outdent = [], 1
            elif row := row_of(text._replace(depth=max(text.depth - outdent, 0))):
                rows.append(row)
                outdent = min(outdent, text.depth)
        yield from _notes("\n".join(rows))
    else:
        yield from _notes(*notes_in([block]))


def _item(draft: PieceDraft, text: Text) -> Passage | None:
    """One that cannot work changes nothing in play, so it is a note, and the reply says why."""
    if text.depth or text.is_row or text.is_covered or ":" not in text.markdown[:30]:
        return None
    label, colon, value = text.words().partition(":")
    kind, value = fold(label), one_line(value.removeprefix(":"))
    if not (colon and kind in ITEM_KINDS):
        return None
    try:
        item = read_item(kind, value)
        if kind == "opens":
            draft.require_piece(item.value)
    except Refusal as refusal:
        draft.remarks.append(f"“{kind}: {value[:40]}” has no button. {refusal}")
        return None
    return Passage(kind=kind, text=value)
