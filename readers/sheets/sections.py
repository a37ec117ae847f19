"""A stat block cut into its sections, less its footnotes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from readers.sheets.entries import MARKS, entries, items, masked
from readers.sheets.headings import HEADING, depth_of, heading_on, kind_of
from readers.sheets.stat_names import is_stat
from rules.skills import known_skill
from rules.text.names import fold

_ALSO_TRAITS = re.compile("appearance|languages.|cultural familiarit")
_WEAPON_SKILLS = re.compile(
    r"(?i:melee|ranged|weapons)[^\d\n:]{0,10}[:\s]+[^\d\n:;,]{0,40}[a-z)] ?-\d\d?\b(?! ?[(:])"
)
_REMARK = re.compile(r": | - |(?<=\]) ")
_LABEL_ALONE = re.compile(r"[^\d:]{1,40}:")
_REFERENCE = re.compile(rf"(?<=[\w)\]])[{MARKS}]")


class Section(NamedTuple):
    kind: str  # one of the headings' kinds, or "top" for what is under no heading that is known
    body: str


def sections(text: str) -> Iterator[Section]:
    marks = set(_REFERENCE.findall(text))
    for kind, body in _under_headings(text):
        if kind in ("name", "particulars"):
            first, _, rest = body.strip().partition("\n")
            yield Section(kind, first)
            kind, body = "top", rest
        first, *subsections = re.split(r"(?m)^(?=#{1,6} )", body) if kind != "top" else [body]
        yield Section(kind, _without_footnotes(first, marks).strip())
        # An unknown heading of the outline ends the section, unless it only heads more skills.
        while kind == "skill" and subsections and _is_only_skills(subsections[0]):
            yield Section(kind, subsections.pop(0).partition("\n")[2].strip())
        if subsections:
            yield Section("top", _without_footnotes("".join(subsections), marks).strip())


def last_group(text: str) -> str:
    """The last skills, if a subheading sets them apart from first ones that have none.

    Only their writer knows whether that is "Combat" or "To buy next".
    """
    groups: list[tuple[bool, str]] = []  # whether it is under a subheading, and its lines
    lines: list[str] = []
    is_under_one = False
    for line in [*text.split("\n"), ";"]:
        is_heading = heading_on(line)
        is_subheading = line == ";" or depth_of(line) or _LABEL_ALONE.fullmatch(line)
        if is_heading or is_subheading:
            groups += [(is_under_one, "\n".join(lines))] if _lists_a_skill(lines) else []
            is_under_one, lines = bool(not is_heading and (groups or not depth_of(line))), []
        lines.append(line[is_heading.end() :] if is_heading else "" if is_subheading else line)
    return groups[-1][1] if len(groups) > 1 and groups[-1][0] and not groups[0][0] else ""


def _lists_a_skill(lines: list[str]) -> bool:
    found = (entry for item in items("\n".join(lines)) for entry in entries(item))
    return any(entry.level and known_skill(entry.title) for entry in found)


def _is_only_skills(subsection: str) -> bool:
    found = [entry for item in items(subsection.partition("\n")[2]) for entry in entries(item)]
    has_known = any(known_skill(entry.title) for entry in found)
    return has_known and all(entry.level and entry.is_marked for entry in found)


def _under_headings(text: str) -> Iterator[tuple[str, str]]:
    """Each heading's kind, with the text under it. A heading has a colon or a line to itself."""
    kind, at = "top", 0
    for heading in HEADING.finditer(masked(text)):
        start = heading.start()
        mid_line = start > 0 and text[start - 1] != "\n" and not heading["colon"]
        if mid_line or (kind == "traits" and _ALSO_TRAITS.match(fold(heading[0]))):
            continue
        yield kind, text[at:start]
        at = heading.end()
        if not (kind == "skill" and _WEAPON_SKILLS.match(text, start)):  # only a subheading
            kind = kind_of(heading)
    yield kind, text[at:]


def _without_footnotes(text: str, marks_in_use: set[str]) -> str:
    kept: list[str] = []
    in_note, above = False, ""
    for line in text.split("\n"):
        if line[:1] in tuple(MARKS) and not re.match("#+ ", line):
            # A mark that the block refers to is no bullet, unless the list is one of bullets.
            referred_to = line[0] in marks_in_use and above[:1] not in ("", line[0])
            in_note = _is_footnote(line.lstrip(f"{MARKS} "), referred_to=referred_to)
        elif line and in_note:
            first = next(entries(line))
            is_entry = first.level is not None and re.search(r"\[|\D-\d+$", first.text)
            in_note = not is_entry and not line.startswith("#")
        if not in_note and not re.match(r"(?i)includes:? [+-]\d|conditional:", line):
            kept.append(line)
            above = line or above
    return "\n".join(kept)


def _is_footnote(text: str, *, referred_to: bool) -> bool:
    """A footnote is a sentence. A bullet has an entry after it."""
    found = list(entries(text))
    if not found:
        return True
    first, runs_on = found[0], len(found) > 1
    if first.level and (first.is_marked or known_skill(first.title) or is_stat(first.title)):
        return referred_to and runs_on
    name = _REMARK.split(masked(text))[0]
    if not referred_to and name != masked(text) and len(name.split()) <= 4:
        return False  # "* Luck [15]: a second chance"
    return referred_to or runs_on or len(first.name.split()) > 4
