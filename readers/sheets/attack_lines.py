"""The attacks, damage and Basic Speed in a stat block's text."""

import re

from readers.sheets.arms import usable_damage
from readers.sheets.draft import Draft
from rules.rolling.formulas import damage_in

# An attack is written as "Claw (14): 1d+1 cut", or "Spark (13): Costs 1 FP per use. 1d burning."
_ATTACK = re.compile(
    r"(?m)(?:^[*•-]? ?|(?<=[;,.:] ))(?P<name>[^\W\d][^\n:;,.()]{0,59}(?:\([^()\n]{1,30}\) ?)?)"
    r"\((?P<level>\d\d?)\) ?:(?=(?P<rest>(?:(?!\(\d\d?\) ?:)[^\n;]){1,200}))"
)
_THROW = r"\d{1,3}d(?: ?[+-] ?\d\d?)?"
_BOTH_STROKES = re.compile(rf"(?i)\b(?:dmg|(?:basic )?damage)[ :=]*({_THROW}) ?/ ?({_THROW})")
_STROKE = re.compile(rf"(?i)\b(thr|thrust|sw|swing)[ :=]+({_THROW})(?= *(?:[;,./|\n]|sw|$))")
_SPEED = re.compile(
    r"(?i)(?:(?<![a-z] )|(?<=basic ))\b(?:basic )?speed[ :=]*(\d\d?(?:[.,]\d\d?\b)?)"
)


def take_attacks(draft: Draft, text: str) -> str:
    """Add the attacks to the draft, and give back the text without them."""
    kept, at = [], 0
    for attack in _ATTACK.finditer(text):
        damage = damage_in(attack["rest"])
        if attack.start() >= at and damage and usable_damage(damage[0]):
            names, _, mode = attack["name"].partition("(")
            for name in names.split(" or "):
                draft.add_weapon(name, mode.strip(") "), level=attack["level"], damage=damage[0])
            kept.append(text[at : attack.start()])
            at = attack.end() + damage.end()
    return ";".join([*kept, text[at:]])


def take_figures(draft: Draft, text: str) -> str:
    """The same for Basic Speed, thrust and swing."""
    for thrust, swing in _BOTH_STROKES.findall(text):
        draft.add_strokes(thrust, swing)
    for name, dice in _STROKE.findall(text):
        draft.add_strokes(*((dice, None) if name.lower().startswith("thr") else (None, dice)))
    for speed in _SPEED.findall(text):
        draft.add_speed(speed)
    return _SPEED.sub(";", _STROKE.sub(";", _BOTH_STROKES.sub(";", text)))
