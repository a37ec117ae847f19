"""Rows as a CSV file that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Sequence

from bot.core.messages.parts import File

_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_file(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> File:
    text = io.StringIO()
    # Quoted throughout, so that a spreadsheet which splits on ";" cannot start a cell mid-name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)
    return File(name, text.getvalue().encode("utf-8-sig"))


def _cell(value: object) -> object:
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{value}" if is_formula else value
