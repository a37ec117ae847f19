"""The entries of a stat block, such as "DX 12 [40]" or "Lockpicking (A) IQ+1 [4]-13".

Patterns run over a mask of the text in which whatever is inside brackets is blanked out. They
never backtrack over a name, so reading takes time in proportion to the text.
"""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from readers.sheets.draft import difficulty_named, trait_named
from readers.sheets.words import in_english
from rules.characters import Trait, standard_attribute
from rules.skills import Skill, known_skill, skill_named

MARKS = "*†‡§¶#"
_OPENER = {")": "(", "]": "[", "}": "{"}
_BASE = r"(?:ST|DX|IQ|HT|Will|Per)"
_GRADE = r"(?:VH|WC|[EAHW]|Easy|Average|Avg|Very\ Hard|Hard)\b"
# "IQ/A", "IQ+1", "IQ" before the points, or a technique's "+1". Two spells end in "Will".
_RELATIVE = rf"""(?<!strengthen\ )(?<!weaken\ )\b(?:{_BASE}|Tech|def)
    (?:/{_GRADE}|\ ?\+\ ?\d\d?|-\d(?!\d)|\ ?-\ ?\d(?=\ ?\[)|(?=\ ?\[)|(?=\ ?-\ ?\d\d))
    |[+-]\d\d?(?=\ ?\[_*\]\ ?-\ ?\d)"""
_ENTRY = re.compile(
    rf"""(?P<title>[^\W\d_]
        (?:\bTL\ ?\d+(?:\+\d+)?|(?!{_RELATIVE}|\b(?:ST|DX|IQ|HT)[ :=]*\d)[^\d\[+])*+)
    (?P<before>(?:(?:[ :=]|-(?!\d))*+(?:{_RELATIVE}|\[_*\]|\(_*\))[{MARKS}]*+)*+)
    (?:[ :=-]*+(?P<level>\d{{1,9}}+)(?![\w+]|\.\d)(?:\ ?/\ ?\d+)?)?
    (?P<after>(?:[ {MARKS}]*+(?:\[_*\]|\(_*\)|{{_*}}
        |{_BASE}(?:/{_GRADE}|\+\d\d?|(?:-\d)?(?=\ ?\[))))*+)
    [ .{MARKS}]*+""",
    re.IGNORECASE | re.VERBOSE,
)
_DIFFICULTY = re.compile(rf"(?i)\(({_GRADE})\)|\w/({_GRADE})")
# Brackets in a title that are no specialisation: "(A)", "(IQ/A)", "(IQ+1)" and "(4)".
_NOTE = re.compile(rf"(?i)\((?:(?:\w+/)?{_GRADE}|{_BASE}(?:[+-]\d+)?|\d\d?)\)")
_POINTS = re.compile(
    r"(?i)\((\d{1,4}) ?(?:pts?|points?|cp)\)|(?<= )(\d{1,4}) ?(?:pts?|points?|cp)\b"
)
# The words round a name in "and Stealth at 12" or "Law @ 12".
_FILLER = re.compile(
    r"(?i)^(?:(?:and|or|either|(?:one|two|three) of):? )+"
    r"|(?: (?:at|is|to|of|level|lvl|sl)| ?@){1,3}$"
)
_FIVE_POINTS_A_LEVEL = re.compile(
    r"""(?P<name>charisma|eidetic\ memory)[ :/+x×-]*+(?:(?:level|lvl)\ ?)?
    (?:(?P<roman>I{1,3})|(?P<number>\d\d?))?\ ?(?:[\[(]\ ?(?P<cost>\d{1,3})\ ?[\])])?""",
    re.IGNORECASE | re.VERBOSE,
)


