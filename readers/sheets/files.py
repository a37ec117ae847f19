"""Any character file, told apart by its content. The bot calls this in its worker process."""

import io
import json
import re
from pathlib import PureWindowsPath
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from readers.sheets import check_size
from readers.sheets.blocks import MAX_SHEETS, read_blocks
from readers.sheets.draft import MAX_NESTING, tidy, within
from readers.sheets.foundry import actor_data, read_foundry
from readers.sheets.gca import read_export, read_gca5
from readers.sheets.gcs import NO_LEVELS, read_gcs
from readers.sheets.rows import part
from rules.characters import Sheet
from rules.errors import Refusal
from rules.names import MAX_NAME

MAX_PARTS = 250_000

PASTE = "paste the character's stats as text"
FORMATS = f"Send a GCS, GCA5, Foundry or Fantasy Grounds character, or {PASTE}."
_TEMPLATE = "That is a GCS template, not a character. Apply it to a character in GCS and send that."
_LIBRARY = "That is a library list, not a character. Send the character's own file."
_GCS_LISTS = {"traits", "advantages", "skills", "spells", "equipment"}
_UNREADABLE = {
    rb"%PDF": f"A PDF cannot be read. Send the file that it was printed from, or {PASTE}.",
    rb"PK\x03\x04|\{\\rtf|\xd0\xcf\x11": f"That is an archive or an office document. {FORMATS}",
    rb"\x89PNG|\xd8\xff|GIF8|RIFF": f"That is a picture. {FORMATS}",
    rb"(?i)<!doctype html|<html": f"That is a web page. {FORMATS}",
    rb"(?ims).*^\[(system|general)\]\s*$.*\w\(": (
        "That is a save from GCA4 or older, which cannot be read. Save it from GCA5, export it "
        f"for Foundry or Fantasy Grounds, or {PASTE}."
    ),
}


def read_file(data: bytes, filename: str) -> list[Sheet]:
    """The characters in a file. If there is only one and it has no name, it takes the file's."""
    check_size(len(data))
    start = data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1000]
    if not start:
        raise Refusal(f"That file is empty. {FORMATS}")
    for signature, refusal in _UNREADABLE.items():
        if re.match(signature, start):
            raise Refusal(refusal)
    if start.startswith(b"<"):
        sheets = _read_xml(data)
    elif re.match(rb'\{|\[\s*[{\["\]]', start):
        sheets = [_read_json(data)]
    else:
        sheets = _read_text(data)
    if not sheets or not all(sheet.attributes or sheet.skills or sheet.traits for sheet in sheets):
        raise Refusal(f"That file has no attributes or skills in it. {FORMATS}")
    if len(sheets) == 1 and not sheets[0].name:
        return [sheets[0].but(name=_name_from(filename))]
    return sheets


def _name_from(filename: str) -> str | None:
    stem = re.sub(r"(\.[A-Za-z]\w{1,3}){1,2}$", "", PureWindowsPath(filename).name)
    return tidy(stem.replace("_", " "), MAX_NAME)  # Discord turns spaces into underscores


def _read_text(data: bytes) -> list[Sheet]:
    text = data.decode(json.detect_encoding(data), errors="replace")  # UTF-8, or Notepad's UTF-16
    if "\0" in text:
        raise Refusal(f"That file is not plain text. If it should be, save it as UTF-8. {FORMATS}")
    return read_blocks(text)


def _read_json(data: bytes) -> Sheet:
    within(sum(map(data.count, b",[{")), MAX_PARTS, "values")
    try:
        file = json.loads(data, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That JSON file is damaged or cut short at line {error.lineno:,}. "
            f"Save or export it again, or {PASTE}."
        ) from None
    except RecursionError:
        raise Refusal(
            f"That file has more than {MAX_NESTING} levels of nesting. {FORMATS}"
        ) from None
    except UnicodeDecodeError:
        raise Refusal("That JSON file is not in UTF-8. Save or export it again.") from None
    except ValueError:
        raise Refusal("That JSON file holds an endless number. Save or export it again.") from None
    if not isinstance(file, dict) or "rows" in file:
        raise Refusal(_LIBRARY)
    if "profile" in file or "total_points" in file:
        return read_gcs(file)
    if part(actor_data(file), "attributes").keys() & {"ST", "DX", "IQ", "HT"}:
        return read_foundry(file)
    if "version" in file and file.keys() & _GCS_LISTS:
        raise Refusal(_TEMPLATE)
    raise Refusal(f"That JSON file is not a GURPS character. {FORMATS}")


def _read_xml(data: bytes) -> list[Sheet]:
    root = _parse_xml(data)
    if root.tag in ("gca5", "root"):
        characters = root.findall("character") or root.findall("npc")
        within(len(characters), MAX_SHEETS, "sheets")
        return [(read_gca5 if root.tag == "gca5" else read_export)(one) for one in characters]
    if root.tag == "character":
        raise Refusal(NO_LEVELS)
    if root.tag == "template":
        raise Refusal(_TEMPLATE)
    if root.tag.endswith("_list"):
        raise Refusal(_LIBRARY)
    raise Refusal(f"That XML file is not a GURPS character. {FORMATS}")


def _parse_xml(data: bytes) -> Element:
    """The document, with its tags in lower case and out of their namespace."""
    within(data.count(b"="), MAX_PARTS, "values")  # the parser builds a tag's attributes at once
    depth = count = 0
    body = data.lstrip()
    try:
        for event, element in iterparse(io.BytesIO(body), ("start", "end")):
            if event == "start":
                depth, count = depth + 1, count + 1
                within(depth, MAX_NESTING, "levels of nesting")
                within(count, MAX_PARTS, "elements")
                element.tag = element.tag.rpartition("}")[2].lower()
            else:
                depth -= 1
    except ParseError as error:
        line = error.position[0] + data.count(b"\n", 0, len(data) - len(body))
        raise Refusal(
            f"That XML file is broken at line {line:,}, often by a bare &, < or <br> in a note, "
            "or by being saved again in another encoding. Send the GCA5 or GCS file that it was "
            f"exported from, or {PASTE}."
        ) from None
    except DefusedXmlException:
        raise Refusal(f"That XML file defines entities, which no sheet needs. {FORMATS}") from None
    except (LookupError, ValueError):
        raise Refusal("That XML file declares an unknown encoding. Export it again.") from None
    root: Element = element
    return root
