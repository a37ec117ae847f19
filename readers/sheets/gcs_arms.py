"""The defences, damage and weapons that a GCS file has worked out: read, and written back."""

import re
from collections.abc import Iterator

from readers.sheets.arms import stroke_in
from readers.sheets.draft import Draft, tidy, whole
from readers.sheets.gcs_rows import text_in
from readers.sheets.gcs_terms import in_use
from readers.sheets.rows import Row, part, rows, tree
from rules.arms import Weapon
from rules.points.writing_back import Patch
from rules.text.names import plain_dashes

_FIRST_DICE = re.compile(r"^[0-9]+d6?(?:[+-][0-9]+)?")


def add_arms(draft: Draft, file: Row, encumbrance: int) -> None:
    calc = part(file, "calc")
    draft.add_strokes(calc.get("thrust"), calc.get("swing"))
    if isinstance(dodges := calc.get("dodge"), list):  # one for each level of encumbrance
        draft.add_defence("Dodge", next(iter(dodges[encumbrance:]), None))
    for owner, row in _weapon_rows(file):
        _add_weapon(draft, owner, row)


def change_arms(file: Row, patch: Patch) -> None:
    """GCS would work these out again, but the file may be imported before GCS has opened it."""
    calc = part(file, "calc")
    for key, throw in zip(("thrust", "swing"), patch.strokes or (), strict=False):
        if key in calc:
            calc[key] = plain_dashes(str(throw))
    for owner, row in _weapon_rows(file) if patch.weapons else ():
        _add_weapon(draft := Draft(), owner, row)
        for written, _ in draft.weapons:
            if new := next((new for old, new in patch.weapons if _is_same(written, old)), None):
                _change_weapon(part(row, "calc"), written, new)


def _is_same(written: Weapon, read: Weapon) -> bool:
    """Reading may have added to its mode, to tell it from another."""
    figures = ("name", "level", "damage", "parry", "block", "stroke")
    is_alike = all(getattr(written, each) == getattr(read, each) for each in figures)
    return is_alike and (read.mode or "").startswith(written.mode or "")


def _change_weapon(calc: Row, old: Weapon, new: Weapon) -> None:
    if new.level != old.level:
        calc["level"] = new.level
    if new.damage != old.damage and (dice := _FIRST_DICE.match(new.damage or "")):
        calc["damage"] = _FIRST_DICE.sub(dice[0], plain_dashes(str(calc["damage"])))
    for key in ("parry", "block"):
        if (score := getattr(new, key)) != getattr(old, key):
            calc[key] = re.sub("[0-9]+", str(score), str(calc[key]), count=1)


def _weapon_rows(file: Row) -> Iterator[tuple[Row, Row]]:
    lists = (file.get(key) for key in ("traits", "advantages", "skills", "spells"))
    owners = [
        *in_use(file.get("equipment")),
        *(row for each in lists for row in tree(each, "children")),
    ]
    for owner in owners:
        for row in rows(owner.get("weapons")):
            if row.get("hide") is not True:
                yield owner, row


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
