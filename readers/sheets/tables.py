"""Tables, from Markdown or a spreadsheet, written out as the lines of a stat block.

Only a header can tell "Stealth | 4 | 13" from "Stealth | 13 | 4".
"""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from readers.sheets.headings import END_OF_SECTION
from readers.sheets.words import in_english
from rules.characters import standard_attribute
from rules.skills import known_skill

_SECTION = r"skill|spell|technique|trait|(?:dis)?advantage|attribute|characteristic|stat"
_LEVEL = r"(?:level|lvl|sl|score|value)"
_COLUMN = re.compile(
    rf"(?P<name>(?:secondary |derived )?(?:{_SECTION})s?(?: name)?|name)"
    rf"|(?P<final>final(?: {_LEVEL})?|{_LEVEL} final)|(?P<level>(?:skill )?{_LEVEL})"
    rf"|(?P<effective>effective(?: skill)?(?: {_LEVEL})?)|(?P<total>total)"
    rf"|(?P<base>base(?: {_LEVEL})?)"
    r"|(?P<points>points?|pts\.?|cp|cost)|(?P<grade>diff(?:iculty)?|type)"
)
_LEVELS = ("final", "level", "effective", "total", "base")  # the first that has a number counts
_GRADE = r"(?i:(?:\w+/)?(?:VH|[EAH]))"
_WHO = ("name", "npc", "character")


class _Table(NamedTuple):
    separator: str
    header: list[str]
    columns: dict[str, int]  # where each kind of column is; empty if a row is a whole character


def without_tables(lines: Iterable[str]) -> Iterator[str]:
    table = None
    listed: set[str] = set()
    for line in lines:
        if table and not line.strip(f"{table.separator}-: "):
            yield ""  # an empty row, or the rule under the header
        elif started := _table_under(line):
            table = started
            yield from _heading(table, listed)
        elif table and (cells := _row(table, line)):
            yield _entry(table, cells) if table.columns else _character(table, cells)
        else:
            if table and _section_of(table) in ("attribute", "characteristic", "stat"):
                yield END_OF_SECTION  # or any number below the table would be an attribute
            table = None
            yield line


def _section_of(table: _Table) -> str | None:
    name = table.header[table.columns["name"]] if table.columns else ""
    section = re.search(_SECTION, name.lower())
    return section[0] if section else None


def _heading(table: _Table, listed: set[str]) -> Iterator[str]:
    """`listed` has the sections that earlier tables gave, and is added to."""
    section = _section_of(table)
    if section in listed and table.columns.keys() & {*_LEVELS, "points"} == {"effective"}:
        yield END_OF_SECTION  # these are the same skills again, with their bonuses
    elif section:
        listed.update(section for kind in ("points", "level") if kind in table.columns)
        yield f"{section}s:"
    elif table.columns:
        yield ";"  # so that prose above the table does not run into its first row


def _table_under(line: str) -> _Table | None:
    """The table that a line is the header of, if it is one."""
    if len(line) > 2000 or re.search(r"(?<!TL)\d", line):
        return None
    separator = next((each for each in "|\t;," if each in line), " ")
    header = line.split() if separator == " " else _cells(line, separator)
    header = [in_english(cell) for cell in header]
    stats = sum(bool(standard_attribute(cell) or known_skill(cell)) for cell in header)
    if stats and header[0].lower() in _WHO:
        return _Table(separator, header, {})
    if 2 * sum(bool(standard_attribute(cell)) for cell in header) >= max(len(header), 5):
        return _Table(separator, header, {})
    columns: dict[str, int] = {}
    for at, cell in enumerate(header):
        if kind := _COLUMN.fullmatch(" ".join(map(in_english, cell.split())).lower()):
            columns.setdefault(str(kind.lastgroup), at)
    if "base" not in columns:
        columns.pop("total", None)  # a total of points
    numbered = columns.keys() & _LEVELS or ("points" in columns and separator in "|\t")
    return _Table(separator, header, columns) if "name" in columns and numbered else None


def _cells(line: str, separator: str) -> list[str]:
    line = line.strip().removeprefix("|") if separator == "|" else line
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator), [])]


def _row(table: _Table, line: str) -> list[str] | None:
    """A line's cells, or None if the table has ended. Prose has commas and spaces too."""
    if table.separator not in line or len(line) > csv.field_size_limit():
        return None
    if table.separator == " ":
        cells = line.strip().rsplit(None, len(table.header) - 1)
        if not all(re.fullmatch(rf"\[?\d+[\]*]?|{_GRADE}", cell) for cell in cells[1:]):
            return None
    else:
        cells = _cells(line, table.separator)
    return cells if table.separator in "|\t" or len(cells) == len(table.header) else None


def _entry(table: _Table, cells: list[str]) -> str:
    """The row "Stealth | DX/A | 4 | 13" is "Stealth (DX/A) 13 [4];"."""
    cell = {kind: cells[at] for kind, at in table.columns.items() if at < len(cells)}
    grade = re.fullmatch(_GRADE, cell.get("grade", ""))
    points = re.fullmatch(r"\[?(\d+)\]?", cell.get("points", ""))
    levels = [cell[kind] for kind in _LEVELS if cell.get(kind)]
    numbers = (re.match(r"\d+(?![\w+.,/])", each) for each in levels)
    level = next((number[0] for number in numbers if number), levels[0] if levels else None)
    parts = (
        cell.get("name"),
        grade and f"({grade[0]})",
        level,
        points and f"[{points[1]}]",
    )
    return " ".join(filter(None, parts)) + ";"


def _character(table: _Table, cells: list[str]) -> str:
    """Under "Name | ST | Masonry", the row "Ulf | 11 | 12" is "Ulf: ST 11, Masonry 12"."""
    label, stats = "", []
    for column, cell in zip(table.header, cells, strict=False):
        if column.lower() in _WHO:
            label = label or f"{cell}: "
        elif column.lower() == "skills":
            stats.append(cell)
        elif cell[:1].isdecimal():
            stats.append(f"{column} {cell}")
    return label + ", ".join(stats)
