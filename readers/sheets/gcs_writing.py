"""Patching a player's own GCS file. The bot calls this in its worker process."""

import base64
import codecs
import hashlib
import json
import re
import uuid
from datetime import UTC, datetime
from typing import Any

from readers.sheets.draft import whole
from readers.sheets.files import read_file
from readers.sheets.gcs import attribute_labels, skill_rows
from readers.sheets.gcs_points import amount, moment_of
from readers.sheets.json_edits import NewItem, rewritten_as
from readers.sheets.rows import Row, part, rows
from readers.text_files import text_of
from rules.characters import ATTRIBUTES, Sheet
from rules.points.accounts import Award
from rules.points.writing_back import Patch, RowChange
from rules.skill_book import LIVED_THERE, SAME, UNSPECIALIZED
from rules.skills import Difficulty, Skill, skill_named, technique_levels
from rules.text.names import fold

# The order in which GCS writes a file's parts. One that is missing goes where GCS would put it.
_PARTS = ("id", "total_points", "points_record", "attributes", "traits", "skills", "spells")
_ID_LETTERS = {"skill": "s", "technique": "q", "spell": "p", "ritual_magic_spell": "r"}


def read_if_gcs(data: bytes) -> list[Sheet]:
    """Nothing for a file that is no JSON, which gets a stat block. Damaged JSON is refused."""
    opening = data[:100].decode("ascii", errors="ignore").lstrip("\0 \t\r\n")
    return read_file(data, "") if opening.startswith("{") else []


def patched(data: bytes, patch: Patch) -> bytes:
    """The file with these changes and no others. It is in UTF-8, which is all that GCS reads."""
    text = text_of(data)
    file = json.loads(text, strict=False)
    written = list(skill_rows(file))
    for change in patch.rows:
        if old := change.old:
            same = (row for row, s in written if (s.identity, s.level) == (old.identity, old.level))
            _change_row(next(same), change)
        else:
            listed_in = "spells" if change.new.kind == "spell" else "skills"
            _list_in(file, listed_in).append(_new_row(file, change))
    if patch.entries:
        _add_to_total(file, patch)
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return mark + rewritten_as(text, file).encode()


def _change_row(row: Row, change: RowChange) -> None:
    old, new = change.old or change.new, change.new
    if gain := (new.points or 0) - (old.points or 0):
        points = _number(amount(row.get("points", 0)) + gain)
        _put(row, "points", points, before="calc")
    calc = {key: value for key, value in part(row, "calc").items() if new.level}
    if new.level and new.level != old.level:
        calc |= {"level": new.level, "rsl": _relative_level(change, calc.get("rsl"))}
    if calc:
        row["calc"] = calc
    else:
        row.pop("calc", None)  # as GCS does for a skill that cannot be used


def _relative_level(change: RowChange, written: object = None) -> str:
    """Such as "DX+1". The file's own figure is moved, since it leaves out encumbrance."""
    old, new = change.old, change.new
    found = re.fullmatch(r"(.*?)([+-]\d{1,4})", str(written))
    if found and old and old.level and new.level:
        rise = new.level - old.level
        if new.is_technique and new.difficulty:  # it is counted from a base that may have moved
            bought = [technique_levels(new.difficulty, each.points or 0) for each in (old, new)]
            rise = bought[1] - bought[0]
        return f"{found[1]}{int(found[2]) + rise:+}"
    relative = (new.level or 0) - (change.based_on or new.level or 0)
    return f"{'' if new.is_technique else new.attribute or ''}{relative:+}"


def _new_row(file: Row, change: RowChange) -> NewItem:
    skill = change.new
    kind = "ritual_magic_spell" if skill.ritual else skill.kind
    difficulty = (skill.difficulty or Difficulty.AVERAGE).lower()
    if not skill.is_technique:
        difficulty = f"{_attribute_id(file, skill.attribute or 'IQ')}/{difficulty}"
    is_its_base = skill.is_technique and skill.specialization == skill.base
    row: Row = {
        **_identity(file, skill, kind),
        # A spell has no specialisation of its own.
        "name": skill.but(tech_level=None).unmarked_title if skill.kind == "spell" else skill.name,
        "specialization": None if is_its_base or skill.kind == "spell" else skill.specialization,
        "difficulty": difficulty,
        "power_source": "Arcane" if skill.kind == "spell" else None,
        **_defaults(file, change),
        "tech_level": skill.tech_level,
        "points": skill.points,
        "calc": skill.level and {"level": skill.level, "rsl": _relative_level(change)},
    }
    return NewItem({key: value for key, value in row.items() if value is not None})


