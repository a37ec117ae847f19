"""The defences, damage and weapons that a GCS file has worked out."""

from readers.sheets.arms import stroke_in
from readers.sheets.draft import Draft, tidy, whole
from readers.sheets.gcs_rows import text_in
from readers.sheets.gcs_terms import in_use
from readers.sheets.rows import Row, part, rows, tree


def add_arms(draft: Draft, file: Row, encumbrance: int) -> None:
    calc = part(file, "calc")
    draft.add_strokes(calc.get("thrust"), calc.get("swing"))
    if isinstance(dodges := calc.get("dodge"), list):  # one for each level of encumbrance
        draft.add_defence("Dodge", next(iter(dodges[encumbrance:]), None))
    lists = (file.get(key) for key in ("traits", "advantages", "skills", "spells"))
    owners = [
        *in_use(file.get("equipment")),
        *(row for each in lists for row in tree(each, "children")),
    ]
    for owner in owners:
        for row in rows(owner.get("weapons")):
            if row.get("hide") is not True:
                _add_weapon(draft, owner, row)


def _add_weapon(draft: Draft, owner: Row, row: Row) -> None:
    calc, defaults = part(row, "calc"), []
    for default in rows(row.get("defaults")):
        if tidy(default.get("type")) == "skill" and (name := text_in(owner, default.get("name"))):
            detail = text_in(owner, default.get("specialization"))
            title = f"{name} ({detail})" if detail else name
            defaults.append((title, whole(default.get("modifier")) or 0))
    has_own_strength = bool(owner.get("rated_strength"))  # as a crossbow has
    draft.add_weapon(
        text_in(owner, owner.get("description") or owner.get("name")),
        text_in(owner, row.get("usage")),
        level=calc.get("level"),
        damage=calc.get("damage"),
        parry=calc.get("parry"),
        block=calc.get("block"),
        defaults=defaults,
        stroke=None if has_own_strength else stroke_in(tidy(part(row, "damage").get("st")) or ""),
    )
