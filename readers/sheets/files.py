"""Any character file, told apart by its content. The bot calls this in its worker process."""

import json
import re
from pathlib import PureWindowsPath

from readers.sheets import check_size
from readers.sheets.blocks import MAX_SHEETS, read_blocks
from readers.sheets.draft import MAX_NESTING, MAX_PARTS, tidy, within
from readers.sheets.foundry import actor_data, read_foundry
from readers.sheets.gca import read_export, read_gca5
from readers.sheets.gcs import NO_LEVELS, read_gcs
from readers.sheets.roll20 import is_roll20, read_roll20
from readers.sheets.rows import part
from readers.sheets.xml_files import parse_xml
from readers.text_files import json_text_of, pieces_of, text_of
from rules.characters import Sheet
from rules.errors import Refusal
from rules.text.names import MAX_NAME

PASTE = "paste the character's stats as text"
FORMATS = f"Send a GCS, GCA5, Foundry, Fantasy Grounds or Roll20 character, or {PASTE}."
_TEMPLATE = "That is a GCS template, not a character. Apply it to a character in GCS and send that."
_LIBRARY = "That is a library list, not a character. Send the character's own file."
_GCS_LISTS = {"traits", "advantages", "skills", "spells", "equipment"}
_UNREADABLE = {
    rb"%PDF": f"A PDF cannot be read. Send the file that it was printed from, or {PASTE}.",
    rb"PK\x03\x04|\{\\rtf|\xd0\xcf\x11": f"That is an archive or an office document. {FORMATS}",
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF": f"That is a picture. {FORMATS}",
}
_UNREADABLE_TEXT = {
    r"\Z": f"That file is empty. {FORMATS}",
    r"(?i)<!doctype html|<html": f"That is a web page. {FORMATS}",
    r"(?ims).*^\[(system|general)\]\s*$.*\w\(": (
        "That is a save from GCA4 or older, which cannot be read. Save it from GCA5, export it "
        f"for Foundry or Fantasy Grounds, or {PASTE}."
    ),
}


def read_file(data: bytes, filename: str) -> list[Sheet]:
    """The characters in a file. If there is only one and it has no name, it takes the file's."""
    check_size(len(data))
    for signature, refusal in _UNREADABLE.items():
        if re.match(signature, data):
            raise Refusal(refusal)
    sheets = _read(data)
    if not sheets or not all(sheet.attributes or sheet.skills or sheet.traits for sheet in sheets):
        raise Refusal(f"That file has no attributes or skills in it. {FORMATS}")
    if len(sheets) == 1 and not sheets[0].name:
        return [sheets[0].but(name=_name_from(filename))]
    return sheets


def _name_from(filename: str) -> str | None:
    stem = re.sub(r"(\.[A-Za-z]\w{1,3}){1,2}$", "", PureWindowsPath(filename).name)
    return tidy(stem.replace("_", " "), MAX_NAME)  # Discord turns spaces into underscores


def _read(data: bytes) -> list[Sheet]:
    starts = (re.search(r"(?s)[^\s\ufeff].{,999}", piece) for piece in pieces_of(data))
    start = next((found[0] for found in starts if found), "")
    for opening, refusal in _UNREADABLE_TEXT.items():
        if re.match(opening, start):
            raise Refusal(refusal)
    if re.match(r"<(?!(?i:[biup]|em|strong|h\d)>)", start):  # not a block with its name in bold
        return _read_xml(text_of(data))
    if re.match(r'\{|\[\s*[{\["\]]', start):
        return [_read_json(json_text_of(data))]
    return read_blocks(text_of(data))


def _read_json(text: str) -> Sheet:
    within(sum(map(text.count, ",[{")), MAX_PARTS, "values")
    try:
        file = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That JSON file is damaged or cut short at line {error.lineno:,}. "
            f"Save or export it again, or {PASTE}."
        ) from None
    except RecursionError:
        raise Refusal(
            f"That file has more than {MAX_NESTING} levels of nesting. {FORMATS}"
        ) from None
    except ValueError:
        raise Refusal("That JSON file holds an endless number. Save or export it again.") from None
    if not isinstance(file, dict) or "rows" in file:
        raise Refusal(_LIBRARY)
    if "profile" in file or "total_points" in file:
        return read_gcs(file)
    if part(actor_data(file), "attributes").keys() & {"ST", "DX", "IQ", "HT"}:
        return read_foundry(file)
    if is_roll20(file):
        return read_roll20(file)
    if "attribs" in file or "attribs" in part(file, "character"):
        raise Refusal(
            "That is a copy of a character from inside Roll20, which cannot be read. "
            f"Send the GCA5 or GCS file that it was made from, or {PASTE}."
        )
    if "version" in file and file.keys() & _GCS_LISTS:
        raise Refusal(_TEMPLATE)
    raise _unknown("JSON")


def _read_xml(text: str) -> list[Sheet]:
    root = parse_xml(text)
    if root.tag in ("gca5", "root"):
        # A module for Fantasy Grounds keeps its NPCs further down.
        characters = root.findall("character") or root.findall(".//attributes/..")
        characters = characters or root.findall("npc")
        within(len(characters), MAX_SHEETS, "sheets")
        return [(read_gca5 if root.tag == "gca5" else read_export)(one) for one in characters]
    if root.tag == "character" and root.find("profile") is not None:
        raise Refusal(NO_LEVELS)
    if root.tag == "template":
        raise Refusal(_TEMPLATE)
    if root.tag.endswith("_list"):
        raise Refusal(_LIBRARY)
    raise _unknown("XML")


def _unknown(language: str) -> Refusal:
    return Refusal(
        f"That {language} file has a layout that I do not know, such as a custom export, "
        f"or is not a GURPS character. {FORMATS}"
    )
