"""Fright Checks and self-control."""

import re

from rules.characters import Character, Trait
from rules.checks import Level, Modifier
from rules.text.names import fold

FRIGHT_CHECK = "Fright Check"
SELF_CONTROL = "Self-control"
USUAL_SELF_CONTROL = 12
# The Basic Set's disadvantages that have a self-control roll. A sheet may give one to any other.
WITH_SELF_CONTROL = (
    r"bad temper|berserk|bloodlust|bully|charitable|chronic depression|compulsive [a-z -]+"
    r"|confused|cowardice|curious|gluttony|greed|gullibility|honesty|impulsiveness|indecisive"
    r"|jealousy|kleptomania|lecherousness|loner|miserliness|nightmares|obsession|on the edge"
    r"|overconfidence|phobias?|post-combat shakes|pyromania|sadism|selfish|selfless"
    r"|short attention span|sleepwalker|split personality|stress atavism|trickster|truthfulness"
    r"|uncontrollable appetite|xenophilia"
)
_NUMBERS = (6, 9, 12, 15)
_NUMBER = r"(6|9|12|15)\b"
_SAID_TO_BE_CONTROL = re.compile(rf"(?i)\b(?:CR|SC|self-control(?: roll)?(?: of)?)[ :]*{_NUMBER}")
# As in "Bad Temper (9)", "Phobia (Crowds; 12 or less)" and "Greed (CR: 12)".
_IN_A_NAME = re.compile(
    rf"(?i)(?: ?\(|(?P<shares_brackets>[;,] ))(?:CR|SC)?[ :]*{_NUMBER}(?: or less)?\)"
)


def fright_check(character: Character) -> Level:
    if character.stated(FRIGHT_CHECK) is not None:
        return character.attribute(FRIGHT_CHECK)
    bonuses = {"Fearlessness": 1, "Fearfulness": -1, "Combat Reflexes": 2}
    will = character.attribute("Will").base
    return Level(name=FRIGHT_CHECK, base=will, note="Will", forced="fright").plus(
        *(
            Modifier(name=name, value=n * character.levels_of_trait(name))
            for name, n in bonuses.items()
        )
    )


def is_unfazeable(character: Character) -> bool:
    return character.levels_of_trait("Unfazeable") > 0


def self_control_in(notes: str) -> int | None:
    """The number in notes such as "[CR: 12 (Resist Quite Often)]"."""
    found = _SAID_TO_BE_CONTROL.search(notes)
    return int(found[1]) if found else None


def with_self_control(trait: Trait) -> Trait:
    """A trait whose number has moved from its name, or from its level, to where it belongs."""
    if is_usual(trait) and trait.level in _NUMBERS:  # "Bad Temper 9"
        return trait.but(level=1, self_control=trait.level)
    found = _IN_A_NAME.search(trait.name)
    if not found or not (is_usual(trait) or re.search("(?i)[a-z]", found[0])):
        return trait  # "Luck (15)" has a cost
    closing = ")" if found["shares_brackets"] else ""
    name = trait.name[: found.start()] + closing + trait.name[found.end() :]
    return trait.but(name=name, self_control=int(found[2])) if name.strip() else trait


def is_usual(trait: Trait) -> bool:
    return bool(re.fullmatch(WITH_SELF_CONTROL, fold(trait.name.partition("(")[0])))


def self_control_rolls(character: Character) -> list[Level]:
    return [
        Level(
            name=trait.name,
            base=trait.self_control or USUAL_SELF_CONTROL,
            note="self-control",
            forced="self-control",
        )
        for trait in map(with_self_control, character.traits)
        if trait.self_control or is_usual(trait)
    ]
