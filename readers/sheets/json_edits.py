"""Changing JSON text in place, so that its order, spacing, numbers and line ends all stay."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_DECODER = json.JSONDecoder(strict=False)
_SKIPPER = json.JSONDecoder(strict=False, object_hook=lambda _: None)  # keeps nothing it passes
_BETWEEN = re.compile(r"[ \t\r\n,:]*")
_SPACE = " \t\r\n"
_COMPARED_WHOLE = 100_000  # bytes; a longer list or object is compared an item at a time


class NewItem(dict[str, Any]):
    """An object that was put into a list. The list's other items must keep their order."""


class _Item(NamedTuple):
    """An item of a list or a member of an object, and its place in the text."""

    key: str | None
    start: int  # of its key, if it has one
    value_start: int
    end: int


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def rewritten_as(data: bytes, wanted: object) -> bytes:
    """That UTF-8, with the fewest edits that make it read as `wanted`."""
    start, end = len(data) - len(data.lstrip()), len(data.rstrip())
    # A letter for each byte, since one emoji would have Python keep four bytes for every letter.
    edits = _Editor(data.decode("latin-1"), start).edits(_Item(None, start, start, end), wanted)
    parts: list[bytes | memoryview] = []
    at, old = 0, memoryview(data)
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        parts += [old[at : edit.start], edit.text.encode()]
        at = edit.end
    return b"".join([*parts, old[at:]])


class _Editor:
    def __init__(self, text: str, start: int) -> None:
        self.text = text
        opening = re.compile(r'.(\s*)"[^"]*"(\s*:\s*)').match(text, start)
        lead, self.colon = opening.groups() if opening else ("", ":")
        self.newline = "\r\n" if "\r\n" in lead else "\n"
        self.indent = lead.rpartition("\n")[2] if "\n" in lead else None

    def edits(self, item: _Item, wanted: Any) -> Iterator[_Edit]:
        opening = self.text[item.value_start]
        is_list = opening == "[" and isinstance(wanted, list)
        is_object = opening == "{" and isinstance(wanted, dict)
        is_long = (is_list or is_object) and item.end - item.start > _COMPARED_WHOLE
        if not is_long and self._value(item.value_start, item.end) == wanted:
            return
        items = self._items(item) if is_list or is_object else []
        if is_list and items:
            yield from self._in_list(items, wanted)
        elif is_object and any(each.key in wanted for each in items):
            yield from self._in_object(items, wanted)
        else:
            yield _Edit(item.value_start, item.end, self._written(wanted, item))

    def _in_list(self, items: list[_Item], wanted: list[Any]) -> Iterator[_Edit]:
        old, previous = iter(items), None
        for value in wanted:
            if isinstance(value, NewItem):
                yield self._insertion(self._written(value, items[0]), previous, items[0])
            else:
                previous = next(old)
                yield from self.edits(previous, value)

    def _in_object(self, items: list[_Item], wanted: dict[str, Any]) -> Iterator[_Edit]:
        kept = {item.key: item for item in items if item.key in wanted}
        first, previous = next(item for item in items if item.key in wanted), None
        for key, value in wanted.items():
            if key in kept:
                previous = kept[key]
                yield from self.edits(previous, value)
            else:
                member = f"{json.dumps(key)}{self.colon}{self._written(value, first)}"
                yield self._insertion(member, previous, first)
        for at, item in enumerate(items):
            if item.key not in wanted and item.start < first.start:
                yield _Edit(item.start, items[at + 1].start, "")
            elif item.key not in wanted:
                yield _Edit(items[at - 1].end, item.end, "")

    def _insertion(self, written: str, after: _Item | None, first: _Item) -> _Edit:
        lead = self._space_before(first)
        if after is None:
            return _Edit(first.start, first.start, f"{written},{lead}")
        return _Edit(after.end, after.end, f",{lead}{written}")

    def _items(self, whole: _Item) -> list[_Item]:
        items, at = [], self._next(whole.value_start + 1)
        while at < whole.end - 1:
            key, value_start = None, at
            if self.text[whole.value_start] == "{":
                key_end = _DECODER.raw_decode(self.text, at)[1]
                key, value_start = self._value(at, key_end), self._next(key_end)
            end = _SKIPPER.raw_decode(self.text, value_start)[1]
            items.append(_Item(key, at, value_start, end))
            at = self._next(end)
        return items

    def _value(self, start: int, end: int) -> Any:
        return _DECODER.decode(self.text[start:end].encode("latin-1").decode())

    def _next(self, at: int) -> int:
        between = _BETWEEN.match(self.text, at)
        return between.end() if between else at

    def _space_before(self, item: _Item) -> str:
        start = item.start
        while start and self.text[start - 1] in _SPACE:
            start -= 1
        return self.text[start : item.start]

    def _written(self, value: object, beside: _Item) -> str:
        """A value, laid out like the rest of the file at the depth of `beside`."""
        margin = self._space_before(beside).rpartition("\n")[2]
        separators = (",", self.colon)
        text = json.dumps(value, indent=self.indent, separators=separators, ensure_ascii=False)
        return text.replace("\n", self.newline + margin)
