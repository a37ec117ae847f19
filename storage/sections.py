"""An archive's JSON, read an item at a time. Parsed whole, it would take ten times its size."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from rules.errors import Refusal
from storage.archive import MAX_TEXT, MIB

MAX_VALUES = 3_000_000  # in one item; a real archive has one for about every 15 bytes
MAX_VALUE_LENGTH = 1_000_000  # characters
NOT_AN_ARCHIVE = "That is not a campaign file. Attach one that /campaign export made."
Decode = Callable[[bytes], Iterable[str]]  # gives the text in pieces

_READ_AT_ONCE = 1 << 18
_SPACE = re.compile(r"[ \t\r\n]*")


def damaged(how: str) -> Refusal:
    return Refusal(f"Nothing was imported: {how}. Mend the file, or export the campaign again.")


def sections(data: bytes, decode: Decode | None) -> Iterator[tuple[str, Any]]:
    """Each name with its value. A list comes as an iterator, which lasts until the next name."""
    reader = _Reader(_chunks(data, decode))
    if not reader.takes("{"):
        raise Refusal(NOT_AN_ARCHIVE)
    for _ in reader.until("}"):
        name = reader.value()
        if not isinstance(name, str) or not reader.takes(":"):
            raise reader.fault()
        if reader.takes("["):
            items = (reader.value() for _ in reader.until("]"))
            yield name, items
            for _unread in items:
                pass
        else:
            yield name, reader.value()
    if reader.peek():
        raise reader.fault()


def _chunks(data: bytes, decode: Decode | None) -> Iterator[str]:
    is_gzipped = data.startswith(b"\x1f\x8b")
    try:
        if decode and not is_gzipped:  # it is no larger than an upload
            yield from decode(data)
            return
        file = io.BufferedReader(
            gzip.GzipFile(fileobj=io.BytesIO(data)) if is_gzipped else io.BytesIO(data)
        )
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)))
        while (chunk := text.read(_READ_AT_ONCE)) and file.tell() <= MAX_TEXT:
            yield chunk
    except (Refusal, ValueError, OSError, EOFError, zlib.error):
        raise Refusal(NOT_AN_ARCHIVE) from None
    if chunk:
        raise _too_much(f"{MAX_TEXT // MIB} MiB")


class _Reader:
    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks, self._text, self._at, self._lines_gone = chunks, "", 0, 0
        self._json = json.JSONDecoder(parse_int=_whole, parse_float=_real, parse_constant=_real)

    def peek(self) -> str:
        """The next character that is not a space, or none at the end of the file."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def takes(self, sign: str) -> bool:
        is_next = self.peek() == sign
        self._at += is_next
        return is_next

    def until(self, bracket: str) -> Iterator[None]:
        """Stop before each member of a list or an object, for the caller to read it."""
        if self.takes(bracket):
            return
        yield
        while self.takes(","):
            yield
        if not self.takes(bracket):
            raise self.fault()

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._json.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                beyond = error.pos - self._at
                is_cut_text = error.msg.startswith("Unterminated string")
                if is_cut_text and len(self._text) - error.pos > MAX_VALUE_LENGTH:
                    raise _too_much(f"{MAX_VALUE_LENGTH:,} characters in one value") from None
                if self._read_more():  # it may only have been cut short
                    continue
                self._at += beyond
                raise self.fault() from None
            except (ValueError, RecursionError):
                raise Refusal(NOT_AN_ARCHIVE) from None
            if end < len(self._text) or not self._read_more():  # a number might go on
                self._at = end
                return value

    def fault(self) -> Refusal:
        line = self._lines_gone + self._text.count("\n", 0, self._at) + 1
        return damaged(f"its JSON breaks off or goes wrong at line {line}")

    def _read_more(self) -> bool:
        """At least double what is in hand, so that a long item is not parsed many times."""
        left = len(self._text) - self._at
        more = list(islice(self._chunks, left // _READ_AT_ONCE + 1))
        if more:
            self._lines_gone += self._text.count("\n", 0, self._at)
            self._text, self._at = "".join([self._text[self._at :], *more]), 0
            if sum(map(self._text.count, ",[{")) > MAX_VALUES:
                raise _too_much(f"{MAX_VALUES:,} values in one item")
        return bool(more)


def _too_much(limit: str) -> Refusal:
    return Refusal(
        f"That holds over {limit}, which is more than I can import. "
        "Attach the file as /campaign export made it."
    )


def _whole(digits: str) -> int:
    _real(digits)
    return int(digits)


def _real(digits: str) -> float:
    if not abs(number := float(digits)) < 2**63:  # which NaN is not
        raise damaged("it holds a number that is too large to store")
    return number
