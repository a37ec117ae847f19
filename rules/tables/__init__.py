"""The Basic Set's skills, techniques and talents. docs/skills.md says how to read these files."""

import csv
from importlib.resources import files


def rows_of(table: str) -> list[dict[str, str]]:
    text = files(__name__).joinpath(f"{table}.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))