def _identity(file: Row, skill: Skill, kind: str) -> Row:
    """The same id in every export. In version 5 its first letter tells the row's kind."""
    digest = hashlib.sha256(ascii((file.get("id"), skill.identity)).encode()).digest()
    if whole(file.get("version")) == 4:
        return {"id": str(uuid.UUID(bytes=digest[:16], version=4)), "type": kind}
    return {"id": _ID_LETTERS[kind] + base64.urlsafe_b64encode(digest[:12]).decode()}


def _defaults(file: Row, change: RowChange) -> Row:
    skill, known = change.new, change.known
    if not skill.is_technique:
        sources = known.defaults.items() if known else ()
        found = [_default(file, source, penalty, skill) for source, penalty in sources]
        return {"defaults": [each for each in found if each] or None}
    bought = technique_levels(skill.difficulty or Difficulty.AVERAGE, skill.points or 0)
    penalty = skill.level - bought - change.based_on if skill.level and change.based_on else 0
    if skill.ritual:
        return {"base_skill": skill_named(skill.base or "").name, "prereq_count": -penalty}
    limit = known.limit if known else None
    is_within = limit is not None and penalty + bought <= limit  # a GM may allow more
    return {
        "default": _default(file, skill.base or "DX", penalty, skill),
        "limit": limit if is_within else None,
    }


def _default(file: Row, source: str, penalty: int, skill: Skill) -> Row | None:
    """None for one that holds only for those who have lived there, which GCS cannot say."""
    named = skill_named(source)
    if named.specialization == LIVED_THERE:
        return None
    default: Row = {"type": _attribute_id(file, named.name)}
    if named.name not in ATTRIBUTES:
        details = {SAME: skill.specialization, UNSPECIALIZED: None}
        detail = details.get(named.specialization or "", named.specialization)
        default = {"type": "skill", "name": named.name, "specialization": detail}
    return {key: value for key, value in (default | {"modifier": penalty}).items() if value}


def _attribute_id(file: Row, name: str) -> str:
    ids = (key for key, label in attribute_labels(file).items() if fold(label) == fold(name))
    return next(ids, name.lower())


def _add_to_total(file: Row, patch: Patch) -> None:
    """The record runs from newest to oldest, and GCS expects it to add up to the total."""
    total, record = amount(file.get("total_points")), _list_in(file, "points_record")
    if unrecorded := round(total - sum(amount(row.get("points")) for row in rows(record)), 4):
        made = Award(at=moment_of(file.get("created_date")), points=0, reason="Reconciliation")
        _enter(record, made, unrecorded)
    for award in patch.entries:
        _enter(record, award, award.points)
    file["total_points"] = _number(total + patch.points)


def _enter(record: list[Any], award: Award, points: float) -> None:
    when = datetime.fromtimestamp(max(award.at, 0), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    entry = NewItem(when=when, points=_number(points), reason=award.reason or "Award")
    older = (at for at, row in enumerate(record) if moment_of(part(row).get("when")) <= award.at)
    record.insert(next(older, len(record)), entry)


def _list_in(file: Row, key: str) -> list[Any]:
    if not isinstance(file.get(key), list):
        keys = list(file)
        earlier = [keys.index(each) for each in _PARTS[: _PARTS.index(key)] if each in file]
        following = keys[max(earlier, default=-1) + 1 :]
        _put(file, key, [], before=following[0] if following else None)
    found: list[Any] = file[key]
    return found


def _put(row: Row, key: str, value: object, before: str | None) -> None:
    """A key that the row lacks goes in before another."""
    keys = list(row)
    later = keys[keys.index(before) :] if before in keys and key not in keys and before else []
    row[key] = value
    for each in later:
        row[each] = row.pop(each)


def _number(value: float) -> float:
    return int(value) if value == int(value) else round(value, 4)
