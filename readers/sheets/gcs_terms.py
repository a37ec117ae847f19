"""What a GCS row or file says of how levels come about: defaults, bonuses and the load carried."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from readers.sheets.draft import MAX_NESTING, tidy, whole, within
from readers.sheets.gcs_points import amount
from readers.sheets.gcs_rows import is_container, is_ritual, is_technique, text_in
from readers.sheets.rows import Row, part, rows, tree
from rules.bonuses import Aspect, Bonus, Comparison, Criterion, Gear, Load, Particulars, basic_lift
from rules.characters import BASED_ON, MAX_LEVEL, standard_attribute
from rules.skills import Defence, OwnTerms
from rules.text.names import MAX_NAME, fold

MAX_BONUSES = 200  # of one trait or item
MAX_GEAR = 200  # items that have bonuses
MAX_DEFAULTS = 60
MAX_TAGS = 30
HIGHEST_TL = 99

_COMPARISONS: dict[str, tuple[Comparison, bool]] = {
    "is": ("is", False),
    "is_not": ("is", True),
    "contains": ("contains", False),
    "does_not_contain": ("contains", True),
    "starts_with": ("starts with", False),
    "does_not_start_with": ("starts with", True),
    "ends_with": ("ends with", False),
    "does_not_end_with": ("ends with", True),
}
_SPELL_ASPECTS: dict[str, Aspect] = {
    "college_name": "college",
    "power_source_name": "power source",
    "spell_name": "name",
}
_SKILL_ASPECTS: dict[str, Aspect] = {
    "name": "name",
    "specialization": "specialization",
    "optional_specialization": "optional",
}
_DEFENCES: dict[str, Defence] = {"parry": "parry", "block": "block"}
_POUNDS = {"lb": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "t": 2000, "kg": 2, "g": 1 / 500}
_GREED_PENALTIES = {6: -4, 9: -3, 12: -2, 15: -1}  # to Merchant, by self-control number


class DefaultBasis(NamedTuple):
    title: str  # of an attribute or a skill
    penalty: int
    tech_levels: tuple[int, int] | None


def source_of(row: Row, default: Row, labels: Mapping[str, str]) -> DefaultBasis | None:
    kind = (tidy(default.get("type")) or "skill").lower()
    title = labels.get(kind) or standard_attribute(kind) or kind.upper()
    if kind == "skill" or kind in _DEFENCES:
        name, detail = text_in(row, default.get("name")), default.get("specialization")
        is_any = isinstance(detail, dict) and detail.get("compare", "any") == "any"
        detail = None if is_any else text_in(row, detail)
        title = f"{name} ({detail})" if name and detail else name or ""
    penalty = _small(default.get("modifier")) or 0
    return DefaultBasis(title, penalty, _tech_levels(part(default, "when_tl"))) if title else None


def _small(value: object) -> int | None:
    number = whole(value)
    return number if number is not None and abs(number) <= MAX_LEVEL else None


def _tech_levels(when: Row) -> tuple[int, int] | None:
    level = _small(when.get("qualifier")) or 0
    spans = {"is": (level, level), "at_least": (level, HIGHEST_TL), "at_most": (0, level)}
    return spans.get(str(when.get("compare")))


def terms_in(row: Row, labels: Mapping[str, str]) -> OwnTerms:
    """The terms of a skill, technique or spell."""
    listed = (each for each in rows(row.get("defaults"))[:MAX_DEFAULTS] if not _defence_of(each))
    found = filter(None, (source_of(row, default, labels) for default in listed))
    sources = {each.title: each for each in sorted(found, key=lambda each: each.penalty)}
    terms = OwnTerms(
        tags=_texts(row, row.get("tags") or row.get("categories")),
        encumbrance=max(_small(row.get("encumbrance_penalty_multiplier")) or 0, 0),
        has_tech_level="tech_level" in row,
        defaults={title: each.penalty for title, each in sources.items()},
        tech_levels={
            title: each.tech_levels for title, each in sources.items() if each.tech_levels
        },
        colleges=_texts(row, row.get("college")),
        power_source=text_in(row, row.get("power_source")),
    )
    if is_ritual(row):
        return terms.but(penalty=-(_small(row.get("prereq_count")) or 0), limit=0)
    if is_technique(row):
        default = part(row, "default")
        penalty, limit = _small(default.get("modifier")) or 0, _small(row.get("limit"))
        return terms.but(penalty=penalty, limit=limit, defence=_defence_of(default))
    used = source_of(row, part(row, "defaulted_from"), labels)
    return terms.but(bought_from=used.title, penalty=used.penalty) if used else terms


def _defence_of(default: Row) -> Defence | None:
    return _DEFENCES.get(str(default.get("type")).lower())


def _texts(row: Row, value: object) -> tuple[str, ...]:
    listed = value[:MAX_TAGS] if isinstance(value, list) else [value]
    return tuple(filter(None, (text_in(row, each) for each in listed)))


def bonuses_in(owner: Row, *, level: int | None = None) -> tuple[Bonus, ...]:
    """Those of a row and its modifiers, less any that are switched off.

    Give the level of anything but a trait, whose bonuses go on following its own.
    """
    found = []
    for holder in (owner, *tree(owner.get("modifiers"), "children")):
        own = whole(holder.get("levels")) if holder is not owner else None
        for feature in rows(holder.get("features")):
            is_on = not feature.get("switchable") or owner.get("switched_on")
            if is_on and (bonus := _bonus(owner, feature)):
                times = own if own and not holder.get("use_level_from_trait") else level
                if bonus.per_level and times is not None:
                    bonus = bonus.but(amount=bonus.amount * times, per_level=False)
                found.append(bonus)
    penalty = _GREED_PENALTIES.get(whole(owner.get("cr")) or 0)
    if penalty and owner.get("cr_adj") == "major_cost_of_living_increase":
        merchant = Criterion(aspect="name", texts=("merchant",))
        found.append(Bonus(amount=penalty, conditions=(merchant,)))
    return tuple(each for each in found if 0 < abs(each.amount) <= MAX_LEVEL)[:MAX_BONUSES]


def _bonus(owner: Row, feature: Row) -> Bonus | None:
    """None for one to weapons, or to anything else but skills and spells."""
    kind = re.fullmatch("(skill|spell)(_point)?_bonus", str(feature.get("type")))
    if not kind or feature.get("selection_type", "skills_with_name") != "skills_with_name":
        return None
    aspects: dict[str, Aspect] = {"tags": "tag", "category": "tag"}
    if kind[1] == "skill":
        aspects |= _SKILL_ASPECTS
    elif aspect := _SPELL_ASPECTS.get(str(feature.get("match"))):
        aspects["name"] = aspect
    conditions = (_condition(owner, part(feature, key), each) for key, each in aspects.items())
    return Bonus(
        amount=amount(feature.get("amount")),
        conditions=tuple(filter(None, conditions)),
        to_spells=kind[1] == "spell",
        per_level=bool(feature.get("per_level")),
        in_points=bool(kind[2]),
    )


def _condition(owner: Row, criteria: Row, aspect: Aspect) -> Criterion | None:
    if not (compared := _COMPARISONS.get(str(criteria.get("compare")))):
        return None
    text = text_in(owner, criteria) or ""
    texts = filter(None, map(fold, text.split(",") if aspect in ("tag", "college") else [text]))
    comparison, negated = compared
    return Criterion(
        aspect=aspect, comparison=comparison, texts=tuple(texts) or ("",), negated=negated
    )


def particulars_of(file: Row, labels: Mapping[str, str], strength: int) -> Particulars:
    learned = (row for key in ("skills", "spells") for row in tree(file.get(key), "children"))
    holders = [(row, whole(part(row, "calc").get("level"))) for row in learned]
    holders += [(row, whole(row.get("level"))) for row in in_use(file.get("equipment"))]
    gear = [
        Gear(name=text_in(row, row.get("description") or row.get("name")) or "gear", bonuses=given)
        for row, level in holders
        if (given := bonuses_in(row, level=level or 0))
    ]
    within(len(gear), MAX_GEAR, "items and skills with bonuses")
    calc = part(file, "calc")
    return Particulars(
        tech_level=tidy(str(part(file, "profile").get("tech_level") or ""), 10),
        gear=tuple(gear),
        load=_load(file, strength),
        defence_bonuses={
            name: bonus
            for name in _DEFENCES.values()
            if (bonus := _small(calc.get(f"{name}_bonus")))
        },
        half_attributes=part(file, "settings").get("use_half_stat_defaults") is True,
        based_on=_based_on(file, labels),
    )


def in_use(items: object, depth: int = 1) -> Iterator[Row]:
    """The equipment that is equipped, and is not inside anything that is not."""
    for row in rows(items):
        within(depth, MAX_NESTING, "levels of nesting")
        if row.get("equipped") and _quantity(row) > 0:
            yield row
            yield from in_use(row.get("children"), depth + 1)


def _quantity(item: Row) -> float:
    """Before version 5 a container had none."""
    return amount(item.get("quantity", 1 if is_container(item) and "type" in item else 0))


def _load(file: Row, strength: int) -> Load | None:
    carried = sum(map(_weight, rows(file.get("equipment"))))
    calc = part(file, "calc")
    extra = _small(calc.get("lifting_st_bonus")) or 0
    lift, usual = pounds(calc.get("basic_lift")), basic_lift(strength + extra)
    scale = lift / usual if lift and usual else 1
    load = Load(pounds=round(carried, 4), extra_strength=extra, lift_scale=scale)
    return None if load == Load(pounds=0) else load


def _weight(item: Row) -> float:
    """As it counts against skills. GCS stores that, and else it is added up here."""
    calc = part(item, "calc")
    for key in ("extended_weight_for_skills", "extended_weight"):
        if key in calc:
            return pounds(calc[key])
    parts = (item, *tree(item.get("children"), "children"))
    counted = (each for each in parts if not each.get("ignore_weight_for_skills"))
    return sum(pounds(e.get("base_weight") or e.get("weight")) * _quantity(e) for e in counted)


def pounds(weight: object) -> float:
    found = re.fullmatch(r"([\d,]{1,15}(?:\.\d+)?) ?([a-z#]*)", str(weight).strip().lower())
    if not found or not found[1][0].isdigit():
        return 0
    return float(found[1].replace(",", "")) * _POUNDS.get(found[2], 1)


def _based_on(file: Row, labels: Mapping[str, str]) -> dict[str, str | None]:
    found: dict[str, str | None] = {}
    for row in rows(part(file, "settings").get("attributes"))[:100]:
        label = tidy(labels.get(str(row.get("id")).lower()), MAX_NAME)
        formula = row.get("base", row.get("attribute_base"))
        other = re.fullmatch(r"\$(\w+)(?: ?[+-] ?\d+)?", str(formula).strip().lower())
        base = other and (labels.get(other[1]) or standard_attribute(other[1]))
        if label and formula is not None and base != BASED_ON.get(label):
            found[label] = base
    return found
