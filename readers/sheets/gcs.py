"""GURPS Character Sheet's own files, JSON versions 2 to 5."""

import re

from readers.sheets.draft import LISTS, Draft, Kind, graded, tidy, whole
from readers.sheets.gcs_points import record_of, study_hours, totals_of
from readers.sheets.rows import Row, part, rows, tree
from rules.characters import MAX_LEVEL, Sheet, Trait, standard_attribute
from rules.errors import Refusal
from rules.points.accounts import GcsSheet
from rules.skills import Difficulty, Skill
from rules.text.names import fold

NO_LEVELS = (
    "That file is from GCS 4.29 or older, which stored no skill levels, and today's GCS cannot "
    "open it. Paste the character as text instead, like this: DX 13, IQ 12, Lockpicking-14."
)
_EASIER = {
    Difficulty.AVERAGE: Difficulty.EASY,
    Difficulty.HARD: Difficulty.AVERAGE,
    Difficulty.VERY_HARD: Difficulty.HARD,
}
MAX_BONUSES = 100
_NEVER_ROLLED = ("basic_speed", "basic_move")


def read_gcs(file: Row) -> Sheet:
    if whole(file.get("version")) == 1:
        raise Refusal(NO_LEVELS)
    draft = Draft(name=tidy(part(file, "profile").get("name")))
    labels = attribute_labels(file)
    for row in rows(file.get("attributes")):
        key = (tidy(row.get("attr_id")) or "").lower()
        if key not in _NEVER_ROLLED:
            draft.add_attribute(labels.get(key, key), part(row, "calc").get("value"))
    skills = _add_skills(draft, file)
    hours = [(skill.title, study_hours(row)) for row, skill in skills]
    for row in tree(file.get("traits") or file.get("advantages"), "children"):
        if not is_container(row):
            _add_trait(draft, row)
            hours.append((text_in(row, row.get("name")) or "", study_hours(row)))
    if not draft.attributes and not any(skill.level for skill in draft.skills):
        raise Refusal("That GCS file stores no levels. Open it in GCS, save it and send it again.")
    return GcsSheet(
        **dict(draft.sheet()),
        version=whole(file.get("version")) or 0,
        totals=totals_of(file),
        record=record_of(file),
        study=tuple((name, logged) for name, logged in hours if name and logged > 0),
    )


def skill_rows(file: Row) -> list[tuple[Row, Skill]]:
    """Each row of the file's skills and spells, with what is read from it."""
    return _add_skills(Draft(), file)


def _add_skills(draft: Draft, file: Row) -> list[tuple[Row, Skill]]:
    labels = attribute_labels(file)
    added: list[tuple[Row, Skill]] = []
    for kind in LISTS:
        for row in tree(file.get(f"{kind}s"), "children"):
            if is_container(row):
                continue
            skill = _skill(row, kind, labels)
            if row.get("type") == "ritual_magic_spell" or kind_letter(row) == "r":
                skill = skill.but(ritual=True, base=_ritual_base(row, draft.skills))
            draft.add_skill(skill)
            if len(draft.skills) > len(added):  # a row with no name is passed over
                added.append((row, draft.skills[-1]))
    return added


def attribute_labels(file: Row) -> dict[str, str]:
    labels = {"hp": "HP", "fp": "FP"}
    for row in rows(part(file, "settings").get("attributes")):
        if key := tidy(row.get("id")):
            labels[key.lower()] = standard_attribute(key) or tidy(row.get("name")) or key
    return labels


def kind_letter(row: Row) -> str:
    """Version 5 tells a row's kind by the first letter of its id. Older ids are UUIDs."""
    return "" if "type" in row else str(row.get("id"))[:1]


def is_container(row: Row) -> bool:
    by_type = str(row.get("type")).endswith("_container")
    return by_type or "children" in row or kind_letter(row) in ("S", "P", "T")


def text_in(row: Row, value: object) -> str | None:
    """A name with its @placeholders@ filled in. Since 5.43 some names sit in an object."""
    text = tidy(value.get("qualifier") if isinstance(value, dict) else value, 300) or ""
    replacements = part(row, "replacements")

    def fill(found: re.Match[str]) -> str:
        return tidy(replacements.get(found[1], found[0])) or ""

    return tidy(re.sub("@([^@]+)@", fill, text).replace("()", ""))


