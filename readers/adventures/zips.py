"""A zip of Markdown files, such as a folder from Obsidian."""

import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import NamedTuple

from readers.adventures import MAX_FILE, MAX_FILES
from rules.errors import Refusal

MAX_ENTRIES = 20_000  # pictures and settings too
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError)


class Unzipped(NamedTuple):
    folder: str  # that holds it all, if one does
    notes: dict[str, bytes]  # by path, with Session 2 before Session 10
    others: list[str]


def unzipped(data: bytes) -> Unzipped:
    if data.count(b"PK\x01\x02") > MAX_ENTRIES:
        raise Refusal(f"That zip has over {MAX_ENTRIES:,} files. Zip only your notes.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _contents(archive)
    except RuntimeError:
        raise Refusal(
            "That zip has a password or an unusual compression. Zip it plainly."
        ) from None
    except _DAMAGE:
        raise Refusal("That zip is damaged. Make it again.") from None


def _contents(archive: zipfile.ZipFile) -> Unzipped:
    files = {_path_of(each): each for each in archive.infolist() if not each.is_dir()}
    paths = sorted(files, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path.casefold()))
    notes = [path for path in paths if path.lower().endswith((".md", ".markdown"))]
    notes = [path for path in notes if not _hidden_part(path)]
    if not notes:
        raise Refusal("That file is a zip with no Markdown in it. Save your notes as .md files.")
    if len(notes) > MAX_FILES:
        raise Refusal(f"That zip has {len(notes):,} notes. Zip up to {MAX_FILES} at a time.")
    room, texts = MAX_FILE, {}
    for path in notes:
        if files[path].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError  # these unpack in one piece, however large
        with archive.open(files[path]) as file:
            texts[path] = file.read(room + 1)
        if (room := room - len(texts[path])) < 0:
            raise Refusal("The notes in that zip are over 1 MiB. Zip fewer at a time.")
    others = dict.fromkeys(_hidden_part(path) or path for path in paths if path not in texts)
    tops = {path.partition("/")[0] if "/" in path else "" for path in notes}
    return Unzipped(tops.pop() if len(tops) == 1 else "", texts, list(others))


def _path_of(file: zipfile.ZipInfo) -> str:
    return file.filename.replace("\\", "/")


def _hidden_part(path: str) -> str:
    """Such as .obsidian or .trash."""
    parts = PurePosixPath(path).parts
    return next((part for part in parts if part.startswith((".", "__MACOSX"))), "")
