"""GCS's libraries of skills (.skl) and spells (.spl). Call it in the worker process."""

import json
import re
from pathlib import PureWindowsPath

from readers.sheets.draft import graded, tidy, whole, within
from readers.sheets.gcs import is_container, kind_letter, text_in
from readers.sheets.rows import Row, part, rows, tree
from readers.text_files import text_of
from rules.characters import standard_attribute
from rules.errors import Refusal
from rules.skill_book import ANY_SKILL, SAME
from rules.skill_use.house_skills import MAX_DEFAULTS, MAX_HOUSE_SKILLS, WORST_DEFAULT, SkillLibrary
from rules.skills import Difficulty, KnownSkill, Skill, SkillKind, skill_named
from rules.text.names import MAX_NAME, fold

MAX_VALUES = 600_000
SEND = "Send a .skl or .spl file saved by GCS."

_KINDS: dict[str, SkillKind] = {"s": "skill", "q": "technique", "p": "spell", "r": "spell"}
_BLANK = re.compile(r"@[^@]*@")  # what GCS has a player fill in


def read_skill_library(data: bytes, filename: str) -> SkillLibrary:
    """Names, types and defaults. Notes, prerequisites and all else are passed over."""
    found: dict[tuple[str, str], KnownSkill] = {}
    left_out = []
    for row in tree(_rows_in(data), "children"):
        kind = _kind(row)
        if kind is None or is_container(row):
            continue
        skill = _known(row, kind)
        if skill is None:
            left_out.append(tidy(row.get("name"), MAX_NAME) or "a row with no name")
            continue
        first = found.setdefault((kind, fold(skill.title)), skill)
        if kind == "technique" and len(first.defaults) < MAX_DEFAULTS:  # a row for each base
            first.defaults.update(skill.defaults | first.defaults)
        within(len(found), MAX_HOUSE_SKILLS, "skills and spells")
    if not found:
        raise Refusal(f"That library has no skill or spell with a name and a type. {SEND}")
    skills: dict[str, list[KnownSkill]] = {}
    for skill in found.values():
        skills.setdefault(fold(skill.name), []).append(skill)
    name = tidy(PureWindowsPath(filename).stem.replace("_", " "), MAX_NAME)
    return SkillLibrary(name or "Library", skills, list(dict.fromkeys(left_out)))


def _rows_in(data: bytes) -> object:
    text = text_of(data).strip() if data else ""
    if text.startswith("<"):
        raise Refusal(f"That file is XML, as GCS wrote before version 4.20. {SEND}")
    if not text.startswith(("{", "[")):
        raise Refusal(f"That file is {'not a GCS library' if text else 'empty'}. {SEND}")
    within(sum(map(text.count, ",[{")), MAX_VALUES, "values")
    try:
        file = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise Refusal("That file is damaged or cut short. Save it again from GCS.") from None
    if isinstance(file, dict) and "profile" in file:
        raise Refusal(f"That is a character, which /character import reads. {SEND}")
    if not isinstance(file, dict) or "rows" not in file:
        raise Refusal(f"That file is not a GCS library. {SEND}")
    return file["rows"]


def _kind(row: Row) -> SkillKind | None:
    named = str(row.get("type")).removeprefix("ritual_magic_")
    return _KINDS.get(kind_letter(row)) or next((k for k in _KINDS.values() if k == named), None)


def _known(row: Row, kind: SkillKind) -> KnownSkill | None:
    """None for a row that lacks a name or a type, as a spell of ritual magic does."""
    title = _BLANK.sub("", text_in(row, row.get("name")) or "").replace("()", "")
    named = skill_named(title.strip())
    typed = graded(Skill(name=named.name), row.get("difficulty"))
    if not fold(named.name) or len(named.name) > MAX_NAME or typed.difficulty is None:
        return None
    if kind == "technique":
        bases = _defaults(row, [part(row, "default")], named.name)
        if not bases or typed.difficulty not in (Difficulty.AVERAGE, Difficulty.HARD):
            return None
        limit = whole(row.get("limit"))
        limit = limit if limit is not None and abs(limit) <= -WORST_DEFAULT else None
        return KnownSkill(named.name, "", typed.difficulty, bases, kind=kind, limit=limit)
    attribute = standard_attribute(typed.attribute or "")
    if attribute is None:
        return None
    detail = text_in(row, row.get("specialization")) or named.specialization
    is_blank = bool(detail and "@" in detail)
    defaults = _defaults(row, rows(row.get("defaults")), named.name) if kind == "skill" else {}
    detail = None if is_blank else detail
    return KnownSkill(named.name, attribute, typed.difficulty, defaults, detail, is_blank, kind)


def _defaults(row: Row, listed: list[Row], own_name: str) -> dict[str, int]:
    defaults = {}
    for default in listed[:MAX_DEFAULTS]:
        source, penalty = _source(row, default, own_name), whole(default.get("modifier")) or 0
        if source and WORST_DEFAULT <= penalty <= -WORST_DEFAULT:
            defaults[source] = penalty
    return defaults


def _source(row: Row, default: Row, own_name: str) -> str | None:
    """None for a default from a parry, a block or a flat 10, which the bot does not roll."""
    kind = fold(tidy(default.get("type")) or "skill")
    name = text_in(row, default.get("name"))
    if kind != "skill" or not name:
        return standard_attribute(kind)
    if "@" in name:
        return ANY_SKILL if _kind(row) == "technique" else None
    detail = text_in(row, default.get("specialization"))
    if detail and "@" in detail:
        is_shared = "@" in str(row.get("specialization")) and fold(name) != fold(own_name)
        detail = SAME if is_shared else None
    return f"{name} ({detail})" if detail else name
