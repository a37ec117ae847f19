"""Actors exported as JSON from Foundry's GURPS Game Aid."""

from collections.abc import Iterator

from readers.sheets.draft import LISTS, Draft, exported_skill, tidy, trait_named, whole
from readers.sheets.rows import Row, part, rows, tree
from rules.characters import Sheet
from rules.skills import SkillKind, skill_named

_IMPORTED = ("import", "importedValue")
_ITEM_PARTS = {"skill": "ski", "spell": "spl", "feature": "fea"}


def actor_data(file: Row) -> Row:
    return part(file, "system") or part(file, "data")


def read_foundry(file: Row) -> Sheet:
    data = actor_data(file)
    draft = Draft(name=tidy(file.get("name")))
    for name in part(data, "attributes"):
        row = part(data, "attributes", name)
        # Beside an imported score, even a damaged one, "value" may be a stale 10.
        score = _stored(row, *([key for key in _IMPORTED if key in row] or ["value"]))
        if (name, score) != ("QN", 10):  # every actor has Quintessence, used or not
            draft.add_attribute(name, score)
    for sense in ("vision", "hearing"):
        draft.add_attribute(sense, whole(data.get(sense)) or None)
    for pool in ("HP", "FP"):
        draft.add_attribute(pool, part(data, pool).get("max"))
    for kind in LISTS:
        for row in _listed(file, f"{kind}s", kind):
            _add_skill(draft, row, kind)
    for row in _listed(file, "ads", "feature"):
        _add_trait(draft, row)
    reactions = [(row.get("modifier"), row.get("situation")) for row in rows(data.get("reactions"))]
    for amount, situation in reactions:
        draft.add_reaction(amount, situation)
    # An actor who came from GCA has its wording.
    draft.add_bonus_list("|".join(f"{whole(amount)} {tidy(why)}" for amount, why in reactions))
    _add_arms(draft, data)
    return draft.sheet()


def _add_arms(draft: Draft, data: Row) -> None:
    draft.add_speed(part(data, "basicspeed").get("value"))
    draft.add_strokes(data.get("thrust"), data.get("swing"))
    draft.add_defence("Fright Check", data.get("frightcheck"))
    # "currentdodge" is halved while the actor is reeling, so it comes second.
    loads = [row for row in rows(data.get("encumbrance")) if row.get("current") is True]
    for dodge in (*(row.get("dodge") for row in loads), data.get("currentdodge")):
        draft.add_defence("Dodge", dodge)
    for row in (*rows(data.get("melee")), *rows(data.get("ranged"))):
        draft.add_weapon(
            row.get("name"),
            row.get("mode"),
            level=_stored(row, "import", "level"),
            damage=row.get("damage"),
            parry=row.get("parry"),
            block=row.get("block"),
        )


def _stored(row: Row, *keys: str) -> int | None:
    """The first of these that holds a number. What was imported comes first: others go stale."""
    return next((number for key in keys if (number := whole(row.get(key)))), None)


def _listed(file: Row, key: str, item_type: str) -> Iterator[Row]:
    """The rows of one of the actor's lists, then any items that do not repeat them."""
    seen = set()
    for row in tree(actor_data(file).get(key), "contains", "collapsed"):
        seen |= {_identity(row), tidy(row.get("itemid")), tidy(row.get("uuid"))} - {None}
        yield row
    for item in rows(file.get("items")):
        data = actor_data(item)
        if item.get("type") in (item_type, f"{item_type}V2") and data.get("disabled") is not True:
            row = {**data, **part(data, _ITEM_PARTS[item_type])}
            row["name"] = row.get("name") or item.get("name")
            if not seen & {_identity(row), _identity(item), tidy(item.get("_id"))}:
                yield row


def _identity(row: Row) -> str | None:
    return skill_named(tidy(row.get("name")) or "").title


def _add_skill(draft: Draft, row: Row, kind: SkillKind) -> None:
    level = _stored(row, "import", "importedLevel", "level")
    row_type = tidy(row.get("type")) or ""
    if "container" in row_type.lower() or (level is None and _has_children(row)):
        return
    grade = tidy(row.get("difficulty")) or row_type
    name, points, relative = row.get("name"), row.get("points"), row.get("relativelevel")
    skill = exported_skill(kind, name, level, points, grade, relative)
    specialization = skill.specialization or row.get("specialization")
    tech_level = skill.tech_level or row.get("techlevel")
    draft.add_skill(skill.but(specialization=specialization, tech_level=tech_level))


def _add_trait(draft: Draft, row: Row) -> None:
    if _has_children(row) and not whole(row.get("points")):
        return
    trait = trait_named(row.get("name"))
    if level := whole(row.get("level")):
        trait = trait.but(name=trait.name.removesuffix(f" {level}"), level=level)
    draft.add_trait(trait, row.get("notes"), rating=whole(row.get("cr")))


def _has_children(row: Row) -> bool:
    return bool(row.get("contains") or row.get("collapsed") or row.get("isContainer"))
