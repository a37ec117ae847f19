"""The kind of a row in a GCS sheet or library, and the text in it."""

import re

from readers.sheets.draft import tidy
from readers.sheets.rows import Row, part


def kind_letter(row: Row) -> str:
    """Version 5 tells a row's kind by the first letter of its id. Older ids are UUIDs."""
    return "" if "type" in row else str(row.get("id"))[:1]


def is_container(row: Row) -> bool:
    by_type = str(row.get("type")).endswith("_container")
    return by_type or "children" in row or kind_letter(row) in ("S", "P", "T")


def is_technique(row: Row) -> bool:
    return row.get("type") == "technique" or kind_letter(row) == "q"


def is_ritual(row: Row) -> bool:
    return row.get("type") == "ritual_magic_spell" or kind_letter(row) == "r"


def text_in(row: Row, value: object) -> str | None:
    """A name with its @placeholders@ filled in. Since 5.43 some names sit in an object."""
    text = tidy(value.get("qualifier") if isinstance(value, dict) else value, 300) or ""
    replacements = part(row, "replacements")

    def fill(found: re.Match[str]) -> str:
        return tidy(replacements.get(found[1], found[0])) or ""

    return tidy(re.sub("@([^@]+)@", fill, text).replace("()", ""))
