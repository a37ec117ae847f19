"""`spadework sheet FILE`: what the bot would read from a character file."""

import argparse
import json
from pathlib import Path
from typing import Any

from bot.terminal.text_files import bytes_of
from readers.sheets import MAX_FILE_MIB
from readers.sheets.files import read_file
from rules.characters import Sheet
from rules.checks import signed
from rules.sheets.reports import gaps


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, help="a GCS, GCA5, Foundry, Fantasy Grounds, Roll20 or text file"
    )
    parser.add_argument(
        "--json", action="store_true", help="print JSON: a list if there are several"
    )


def run(options: argparse.Namespace) -> None:
    sheets = read_file(bytes_of(options.file, MAX_FILE_MIB * 2**20), options.file.name)
    if options.json:
        found = [_as_json(sheet) for sheet in sheets]
        print(json.dumps(found if len(found) > 1 else found[0], indent=2))
    else:
        print("\n\n".join(map(_as_text, sheets)))


def _as_json(sheet: Sheet) -> dict[str, Any]:
    rows = [skill.model_dump(mode="json", exclude={"earned", "swing"}) for skill in sheet.skills]
    return {
        "name": sheet.name,
        "attributes": sheet.attributes,
        "skills": [row for row in rows if row["kind"] != "spell"],
        "spells": [row for row in rows if row["kind"] == "spell"],
        "traits": [trait.model_dump(include={"name", "level"}) for trait in sheet.traits],
        "reaction": sheet.reaction or 0,
        "notes": gaps(sheet, sheet.unread),
    }


def _as_text(sheet: Sheet) -> str:
    rows = [
        sheet.name or "(no name)",
        ", ".join(f"{name} {score}" for name, score in sheet.attributes.items()),
    ]
    for kind in ("skill", "technique", "spell"):
        skills = [skill for skill in sheet.skills if skill.kind == kind]
        rows += [f"{kind.title()}s ({len(skills)})"] if skills else []
        for skill in skills:
            points = "" if skill.points is None else f" [{skill.points}]"
            rows.append(f"  {skill.title}-{skill.level or '?'}{points}")
    rows += [f"Traits ({len(sheet.traits)})"] if sheet.traits else []
    rows += [f"  {trait.title}" for trait in sheet.traits]
    rows += [f"Reaction {signed(sheet.reaction)}"] if sheet.reaction else []
    return "\n".join(filter(None, [*rows, *gaps(sheet, sheet.unread)]))
