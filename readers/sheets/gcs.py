"""GURPS Character Sheet's own files, JSON versions 2 to 5."""

from readers.sheets.draft import LISTS, Draft, graded, tidy, whole
from readers.sheets.gcs_arms import add_arms
from readers.sheets.gcs_points import record_of, study_hours, totals_of
from readers.sheets.gcs_rows import is_container, is_ritual, is_technique, text_in
from readers.sheets.gcs_terms import bonuses_in, particulars_of, source_of, terms_in
from readers.sheets.rows import Row, part, rows, tree
from rules.characters import UNSTATED_ATTRIBUTE, Sheet, Trait, standard_attribute
from rules.errors import Refusal
from rules.points.accounts import GcsSheet
from rules.skills import EASIER, Skill, SkillKind
from rules.text.names import fold

NO_LEVELS = (
    "That file is from GCS 4.29 or older, which stored no skill levels, and today's GCS cannot "
    "open it. Paste the character as text instead, like this: DX 13, IQ 12, Lockpicking-14."
)


def read_gcs(file: Row) -> Sheet:
    if whole(file.get("version")) == 1:
        raise Refusal(NO_LEVELS)
    draft = Draft(name=tidy(part(file, "profile").get("name")))
    labels = attribute_labels(file)
    for row in rows(file.get("attributes")):
        key = (tidy(row.get("attr_id")) or "").lower()
        if key == "basic_speed":
            draft.add_speed(part(row, "calc").get("value"))
        elif key != "basic_move":
            draft.add_attribute(labels.get(key, key), part(row, "calc").get("value"))
    skills = _add_skills(draft, file)
    hours = [(skill.title, study_hours(row)) for row, skill in skills]
    costs = {}
    for row in tree(file.get("traits") or file.get("advantages"), "children"):
        if not is_container(row):
            _add_trait(draft, row)
            name = text_in(row, row.get("name")) or ""
            hours.append((name, study_hours(row)))
            costs[name] = whole(part(row, "calc").get("points")) or 0
    if not draft.attributes and not any(skill.level for skill in draft.skills):
        raise Refusal("That GCS file stores no levels. Open it in GCS, save it and send it again.")
    strength = draft.attributes.get("ST", UNSTATED_ATTRIBUTE)
    particulars = particulars_of(file, labels, strength)
    add_arms(draft, file, particulars.load.encumbrance(strength) if particulars.load else 0)
    return GcsSheet(
        **dict(draft.sheet().but(particulars=particulars, trait_costs=costs)),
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
            if is_ritual(row):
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


def _skill(row: Row, kind: SkillKind, labels: dict[str, str]) -> Skill:
    optional = text_in(row, row.get("optional_specialization"))
    details = filter(None, (text_in(row, row.get("specialization")), optional))
    tech_level, used = row.get("tech_level"), part(row, "defaulted_from")
    skill = Skill(
        name=text_in(row, row.get("name")) or "",
        specialization=", ".join(details) or None,
        tech_level=str(tech_level) if isinstance(tech_level, int) else tidy(tech_level),
        level=whole(part(row, "calc").get("level")),
        points=whole(row.get("points", 0)),
        # A row that GCS has not saved yet does not say which of its defaults is in use.
        default_points=whole(used.get("points"))
        or (0 if used or not row.get("defaults") else None),
        kind=kind,
        optional=optional,
        terms=terms_in(row, labels),
    )
    skill = graded(skill, row.get("difficulty"))
    if skill.attribute:
        skill = skill.but(attribute=labels.get(skill.attribute.lower(), skill.attribute))
    if optional:
        skill = skill.but(
            difficulty=skill.difficulty and EASIER.get(skill.difficulty, skill.difficulty)
        )
    if is_technique(row):
        base = source_of(row, part(row, "default"), labels)
        return skill.but(kind="technique", base=base and base.title)
    return skill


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
    trait = Trait(name=name, level=level, bonuses=bonuses_in(row))
    draft.add_trait(trait, "Photographic" if photographic else None, rating=whole(row.get("cr")))
    if fold(name).startswith("charisma"):
        return
    for owner in (row, *modifiers):
        for feature in rows(owner.get("features")):
            if feature.get("type") == "reaction_bonus":
                levels = (whole(owner.get("levels")) or level) if feature.get("per_level") else 1
                amount = (whole(feature.get("amount")) or 0) * levels
                draft.add_reaction(amount, text_in(row, feature.get("situation")))
