"""Changing JSON text in place, so that its order, spacing, numbers and line ends all stay."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN = re.compile(r"[ \t\r\n,:]*")
_SPACE = " \t\r\n"


class NewItem(dict[str, Any]):
    """An object that was put into a list. The list's other items must keep their order."""


class _Item(NamedTuple):
    """An item of a list or a member of an object, and its place in the text."""

    key: str | None
    value: Any
    start: int  # of its key, if it has one
    value_start: int
    end: int


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def rewritten_as(text: str, wanted: object) -> bytes:
    """The text in UTF-8, with the fewest edits that make it read as `wanted`."""
    parts, at = [], 0
    for edit in _edits_in_order(text, wanted):
        parts += [text[at : edit.start].encode(), edit.text.encode()]
        at = edit.end
    return b"".join([*parts, text[at:].encode()])


def _edits_in_order(text: str, wanted: object) -> list[_Edit]:
    """Apart, so that a large file's values are freed before its text is copied."""
    start = len(text) - len(text.lstrip(_SPACE))
    value, end = _DECODER.raw_decode(text, start)
    if isinstance(value, dict):  # its members are read again, and need not be held twice
        value = dict.fromkeys(value, ...)
    edits = _Editor(text, start).edits(_Item(None, value, start, start, end), wanted)
    return sorted(edits, key=lambda edit: edit[:2])


class _Editor:
    def __init__(self, text: str, start: int) -> None:
        self.text = text
        opening = re.compile(r'.(\s*)"[^"]*"(\s*:\s*)').match(text, start)
        lead, self.colon = opening.groups() if opening else ("", ":")
        self.newline = "\r\n" if "\r\n" in lead else "\n"
        self.indent = lead.rpartition("\n")[2] if "\n" in lead else None

    def edits(self, item: _Item, wanted: Any) -> Iterator[_Edit]:
        if item.value == wanted:
            return
        is_list = isinstance(item.value, list) and isinstance(wanted, list)
        is_object = isinstance(item.value, dict) and isinstance(wanted, dict)
        if is_list and item.value:
            yield from self._in_list(self._items(item), wanted)
        elif is_object and item.value.keys() & wanted.keys():
            yield from self._in_object(self._items(item), wanted)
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
            if isinstance(whole.value, dict):
                key, key_end = _DECODER.raw_decode(self.text, at)
                value_start = self._next(key_end)
            value, end = _DECODER.raw_decode(self.text, value_start)
            items.append(_Item(key, value, at, value_start, end))
            at = self._next(end)
        return items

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
