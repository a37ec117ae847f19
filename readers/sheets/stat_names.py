"""What a name in a stat block stands for, when it is not a skill."""

import re

from readers.sheets.entries import StatEntry
from readers.sheets.words import in_any_language, in_english
from rules.characters import standard_attribute
from rules.rolling.nerve import WITH_SELF_CONTROL
from rules.skills import TALENTS
from rules.text.names import fold

# A pattern for the four attributes that every stat block has.
PRIMARY = f"(?:strength|dexterity|intelligence|health|{in_any_language('ST', 'DX', 'IQ', 'HT')})"
PRIMARY_SCORE = rf"\b{PRIMARY}[ :=]*\d"

_OTHER_NAMES = {
    "hp": "HP",
    "hit points": "HP",
    "fp": "FP",
    "fatigue": "FP",
    "fatigue points": "FP",
    "str": "ST",
    "dex": "DX",
    "int": "IQ",
    "willpower": "Will",
    "perc": "Per",
}
_FIGURE = re.compile(
    r"((basic )?(speed|move|lift)|dodge|parry|block|dr|sm|size modifier|bl|dmg|damage|thr|sw|tl"
    r"|fright check|reach|range|height|weight|age|points|total|cost|(tech.)?level)\b(?![- ][a-z])"
)
_TRAIT = re.compile(
    r"charisma|(eidetic|photographic) memory|magery|acute \w+|night vision|single-minded|voice"
    r"|status|(\w+ )?rank|reputation|(extraordinary |ridiculous )?luck"
    rf"|combat reflexes|fearlessness|fearfulness|unfazeable|{WITH_SELF_CONTROL}"
    rf"|high manual dexterity|{'|'.join(TALENTS)}"
)


def attribute_named(title: str) -> str | None:
    name = _plain(title)
    return standard_attribute(name) or _OTHER_NAMES.get(name.replace("-", " "))


def is_modifier(entry: StatEntry, *, dash_gives_score: bool) -> bool:
    """A racial "ST -2" or "DX+1" is no score. "IQ-2" is one where the others are like "ST-12"."""
    signed = re.match(r"[^\d(\[]*?( ?)(\+ ?\d|-[1-9](?!\d))", entry.text)
    if not signed or not attribute_named(entry.title):
        return False
    is_dash = not signed[1] and signed[2][0] == "-"
    return not (is_dash and (dash_gives_score or (entry.level or 0) > 5))


def has_scores_after_dashes(text: str) -> bool:
    return bool(re.search(r"\b(?:ST|DX|IQ|HT)-(?:[6-9]|\d\d)", text))


def is_figure(title: str) -> bool:
    """Whether it is a number that no rule here needs, such as Move or weight."""
    return bool(_FIGURE.match(_plain(title)))


def is_stat(name: str) -> bool:
    return bool(attribute_named(name)) or is_figure(name)


def is_trait(title: str) -> bool:
    """Whether it is one of the few traits that people write among their skills."""
    return bool(_TRAIT.fullmatch(_plain(title)))


def _plain(title: str) -> str:
    return fold(in_english(title.partition("(")[0]))
