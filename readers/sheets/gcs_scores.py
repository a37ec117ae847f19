"""Writing bought attributes into a GCS file, with the figures that it stores beside them."""

from collections.abc import Sequence
from math import floor

from readers.sheets.gcs import attribute_labels
from readers.sheets.gcs_points import amount, number
from readers.sheets.rows import Row, part, rows
from rules.points.writing_back import ScoreChange


def change_scores(file: Row, changes: Sequence[ScoreChange], lift: float | None) -> None:
    labels = attribute_labels(file)
    by_id = {str(row.get("attr_id")).lower(): row for row in rows(file.get("attributes"))}
    by_name = {labels.get(key, key).lower(): row for key, row in by_id.items()}
    for change in changes:
        row = by_name.get(change.name.lower(), {})
        _add(part(row, "calc"), change.new - change.old, "value", "current")
        if change.levels:
            row["adj"] = number(amount(row.get("adj")) + change.levels)
            _add(part(row, "calc"), change.points, "points")
    quicker = sum(change.new - change.old for change in changes if change.name in ("DX", "HT"))
    if quicker and (speed := part(by_id.get("basic_speed"), "calc")):
        _change_speed(file, speed, part(by_id.get("basic_move"), "calc"), quicker / 4)
    if lift is not None and str(part(file, "calc").get("basic_lift")).endswith("lb"):
        file["calc"]["basic_lift"] = f"{number(lift):,} lb"


def _change_speed(file: Row, speed: Row, move: Row, rise: float) -> None:
    steps = floor(amount(speed.get("value")) + rise) - floor(amount(speed.get("value")))
    _add(speed, rise, "value")
    _add(move, steps, "value")
    calc = part(file, "calc")
    if steps and isinstance(calc.get("dodge"), list):  # one for each level of encumbrance
        calc["dodge"] = [number(amount(each) + steps) for each in calc["dodge"]]
    if steps and move and "move" in calc:
        fifths = (5, 4, 3, 2, 1)
        calc["move"] = [max(floor(amount(move.get("value")) * n / 5), 1) for n in fifths]


def _add(figures: Row, change: float, *keys: str) -> None:
    for key in keys:
        if key in figures:
            figures[key] = number(amount(figures[key]) + change)
