"""GCS's libraries of skills (.skl) and spells (.spl). Call it in the worker process."""

import json
import re
from pathlib import PureWindowsPath

from readers.sheets.draft import SKILL_KINDS, graded, tidy, within
from readers.sheets.gcs_rows import is_container, is_ritual, is_technique, text_in, type_of
from readers.sheets.gcs_terms import source_of, terms_in
from readers.sheets.rows import Row, part, tree
from readers.text_files import text_of
from rules.characters import standard_attribute
from rules.errors import Refusal
from rules.skill_book import ANY_SKILL, SAME
from rules.skill_use.house_skills import MAX_DEFAULTS, MAX_HOUSE_SKILLS, WORST_DEFAULT, SkillLibrary
from rules.skills import Difficulty, KnownSkill, OwnTerms, Skill, SkillKind, Terms, skill_named
from rules.text.names import MAX_NAME, fold, listed

MAX_VALUES = 600_000
SEND = "Send a .skl or .spl file saved by GCS."

_BLANK = re.compile(r"@[^@]*@")  # what GCS has a player fill in


def read_skill_library(data: bytes, filename: str) -> SkillLibrary:
    """What bears on levels. Notes, prerequisites and all else are passed over."""
    found: dict[tuple[str, str], KnownSkill] = {}
    left_out = []
    for row in tree(_rows_in(data), "children"):
        kind = SKILL_KINDS.get(type_of(row).removeprefix("ritual_magic_"))
        if kind is None or is_container(row):
            continue
        skill = _known(row, kind)
        if isinstance(skill, str):
            left_out.append(f"{tidy(row.get('name'), MAX_NAME) or 'a row'} ({skill})")
            continue
        first = found.setdefault((kind, fold(skill.title)), skill)
        if bool(first.terms.defence) != bool(skill.terms.defence):
            left_out.append(f"a second {skill.name} (one is on a skill, and one on a defence)")
        elif kind == "technique" and len(first.defaults) < MAX_DEFAULTS:  # a row for each base
            first.defaults.update(skill.defaults | first.defaults)
        within(len(found), MAX_HOUSE_SKILLS, "skills and spells")
    if not found:
        why = f" Left out: {listed(left_out, limit=3)}." if left_out else ""
        raise Refusal(f"That library has no skill or spell that I can use.{why} {SEND}")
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


def _known(row: Row, kind: SkillKind) -> KnownSkill | str:
    """The skill, or else what its row lacks."""
    title = _BLANK.sub("", text_in(row, row.get("name")) or "").replace("()", "")
    named = skill_named(title.strip())
    typed = graded(Skill(name=named.name), row.get("difficulty"))
    if not fold(named.name):
        return "a name that a player must fill in" if row.get("name") else "no name"
    if len(named.name) > MAX_NAME:
        return f"a name of more than {MAX_NAME} letters"
    if typed.difficulty is None:
        return "no difficulty"
    own = terms_in(row, {})
    terms = Terms(**{name: getattr(own, name) for name in Terms.model_fields})
    known = KnownSkill(named.name, "", typed.difficulty, {}, kind=kind, terms=terms)
    if kind == "technique" or is_ritual(row):
        return _on_its_base(row, known, own)
    if not (attribute := typed.attribute):
        return "no attribute"
    detail = text_in(row, row.get("specialization")) or named.specialization
    is_blank = bool(detail and "@" in detail)
    sources = {title: _source(row, title, named.name) for title in own.defaults}
    defaults = {
        source: own.defaults[title]
        for title, source in sources.items()
        if source and abs(own.defaults[title]) <= -WORST_DEFAULT
    }
    spans = {sources[title] or "": span for title, span in own.tech_levels.items()}
    return known._replace(
        attribute=standard_attribute(attribute) or attribute.upper(),
        defaults=defaults,
        specialization=None if is_blank else detail,
        needs_specialization=is_blank,
        terms=terms.but(tech_levels=spans),
    )


def _on_its_base(row: Row, known: KnownSkill, own: OwnTerms) -> KnownSkill | str:
    if known.difficulty not in (Difficulty.AVERAGE, Difficulty.HARD):
        return "a technique that is neither Average nor Hard"
    if is_ritual(row):
        base = text_in(row, row.get("base_skill"))
    else:
        source = source_of(row, part(row, "default"), {})
        base = source and _source(row, source.title, known.name)
    if not base:
        return "no skill to build on"
    return known._replace(defaults={base: own.penalty or 0}, limit=own.limit)


def _source(row: Row, title: str, own_name: str) -> str | None:
    """A default with its blanks in the bot's own words. None for one from a flat 10."""
    name, _, detail = title.partition(" (")
    if "@" in name:
        return ANY_SKILL if is_technique(row) else None
    if "@" in detail:
        is_shared = "@" in str(row.get("specialization")) and fold(name) != fold(own_name)
        return f"{name} ({SAME})" if is_shared else name
    return None if title.isdigit() else title
