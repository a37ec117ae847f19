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
from readers.sheets.gcs_arms import change_arms
from readers.sheets.gcs_points import amount, moment_of, number
from readers.sheets.gcs_rows import ID_LETTERS
from readers.sheets.gcs_scores import change_scores
from readers.sheets.json_edits import NewItem, rewritten_as
from readers.sheets.rows import Row, part, rows
from readers.text_files import json_text_of, pieces_of
from rules.characters import ATTRIBUTES, Sheet
from rules.points.accounts import Award
from rules.points.writing_back import Patch, RowChange
from rules.skill_book import LIVED_THERE, SAME, UNSPECIALIZED
from rules.skills import Difficulty, OwnTerms, Skill, skill_named, technique_levels
from rules.text.names import fold

# The order in which GCS writes a file's parts. One that is missing goes where GCS would put it.
_PARTS = ("id", "total_points", "points_record", "attributes", "traits", "skills", "spells")


def read_if_gcs(data: bytes) -> list[Sheet]:
    """Nothing for a file that is no JSON, which gets a stat block. Damaged JSON is refused."""
    opening = data[:100].decode("ascii", errors="ignore").lstrip("\0 \t\r\n")
    return read_file(data, "") if opening.startswith("{") else []


def patched(data: bytes, patch: Patch) -> bytes:
    """The file with these changes and no others. It is in UTF-8, which is all that GCS reads."""
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    file = json.loads(json_text_of(data), strict=False)
    written = list(skill_rows(file))
    for change in patch.rows:
        if old := change.old:
            same = (row for row, s in written if (s.identity, s.level) == (old.identity, old.level))
            _change_row(file, next(same), change)
        else:
            listed_in = "spells" if change.new.kind == "spell" else "skills"
            _list_in(file, listed_in).append(_new_row(file, change))
    change_scores(file, patch.scores, patch.lift)
    change_arms(file, patch)
    if patch.entries:
        _add_to_total(file, patch)
    return mark + rewritten_as(b"".join(map(str.encode, pieces_of(data))), file)


def _change_row(file: Row, row: Row, change: RowChange) -> None:
    old, new = change.old or change.new, change.new
    if gain := (new.points or 0) - (old.points or 0):
        points = number(amount(row.get("points", 0)) + gain)
        _put(row, "points", points, before="calc")
    if new.is_technique and "limit" in row and _limit(change) is None:
        del row["limit"]
    used, written = _default_used(file, change), part(row, "defaulted_from")
    if used and (new.default_points or 0) != (old.default_points or 0):
        is_same = old.terms and new.terms and old.terms.bought_from == new.terms.bought_from
        figures = {key: used[key] for key in ("level", "adjusted_level", "points")}
        _put(row, "defaulted_from", written | figures if is_same else used, before="calc")
    calc = {key: value for key, value in part(row, "calc").items() if new.level}
    if new.level and new.level != old.level:
        calc |= {"level": new.level, "rsl": _relative_level(change, calc.get("rsl"))}
    if calc:
        row["calc"] = calc
    else:
        row.pop("calc", None)  # as GCS does for a skill that cannot be used


def _relative_level(change: RowChange, written: object = None) -> str:
    """Such as "DX+1". The file's own figure is moved, if it has one."""
    found = re.fullmatch(r"(.*?)([+-]\d{1,4})", str(written))
    if found and change.old and change.old.level:
        return f"{found[1]}{int(found[2]) + change.relative - change.was_relative:+}"
    return f"{'' if change.new.is_technique else change.new.attribute or ''}{change.relative:+}"


