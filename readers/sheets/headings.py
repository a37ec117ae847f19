"""The headings of a stat block, and what the outline of a Markdown or wiki page adds to them."""

import re
from collections.abc import Iterable, Iterator

from readers.sheets.entries import masked
from readers.sheets.stat_names import PRIMARY_SCORE
from readers.sheets.words import in_any_language

_SECTIONS = {
    "name": f"character name|character sheet(?= ?:)|{in_any_language('name')}",
    "scores": "other scores",  # in a block that was exported here
    "attributes": "(?:primary |secondary |basic |derived )?(?:attributes|characteristics|stats)"
    f"|point pools|{in_any_language('attributes')}",
    "skill": r"(?:[a-z]{3,12} )??skills(?: ?(?:and|&|/) ?(?:techniques|spells))?"
    f"|{in_any_language('skills')}",
    "technique": f"maneuvers|{in_any_language('techniques')}",
    "spell": f"(?:[a-z]{{3,12}} )??spells|grimoire|{in_any_language('spells')}",
    # GCS's template for Obsidian spells it "Disdvantages".
    "traits": "(?:disa?|a)dvantages(?: ?(?:and|&|/) ?(?:perks|quirks|disadvantages))?"
    f"|(?:dis)?ads|perks|quirks|features|powers|{in_any_language('traits')}",
    "reactions": "reactions?(?: modifiers)?",
    "particulars": f"player name|race|class|{in_any_language('player')}",
    "other": "(?:(?:other |carried )?equipment|gear|(?:melee |ranged )?weapons)"
    "(?: (?:and|&) (?:equipment|gear|weapons|armou?r))?|note|languages"
    "|(?:melee |ranged )?attacks|armou?r(?!(?: ?\\(_*\\))?[ :-]+\\d\\d)"
    "|conditional modifiers|description|appearance"
    "|(?:social )?background|cultural familiarit(?:y|ies)|possessions"
    "|templates(?: and meta-traits)?|points? summary|encumbrance|hit locations?"
    "|inventory|items|loot|money|melee|ranged|backstory|personality|design notes?"
    f"|{in_any_language('notes')}",
}
_ANY_SECTION = "|".join(f"(?P<{kind}>{names})" for kind, names in _SECTIONS.items())
HEADING = re.compile(
    rf"(?<![^\s.;,])(?:{_ANY_SECTION})"
    r"(?: ?[\[(]_*[\])]|[ :-]{1,3}-?\d{1,4} ?(?:points|pts)\b)?(?: ?(?P<colon>:)| - (?=[^\W\d])|$)",
    re.IGNORECASE | re.MULTILINE,
)
END_OF_SECTION = "###### ;"  # a heading that can be no name
_LISTS = ("skill", "technique", "spell", "traits")
_HOLDS_STATS = re.compile(rf"(?i)[^\W\d]\)? ?-\d\d?\b|{PRIMARY_SCORE}|\d\d$")
# A generator's first line, with the points set far to the right: "Human Cook: Ida     50 points".
_ROLE_AND_NAME = re.compile(r"[^:\d]{1,40}: ([^:\d]{1,60}?)(?:\s{3,}+|\t)-?[\d.]{1,7} points\s*")


def heading_on(line: str) -> re.Match[str] | None:
    """The heading that a line starts with."""
    return HEADING.match(masked(line))


def kind_of(heading: re.Match[str]) -> str:
    return next(kind for kind in _SECTIONS if heading[kind])


def depth_of(line: str) -> int:
    """How deep in the outline a heading that `outlined` has kept is. Any other line gives 0."""
    marks = re.match(r"(#{1,6}) ", line)
    return len(marks[1]) if marks else 0


def outlined(lines: Iterable[str]) -> Iterator[str]:
    """The lines, with a # left only on headings that are unknown, and so may be names.

    An unknown heading inside a list, such as "### Combat" under "## Skills", only groups it.
    """
    list_depth = 0
    opens_list = False  # whether the last line with text was a list's heading, and no more
    for line in lines:
        depth = depth_of(line.lstrip())
        text = line.lstrip()[depth:].strip("# \t") if depth else line
        heading = heading_on(text.strip())
        if opens_list and depth and not list_depth and not heading:  # "Skills:", "### Combat"
            list_depth = depth - 1
        if text.strip():
            opens_list = bool(heading and heading[0] == text.strip() and kind_of(heading) in _LISTS)
        if heading:
            if depth and not 0 < list_depth < depth:
                list_depth = depth if kind_of(heading) in _LISTS else 0
            yield text
        elif generated := _ROLE_AND_NAME.fullmatch(text):
            yield f"Name: {generated[1]}"
        elif not depth or not text or _HOLDS_STATS.search(text):
            yield text
        elif 0 < list_depth < depth:
            yield ";"
        else:
            list_depth = 0
            yield f"{'#' * depth} {text}"