def masked(text: str) -> str:
    """The text with the inside of each pair of brackets blanked. A stray bracket hides nothing."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for bracket in re.finditer(r"[()\[\]{}]", text):
        if bracket[0] not in _OPENER:
            opened.append(bracket.start())
        elif opened and text[opened[-1]] == _OPENER[bracket[0]]:
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, bracket.start()))
    parts, at = [], 0
    for start, end in pairs:
        parts += [text[at : start + 1], "_" * (end - start - 1)]
        at = end
    return "".join(parts) + text[at:]


def split_outside_brackets(text: str, separator: str) -> Iterator[str]:
    at = 0
    for cut in re.finditer(separator, masked(text)):
        yield text[at : cut.start()]
        at = cut.end()
    yield text[at:]


def pieces(text: str, *, wrapped: bool) -> Iterator[str]:
    """The items of a list. In a `wrapped` list, a line break is only a space."""
    text = re.sub(r"\n+", "\n", text)
    text = re.sub(r"(?<=[^\W\d]-)\n(?=\w)", "", text)
    text = re.sub(r"(?m)(?<=[^\W\d]|\)) ?[,;|] ?(?=\d+ ?(?:\||$))", " ", text)  # a table's row
    separator = rf"[;,|•]|(?<=\d) ?[/&] ?(?=[^\W\d])|(?<=[\d)\]{MARKS}])\.(?!\d)"
    if not wrapped:
        separator += r"|(?<!-)\n(?![(\[]|-?\d)"
    for piece in split_outside_brackets(text, separator):
        if piece := " ".join(piece.split()).strip(" .").lstrip(f"{MARKS}->· "):
            yield piece


def items(body: str) -> Iterator[str]:
    """The items of a section, which is either one to a line or a list that wraps."""
    breaks = len(re.findall("\n+", body))
    return pieces(body, wrapped=len(re.findall("(?m)[;,](?<!^;)", masked(body))) * 2 > breaks)


class StatEntry(NamedTuple):
    text: str
    title: str = ""  # empty if the text is no entry at all
    level: int | None = None
    details: str = ""  # what stands round the level: difficulty, relative level and points

    @property
    def name(self) -> str:
        return self.title.partition("(")[0].strip()

    @property
    def is_marked(self) -> bool:
        """Whether it is written as only a skill is: "Stealth-12", or with its points or type."""
        has_details = re.search(rf"\[|{_BASE}[-+/]|\({_GRADE}\)", self.details)
        return bool(has_details or re.search(r"[^\d\s] ?- ?\d\d|[^\d\s]-\d", masked(self.text)))

    @property
    def is_planned(self) -> bool:
        """Whether it has a price still to pay: "Stealth 15 [+4 pts]"."""
        return bool(re.search(r"(?i)[\[(]\+\d{1,3} ?(?:pts?|points?|cp)\b", self.text))

    def skill(self) -> Skill:
        title, details, base = self.title, self.details, None
        if found := re.search(r"(?i)(?<!strengthen)(?<!weaken)(?<!\)) (Will|Per)$", title):
            title, details = title[: found.start()], f"{found[1]}+0 {details}"
        if note := _NOTE.search(title):  # "Arm Lock (A) Judo" ends with what it builds on
            base = title[note.end() :].strip() or None
            title, details = title[: note.start()], f"{note[0]} {details}"
            if base and base.startswith("("):
                title, base = title + _NOTE.sub("", base), None
        points = re.search(rf"(?i)\[ ?(\d{{1,4}}) ?(?:pts?|points?|cp)?[ {MARKS}]*\]", details)
        details = re.sub(r"\[[^\[\]]*\]", " ", details)
        grade = _DIFFICULTY.search(details)
        attribute = re.search(rf"(?i)(?:^|[ (-])({_BASE})(?:[-+/)]| (?![a-z])|$)", details)
        technique = re.search(r"(?i)\b(tech|def)\b|(^| )[+-]\d+ *-? *$", details) and not attribute
        skill = skill_named(" ".join(title.split()))
        if skill.name.islower():
            known = known_skill(skill.name)
            skill = skill.but(name=known.name if known else string.capwords(skill.name))
        return skill.but(
            level=self.level,
            points=int(points[1]) if points else None,
            attribute=standard_attribute(attribute[1]) if attribute else None,
            difficulty=difficulty_named(grade[1] or grade[2]) if grade else None,
            kind="technique" if technique else skill.kind,
            base=base,
        )


def entries(piece: str) -> Iterator[StatEntry]:
    """The entries in one item of a list, which people also write as "Masonry-12 ST 11"."""
    piece = _POINTS.sub(r"[\1\2]", piece)
    mask, at = masked(piece), 0
    while at < len(piece):
        if found := _ENTRY.match(mask, at):
            title, before, after = (
                piece[slice(*found.span(part))] for part in ("title", "before", "after")
            )
            level = int(found["level"]) if found["level"] else None
            end = found.end()
            title = _FILLER.sub("", re.sub(f"[{MARKS}]", "", title).rstrip(" -:=."))
            yield StatEntry(piece[at:end].strip(), title, level, f"{before} {after}".strip())
        else:
            end = mask.find(" ", at) + 1 or len(piece)
            yield StatEntry(piece[at:end].strip())
        at = end


def written_trait(text: str) -> Trait:
    """A trait as people write it. "Charisma II", "Charisma x2" and "Charisma (10)" are level 2."""
    text = re.sub(r"^[^\W\d]+(?: [^\W\d]+)?", lambda name: _trait_in_english(name[0]), text)
    found = _FIVE_POINTS_A_LEVEL.fullmatch(text)
    if not found:
        return trait_named(text)
    if found["roman"]:
        return Trait(name=found["name"], level=len(found["roman"]))
    number = int(found["number"] or found["cost"] or 1)
    is_level = found["number"] and found["name"].lower() == "charisma"
    return Trait(name=found["name"], level=number if is_level or number < 5 else number // 5)


def _trait_in_english(name: str) -> str:
    english = in_english(name)
    return english if english.endswith(("Charisma", "Memory")) else name