def _new_row(file: Row, change: RowChange) -> NewItem:
    skill, terms = change.new, change.new.terms or OwnTerms()
    kind = "ritual_magic_spell" if skill.ritual else skill.kind
    difficulty = (skill.difficulty or Difficulty.AVERAGE).lower()
    if not skill.is_technique:
        difficulty = f"{_attribute_id(file, skill.attribute or 'IQ')}/{difficulty}"
    is_its_base = skill.is_technique and skill.specialization == skill.base
    row: Row = {
        **_identity(file, skill, kind),
        # A spell has no specialisation of its own.
        "name": skill.but(tech_level=None).unmarked_title if skill.kind == "spell" else skill.name,
        "tags": list(terms.tags) or None,
        "specialization": None if is_its_base or skill.kind == "spell" else skill.specialization,
        "difficulty": difficulty,
        "college": list(terms.colleges) or None,
        "power_source": terms.power_source or ("Arcane" if skill.kind == "spell" else None),
        "encumbrance_penalty_multiplier": terms.encumbrance or None,
        **_defaults(file, change, terms),
        "tech_level": skill.tech_level,
        "points": skill.points,
        "defaulted_from": _default_used(file, change),
        "calc": skill.level and {"level": skill.level, "rsl": _relative_level(change)},
    }
    return NewItem({key: value for key, value in row.items() if value is not None})


def _identity(file: Row, skill: Skill, kind: str) -> Row:
    """The same id in every export. In version 5 its first letter tells the row's kind."""
    digest = hashlib.sha256(ascii((file.get("id"), skill.identity)).encode()).digest()
    if whole(file.get("version")) == 4:
        return {"id": str(uuid.UUID(bytes=digest[:16], version=4)), "type": kind}
    return {"id": ID_LETTERS[kind] + base64.urlsafe_b64encode(digest[:12]).decode()}


def _defaults(file: Row, change: RowChange, terms: OwnTerms) -> Row:
    skill = change.new
    if not skill.is_technique:
        found = [_default(file, source, each, skill) for source, each in terms.defaults.items()]
        return {"defaults": [each for each in found if each] or None}
    penalty = terms.penalty
    if penalty is None:  # it was learned before its terms were kept
        bought = technique_levels(skill.difficulty or Difficulty.AVERAGE, skill.points or 0)
        penalty = min(change.relative - bought, 0)
    if skill.ritual:
        return {"base_skill": skill_named(skill.base or "").name, "prereq_count": -penalty}
    default = _default(file, skill.base or "DX", penalty, skill) or {}
    return {
        "default": default | {"type": terms.defence} if terms.defence else default,
        "limit": _limit(change),
    }


def _limit(change: RowChange) -> int | None:
    """None where the GM has let a technique pass it, since GCS would hold it there."""
    limit = change.new.terms.limit if change.new.terms else None
    is_raised = not change.old or change.relative > change.was_relative
    return None if limit is not None and is_raised and change.relative > limit else limit


def _default_used(file: Row, change: RowChange) -> Row | None:
    """GCS keeps to this one. Its points are those saved, or else its level as a negative."""
    skill, terms, level = change.new, change.new.terms, change.default_level
    if level is None or not (terms and terms.bought_from):
        return None
    default = _default(file, terms.bought_from, terms.penalty or 0, skill) or {}
    points = skill.default_points or -max(level, 0)
    return default | {"level": level, "adjusted_level": level, "points": points}


def _default(file: Row, source: str, penalty: int, skill: Skill) -> Row | None:
    """None for one that holds only for those who have lived there, which GCS cannot say."""
    named = skill_named(source)
    if named.specialization == LIVED_THERE:
        return None
    default: Row = {"type": _attribute_id(file, named.name)}
    if named.name not in (*ATTRIBUTES, *attribute_labels(file).values()):
        details = {SAME: skill.specialization, UNSPECIALIZED: None}
        detail = details.get(named.specialization or "", named.specialization)
        default = {"type": "skill", "name": named.name, "specialization": detail}
    default["modifier"] = penalty
    if skill.terms and (span := skill.terms.tech_levels.get(source)):
        low, high = span
        compare = "is" if low == high else "at_least" if low else "at_most"
        default["when_tl"] = {"compare": compare, "qualifier": low or high}
    return {key: value for key, value in default.items() if value}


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
    file["total_points"] = number(total + patch.points)


def _enter(record: list[Any], award: Award, points: float) -> None:
    when = datetime.fromtimestamp(max(award.at, 0), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    entry = NewItem(when=when, points=number(points), reason=award.reason or "Award")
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
