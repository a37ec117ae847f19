"""Reading and writing adventure files. These are the worker's jobs, and the terminal's.

The readers are imported where they are used, since their Markdown parser would swell the idle bot.
"""

from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from bot.cogs.adventures.actions import task_previews
from bot.cogs.characters.actions import crews
from bot.cogs.research.actions import manuscripts
from bot.cogs.stores.actions import upkeep
from readers.adventures import Mistake, check_size, is_zip
from readers.text_files import identified, text_of
from rules.adventures.pieces import AdventureFile, CrewPiece, Piece, TaskPiece, UpkeepPiece
from rules.errors import Refusal
from rules.stores.amounts import NOTHING, read_recipe


def read(data: bytes, file_name: str = "") -> AdventureFile | list[Mistake]:
    from readers.adventures.reading import read_adventure
    from readers.adventures.zips import unzipped

    check_size(len(data), file_name)
    name = PurePath(file_name).stem.replace("_", " ")  # as Discord writes a space
    if not data.strip():
        raise Refusal("That file is empty. Write some notes in it.")
    if not (is_zip(file_name) or data.startswith(b"PK\x03\x04")):
        return read_adventure({"": text_of(data)}, name, _refused_by_makers)
    folder, notes, others = unzipped(data)
    texts, unclear = {}, []
    for path, note in notes.items():
        try:
            texts[path] = note.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = note.count(b"\n", 0, error.start) + 1
            unclear.append(Mistake(line, "This is not UTF-8. Save the file as that.", path))
    file = unclear or read_adventure(texts, folder or name, _refused_by_makers)
    return file if isinstance(file, list) else file.but(skipped=tuple(others))


def _refused_by_makers(piece: Piece) -> Iterator[tuple[str, str]]:
    from readers.adventures.people import squads_in

    if isinstance(piece, TaskPiece):
        yield from task_previews.mistakes_in(piece)
    field = "makes"
    try:
        if isinstance(piece, TaskPiece) and piece.makes:
            manuscripts.shape_in(piece.makes)
        field = "crew"
        if isinstance(piece, TaskPiece) and piece.crew and not piece.crew_kind:
            crews.require_size(sum(squad.count for squad in squads_in(piece.crew)))
            crews.skills_in(piece.crew)
        elif isinstance(piece, UpkeepPiece):
            field = "uses"
            if not read_recipe(piece.uses or NOTHING):
                raise Refusal("Give what each of them uses, such as 3 meals.")
            field = "every"
            upkeep.period_in(piece.every)
            field = "short"
            upkeep.shortage_in(piece.short)
        elif isinstance(piece, CrewPiece):
            field = "name"
            crews.checked_name(piece.name)
            crews.require_size(len(piece.npcs) + sum(squad.count for squad in piece.squads))
    except Refusal as refusal:
        yield field, str(refusal)


class WrittenFile(NamedTuple):
    name: str
    pieces: int
    data: bytes
    mistakes: list[Mistake]  # what would stop it from being imported, such as its size


def write(file: AdventureFile) -> WrittenFile:
    from readers.adventures.writing import write_adventure

    data = write_adventure(file).encode()
    try:
        again = read(identified(data, "UTF-8"))
    except Refusal as refusal:
        again = [Mistake(1, str(refusal))]
    mistakes = again if isinstance(again, list) else []
    return WrittenFile(file.name, len(file.pieces), data, mistakes)
