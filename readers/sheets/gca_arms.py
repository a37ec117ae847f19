"""The defences, damage and weapons in GCA5's files, and in the XML that is exported from sheets."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from readers.sheets.arms import stroke_in
from readers.sheets.draft import Draft, tidy, whole
from rules.dice import swing, thrust

_SKILL_USED = re.compile(r'"?SK:([^"]{1,100})')


def add_gca5_arms(draft: Draft, character: Element) -> None:
    scores = {
        row.findtext("name"): row.findtext("score")
        for row in character.iterfind("traits/attributes/trait")
    }
    draft.add_speed(scores.get("Basic Speed"))
    draft.add_defence("Fright Check", scores.get("Fright Check"))
    if dodge := whole(scores.get("Dodge")):
        draft.add_defence("Dodge", dodge - abs(whole(scores.get("Encumbrance Penalty")) or 0))
    _add_gca5_strokes(draft, character, scores)
    for row in character.iterfind("traits/*/trait"):
        for mode in row.iterfind("attackmodes/attackmode"):
            _add_gca5_mode(draft, row, mode)


def _add_gca5_strokes(
    draft: Draft, character: Element, scores: Mapping[str | None, str | None]
) -> None:
    """The file has its campaign's table, and the ST with which to look in it."""
    if not (strength := whole(scores.get("Striking ST"))):
        return
    for row in character.iterfind("basicdamages/basicdamage"):
        if whole(row.findtext("st")) == strength:
            figures = [
                whole(row.findtext(tag)) or 0 for tag in ("thbase", "thadd", "swbase", "swadd")
            ]
            draft.add_strokes("{}d{:+}".format(*figures[:2]), "{}d{:+}".format(*figures[2:]))
    draft.add_strokes(str(thrust(strength)), str(swing(strength)))


def _add_gca5_mode(draft: Draft, row: Element, mode: Element) -> None:
    dice, divisor, kind = (
        tidy(mode.findtext(f"char{tag}")) for tag in ("damage", "armordivisor", "damtype")
    )
    block = mode.findtext("charblockscore") or row.findtext("calcs/charblockscore")
    if not (dice or block or mode.findtext("charparryscore")):  # a sense, or the use of a power
        return
    name, detail = tidy(row.findtext("name")), tidy(row.findtext("nameext"))
    usage = tidy(mode.findtext("name")) or ""
    is_a_placeholder = usage in ("Primary", "Default") or usage.startswith("[")
    divisor = f"({divisor.strip('()')})" if divisor and divisor != "1" else ""
    skill = _SKILL_USED.match(mode.findtext("charskillused", ""))
    is_by_muscle = (mode.findtext("damagebasedon") or "ST:").strip('"').startswith("ST:")
    draft.add_weapon(
        name,
        ", ".join(filter(None, [detail, None if is_a_placeholder else usage])),
        level=mode.findtext("charskillscore"),
        damage=f"{dice or ''}{divisor} {kind or ''}",
        parry=mode.findtext("charparryscore"),
        block=block,
        defaults=[(skill[1], 0)] if skill else (),
        stroke=stroke_in(mode.findtext("damage", "")) if is_by_muscle else None,
    )


def add_exported_arms(draft: Draft, character: Element) -> None:
    draft.add_speed(character.findtext("attributes/basicspeed"))
    draft.add_strokes(*(character.findtext(f"attributes/{tag}") for tag in ("thrust", "swing")))
    draft.add_defence("Fright Check", character.findtext("attributes/frightcheck"))
    draft.add_defence("Dodge", character.findtext("combat/dodge"))
    for kind in ("melee", "ranged"):
        for row in character.iterfind(f"combat/{kind}combatlist/*"):
            for mode in row.iterfind(f"{kind}modelist/*"):
                figures = {tag: mode.findtext(tag) for tag in ("level", "damage", "parry", "block")}
                draft.add_weapon(
                    row.findtext("name"), mode.findtext("name"), **figures, defaults=(), stroke=None
                )
    for defence in ("parry", "block"):  # the best of them, which is all that some exports give
        if not any(getattr(each.weapon, defence) for each in draft.weapons):
            draft.add_defence(defence.title(), character.findtext(f"combat/{defence}"))
