"""A whole adventure: its pieces, or else all of its mistakes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from readers.adventures import Mistake, Mistakes, Unreadable
from readers.adventures.dates import check_dates
from readers.adventures.drafts import PieceDraft, heading_of
from readers.adventures.kinds import READERS
from readers.adventures.linking import Cast
from readers.adventures.outline import HeadedText, outline
from readers.adventures.sorting import Sorter, fitted_name
from rules.adventures.pieces import MAX_INTRODUCTION, AdventureFile, Piece, ScenePiece
from rules.errors import Refusal
from rules.text.names import MAX_NAME

# What a command's maker would refuse: each field of a piece that is wrong, and why.
Vetting = Callable[[Piece], Iterable[tuple[str, str]]]


def read_adventure(
    texts: Mapping[str, str], name: str, vet: Vetting
) -> AdventureFile | list[Mistake]:
    """`texts` are by their paths in a zip, and `name` is for notes that give themselves none."""
    mistakes = Mistakes()
    try:
        file = _read(texts, name, vet, mistakes)
    except Unreadable as stop:
        mistakes.append(stop.mistake._replace(file=mistakes.file))
    return sorted(set(mistakes), key=lambda each: (each.file, each)) or file


def _read(texts: Mapping[str, str], name: str, vet: Vetting, mistakes: Mistakes) -> AdventureFile:
    def loads_cleanly(draft: PieceDraft) -> bool:
        piece = READERS[draft.kind].read(draft)
        return piece is not None and not (draft.mistakes or list(vet(piece)))

    sorter, is_one_of_many = Sorter(mistakes, loads_cleanly), len(texts) > 1
    for path, text in texts.items():
        mistakes.file = path
        sections = outline(text)
        stem = PurePosixPath(path).stem  # in a vault, a note is known by its file's name
        title = stem if is_one_of_many else _title(sections) or stem or name
        name = name if is_one_of_many else title
        sorter.add_file(sections, title, is_one_of_many=is_one_of_many)
    cast, pieces, drafts = Cast(sorter.drafts, mistakes), [], sorter.drafts
    for draft in drafts:
        mistakes.file, draft.require_piece = draft.file, cast.require_piece
        if piece := READERS[draft.kind].read(draft):
            pieces.append(cast.linked(piece, draft))
            for field, cause in vet(pieces[-1]):
                with mistakes.at(draft.line_of(field)):
                    raise Refusal(cause)
    cast.require_no_circle(pieces)
    if not mistakes:
        check_dates(zip(drafts, pieces, strict=True))
    has_introduction = len(pieces) > 1 and not (is_one_of_many or drafts[0].section.level)
    notes = _short_prose(pieces[0]) if has_introduction else ""
    return AdventureFile(
        name=fitted_name(name, MAX_NAME) or "Notes",
        notes=notes,
        pieces=cast.with_hidden(pieces[1:] if notes else pieces),
        left_out=tuple(f"{draft.name}: {each}" for draft in drafts for each in draft.left_out),
        remarks=tuple(f"{draft.name}: {each}" for draft in drafts for each in draft.remarks),
    )


def _title(sections: Sequence[HeadedText]) -> str:
    """The first # heading, or else the title in the front matter."""
    titles = (heading_of(each).text for each in (*sections[1:], sections[0]) if each.level <= 1)
    return next(filter(None, titles), "")


def _short_prose(introduction: Piece) -> str:
    """An introduction that fits on the contents page, and has no button, needs no scene."""
    passages = introduction.passages if isinstance(introduction, ScenePiece) else ()
    is_prose = [each.kind for each in passages] == ["note"]
    return passages[0].text if is_prose and len(passages[0].text) <= MAX_INTRODUCTION else ""
