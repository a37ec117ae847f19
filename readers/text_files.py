"""The one place where an uploaded file's bytes become text. Call it in the worker process.

A short file does not show which code page it is in, so one that is not Unicode is shown as it was
read before anything is saved from it.
"""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pickle import PickleBuffer
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.text.names import printable

LINES_SHOWN = 5
MAX_DECODINGS = 12
_UNICODE = ("UTF", "ascii")
_LOOK_WESTERN = ("cp1257", "cp1258")  # these rare ones would claim many files in Windows-1252
_UNREADABLE = "\ufffd"
_PIECE = 1 << 16  # letters
_EMOJI = re.compile("[\U00010000-\U0010ffff]+")


class Decoding(NamedTuple):
    """One way to read a file that is not Unicode."""

    encoding: str
    lines: tuple[str, ...]  # the first that are not plain ASCII

    @property
    def notice(self) -> str:
        if self.encoding.startswith(_UNICODE):
            return f"That file is {self.encoding}, but for the bytes shown as {_UNREADABLE}"
        return f"That file is not Unicode. I read it as {self.encoding}"


class Identified(bytes):
    """A file whose encoding is settled, so that its reader needs none of chardet's 30 MiB."""

    encoding: str

    def __reduce__(self) -> tuple[Any, ...]:
        return identified, (PickleBuffer(self), self.encoding)  # sent to the worker with no copy


def identified(data: bytes, encoding: str) -> Identified:
    file = Identified(data)
    file.encoding = encoding
    return file


def text_of(data: bytes) -> str:
    """A file's text, in its likeliest encoding."""
    return data.decode(_likeliest(data), errors="replace").removeprefix("\ufeff")


def pieces_of(data: bytes) -> Iterator[str]:
    """The same, a little at a time. With one emoji, the whole takes four bytes for each letter."""
    file = io.TextIOWrapper(io.BytesIO(data), _likeliest(data), errors="replace", newline="")
    return chain([file.read(_PIECE).removeprefix("\ufeff")], iter(lambda: file.read(_PIECE), ""))


def json_text_of(data: bytes) -> str:
    """With its emoji as JSON's escapes, for the same reason."""
    return "".join(_EMOJI.sub(lambda e: json.dumps(e[0])[1:-1], part) for part in pieces_of(data))


def decodings_to_confirm(data: bytes) -> list[Decoding]:
    """The different ways to read a file, the likeliest first. Empty for Unicode, or for no text."""
    found: dict[tuple[str, ...], Decoding] = {}
    for encoding in _encodings(data)[:MAX_DECODINGS]:
        is_unicode = encoding.startswith(_UNICODE)
        if is_unicode and _is_well_formed(data, encoding):
            break
        text = data.decode(encoding, errors="replace")
        lines = _lines_with(_UNREADABLE if is_unicode else r"[^\0-\x7f]", text)
        found.setdefault(lines, Decoding(encoding, lines))
    return list(found.values())


def encoding_of(data: bytes) -> str | list[Decoding]:
    """That of a file in Unicode, or else the ways to read it. There are none if it is no text."""
    return decodings_to_confirm(data) or next(iter(_encodings(data)), [])


def _likeliest(data: bytes) -> str:
    for encoding in _encodings(data):
        return encoding
    raise Refusal("That file is not plain text. If it should be, save it as UTF-8.")


def _encodings(data: bytes) -> list[str]:
    if isinstance(data, Identified):
        return [data.encoding]
    import chardet  # its tables would swell the idle bot

    found = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=_LOOK_WESTERN,
        prefer_superset=not data.isascii(),
        max_bytes=len(data) + 1,
    )
    names = [name.replace("utf", "UTF") for each in found if (name := each["encoding"])]
    is_code_page = names and not names[0].startswith(_UNICODE)
    return ["UTF-8", *names] if is_code_page and _is_spoilt_utf_8(data) else names


def _is_well_formed(data: bytes, encoding: str) -> bool:
    text = io.TextIOWrapper(io.BytesIO(data), encoding)
    try:
        while text.read(_PIECE):
            pass
    except UnicodeError:
        return False
    return True


def _is_spoilt_utf_8(data: bytes) -> bool:
    """chardet rules UTF-8 out for one stray byte, however much of the rest is well formed."""
    text = data.decode(errors="ignore")
    stray, accents = len(data) - len(text.encode()), len(text) - len(text.encode("ascii", "ignore"))
    return stray <= accents


def _lines_with(letter: str, text: str) -> tuple[str, ...]:
    """A long line is cut down to what stands round the letter."""
    lines = []
    for found in islice(re.finditer(rf"{letter}[^\r\n]{{0,80}}", text), LINES_SHOWN):
        before = text[max(found.start() - 40, 0) : found.start()].rpartition("\n")[2]
        lines.append(printable(before + found[0]).strip())
    return tuple(lines)
