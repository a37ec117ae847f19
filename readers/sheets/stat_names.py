"""What a name in a stat block stands for, when it is not a skill."""

import re

from readers.sheets.words import in_any_language, in_english
from rules.characters import standard_attribute
from rules.skills import TALENTS
from rules.text.names import fold

# A pattern for the four attributes that every stat block has.
PRIMARY = f"(?:strength|dexterity|intelligence|health|{in_any_language('ST', 'DX', 'IQ', 'HT')})"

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
    rf"|high manual dexterity|{'|'.join(TALENTS)}"
)


def attribute_named(title: str) -> str | None:
    name = _plain(title)
    return standard_attribute(name) or _OTHER_NAMES.get(name.replace("-", " "))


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