def _skill(row: Row, kind: Kind, labels: dict[str, str]) -> Skill:
    optional = text_in(row, row.get("optional_specialization"))
    details = filter(None, (text_in(row, row.get("specialization")), optional))
    tech_level = row.get("tech_level")
    skill = Skill(
        name=text_in(row, row.get("name")) or "",
        specialization=", ".join(details) or None,
        tech_level=str(tech_level) if isinstance(tech_level, int) else tidy(tech_level),
        level=whole(part(row, "calc").get("level")),
        points=whole(row.get("points", 0)),
        default_points=whole(part(row, "defaulted_from").get("points")) or 0,
        kind=kind,
    )
    skill = graded(skill, row.get("difficulty"))
    if skill.attribute:
        skill = skill.but(attribute=labels.get(skill.attribute.lower(), skill.attribute))
    if optional and skill.difficulty in _EASIER:
        skill = skill.but(difficulty=_EASIER[skill.difficulty])
    if row.get("type") == "technique" or kind_letter(row) == "q":
        return skill.but(kind="technique", base=_base(row, labels))
    return skill


def _base(technique: Row, labels: dict[str, str]) -> str | None:
    default = part(technique, "default")
    source = (tidy(default.get("type")) or "skill").lower()
    name = text_in(technique, default.get("name"))
    if name and source in ("skill", "parry", "block"):
        detail = text_in(technique, default.get("specialization"))
        return f"{name} ({detail})" if detail else name
    return None if source == "skill" else labels.get(source) or standard_attribute(source) or source


def _ritual_base(spell: Row, skills: list[Skill]) -> str | None:
    """The best skill for one of the spell's colleges, or else the best of that name."""
    name, college = text_in(spell, spell.get("base_skill")), spell.get("college")
    colleges = {tidy(each) for each in (college if isinstance(college, list) else [college])}
    named = [skill for skill in skills if skill.name == name and not skill.is_technique]
    fitting = [skill for skill in named if skill.specialization in colleges] or named
    return max(fitting, key=lambda skill: skill.level or 0).title if fitting else name


def _add_trait(draft: Draft, row: Row) -> None:
    name = text_in(row, row.get("name")) or ""
    level = whole(part(row, "calc").get("current_level", row.get("levels")))
    if not level:  # GCS 5 leaves out a level of 0, and GCS 4 writes one on traits that have none
        level = 0 if row.get("can_level") or whole(row.get("points_per_level")) else 1
    modifiers = list(tree(row.get("modifiers"), "children"))
    photographic = any("photographic" in fold(tidy(one.get("name")) or "") for one in modifiers)
    bonuses = _skill_bonuses(row, modifiers, level)
    if fold(name).startswith("charisma"):  # which a leader's roll adds by itself
        bonuses.pop("leadership", None)
    draft.add_trait(
        Trait(name=name, level=level, bonuses=bonuses), "Photographic" if photographic else None
    )
    if fold(name).startswith("charisma"):
        return
    for owner in (row, *modifiers):
        for feature in rows(owner.get("features")):
            if feature.get("type") == "reaction_bonus":
                levels = (whole(owner.get("levels")) or level) if feature.get("per_level") else 1
                amount = (whole(feature.get("amount")) or 0) * levels
                draft.add_reaction(amount, text_in(row, feature.get("situation")))


def _skill_bonuses(trait: Row, modifiers: list[Row], level: int) -> dict[str, int]:
    """What a trait adds to skills that it names. Bonuses by tag or to weapons are passed over."""
    bonuses: dict[str, int] = {}
    for owner in (trait, *modifiers):
        for feature in rows(owner.get("features"))[:MAX_BONUSES]:
            if title := _skill_given_bonus(trait, feature):
                levels = (whole(owner.get("levels")) or level) if feature.get("per_level") else 1
                amount = (whole(feature.get("amount")) or 0) * levels
                bonuses[title] = bonuses.get(title, 0) + amount
    sane = [(title, n) for title, n in bonuses.items() if 0 < abs(n) <= MAX_LEVEL]
    return dict(sane[:MAX_BONUSES])


def _skill_given_bonus(trait: Row, feature: Row) -> str | None:
    by_name = feature.get("selection_type", "skills_with_name") == "skills_with_name"
    named, detail, tags = (part(feature, key) for key in ("name", "specialization", "tags"))
    name, specialization = text_in(trait, named), text_in(trait, detail)
    if feature.get("type") != "skill_bonus" or not by_name or not name or tags.get("qualifier"):
        return None
    if named.get("compare") not in ("is", "starts_with"):
        return None
    if detail.get("compare", "any") == "any":
        return fold(name)
    return fold(f"{name} ({specialization})") if detail["compare"] == "is" else None
