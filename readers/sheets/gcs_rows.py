"""The kind of a row in a GCS sheet or library, and the text in it."""

import re

from readers.sheets.draft import tidy
from readers.sheets.rows import Row, part

# Version 5 tells a row's type by the first letter of its id. Older rows name it, and have UUIDs.
ID_LETTERS = {
    "skill": "s",
    "technique": "q",
    "spell": "p",
    "ritual_magic_spell": "r",
    "skill_container": "S",
    "spell_container": "P",
    "trait_container": "T",
}
_TYPES = {letter: name for name, letter in ID_LETTERS.items()}


def type_of(row: Row) -> str:
    return str(row["type"]) if "type" in row else _TYPES.get(str(row.get("id"))[:1], "")


def is_container(row: Row) -> bool:
    return "children" in row or type_of(row).endswith("_container")


def is_technique(row: Row) -> bool:
    return type_of(row) == "technique"


def is_ritual(row: Row) -> bool:
    return type_of(row) == "ritual_magic_spell"


def text_in(row: Row, value: object) -> str | None:
    """A name with its @placeholders@ filled in. Since 5.43 some names sit in an object."""
    text = tidy(value.get("qualifier") if isinstance(value, dict) else value, 300) or ""
    replacements = part(row, "replacements")

    def fill(found: re.Match[str]) -> str:
        return tidy(replacements.get(found[1], found[0])) or ""

    return tidy(re.sub("@([^@]+)@", fill, text).replace("()", ""))
