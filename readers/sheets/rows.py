"""Reading JSON whose shape nobody promises: a value of the wrong type counts as absent."""

from collections.abc import Iterator
from typing import Any

from readers.sheets.draft import MAX_NESTING, within

Row = dict[str, Any]


def part(row: object, *path: str) -> Row:
    for key in path:
        row = row.get(key) if isinstance(row, dict) else None
    return row if isinstance(row, dict) else {}


def rows(items: object) -> list[Row]:
    """The rows of a list, or of an object that is keyed like one."""
    values = items.values() if isinstance(items, dict) else items if isinstance(items, list) else ()
    return [row for row in values if isinstance(row, dict)]


def tree(items: object, *branches: str, depth: int = 1) -> Iterator[Row]:
    """Rows at every depth, less those that are switched off and all that they contain."""
    for row in rows(items):
        within(depth, MAX_NESTING, "levels of nesting")
        if row.get("disabled") is not True:
            yield row
            for branch in branches:
                yield from tree(row.get(branch), *branches, depth=depth + 1)
