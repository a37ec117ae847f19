"""Text that holds several characters: whole stat blocks, or lines of "Ann: ST 11, Masonry-12"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from readers.sheets.draft import tidy, within
from readers.sheets.entries import entries, masked, pieces
from readers.sheets.headings import depth_of, heading_on
from readers.sheets.markup import normalized
from readers.sheets.skill_lists import could_be_skill
from readers.sheets.stat_names import (
    PRIMARY,
    attribute_named,
    has_scores_after_dashes,
    is_modifier,
    is_stat,
)
from readers.sheets.text import read_text
from readers.sheets.titles import is_title, title_above
from readers.sheets.words import in_any_language
from rules.characters import Sheet
from rules.errors import Refusal
from rules.skills import known_skill
from rules.text.names import fold

MAX_SHEETS = 200

_ATTRIBUTE = re.compile(rf"(?i)\b({PRIMARY})[ :=]*\d+\**(?= ?[;,\[(]|\.?$| [^\W\d]{{2}})")
# A line that starts with a score, and is not a sum of points.
_ATTRIBUTE_LINE = re.compile(
    rf"(?i)(?!.* = \d+$)(?:[•*-] )?(?:[^\d:]{{0,10}}(?:{in_any_language('attributes')}): ?)?"
    + _ATTRIBUTE.pattern.removeprefix("(?i)")
)
_NAME_THEN_SCORES = re.compile(r"(?i)([^:;]{1,60}?)[,-]? (?:- )?((?:ST|DX|IQ|HT)[ :=]*\d.*)")


def read_blocks(text: str) -> list[Sheet]:
    blocks = []
    for block in _blocks(list(_lines(normalized(text)))):
        blocks.append(block)
        within(len(blocks), MAX_SHEETS, "stat blocks")
    if len(blocks) > 1 and (depth := depth_of(blocks[1][0])):  # the page's title is not a name
        blocks[0] = [line for line in blocks[0] if not 0 < depth_of(line) < depth]
    sheets = []
    for block in blocks:
        try:
            sheets.append(read_text("\n".join(block)))
        except Refusal as refusal:
            if len(blocks) == 1:
                raise
            raise Refusal(f"In the block that starts “{tidy(block[0], 40)}”: {refusal}") from None
    return sheets


def _lines(text: str) -> Iterator[str]:
    """A command's option has no line breaks, so there "Ann: ST 11; Bo: ST 12" is two lines."""
    for line in _labelled(text.split("\n")):
        start = 0
        for cut in re.finditer(r"; ?(?=([^;]{1,200}))", masked(line)) if _label(line) else ():
            if _label(line[slice(*cut.span(1))]):
                yield line[start : cut.start()]
                start = cut.end()
        yield line[start:]


def _labelled(lines: list[str]) -> list[str]:
    """If every line is like "Ann - ST 11, Masonry-12" or "Ann ST 11", each is a character."""
    found = [_NAME_THEN_SCORES.fullmatch(line) for line in lines if line]
    named = [each for each in found if each and _is_name(each[1]) and not known_skill(each[1])]
    return [f"{each[1]}: {each[2]}" for each in named] if len(named) == len(found) else lines


def _is_name(text: str) -> bool:
    return is_title(text) and not is_stat(text)


@dataclass
class _Block:
    """The lines of one character so far, and what has been seen in them."""

    lines: list[str] = field(default_factory=list)
    attributes: set[str | None] = field(default_factory=set)
    headings: set[str] = field(default_factory=set)
    last_stats: int = -1  # the last line that holds stats
    has_skills: bool = False
    in_spells: bool = False

    def add(self, line: str, *, labelled: bool) -> None:
        self.lines.append(line)
        score = self._opening_score(line)
        if score or labelled:
            self.attributes |= set(map(attribute_named, _ATTRIBUTE.findall(line)))
        if score or labelled or _holds_stats(line):
            self.last_stats = len(self.lines) - 1
            self.has_skills |= not score or bool(re.search(r"\w{3}-\d", line))
        heading = heading_on(line)
        if heading and not heading["name"] and not labelled:
            self.headings.add(_wording(heading))
            self.in_spells = bool(heading["spell"])

    def end_before(self, line: str, *, labelled: bool) -> int | None:
        """Where this character ends, if the line shows that another has begun."""
        if self.last_stats < 0:
            return None
        heading, score = heading_on(line), self._opening_score(line)
        if labelled or (heading and heading["name"] and heading["colon"]):
            return len(self.lines)
        if score and score in self.attributes:
            return title_above(self.lines, self.last_stats, or_gap=True)
        if self.lines[-2:-1] != [""]:
            return None
        if self.headings:
            # Below a character's attributes, a title only groups their skills.
            again = heading and heading["skill"] and _wording(heading) in self.headings
            starts_anew = again and not self.attributes
        else:
            starts_anew = _holds_stats(line) and bool(score or self.has_skills)
        at = title_above(self.lines, self.last_stats, or_gap=False) if starts_anew else None
        return None if at is None or (not score and self._is_subheading(self.lines[at])) else at

    def _is_subheading(self, title: str) -> bool:
        """On a page whose outline names this character, only as high a heading names another."""
        above = takewhile(lambda line: not _holds_stats(line), self.lines)
        own = [depth_of(line) for line in above if is_title(line)]
        return bool(self.attributes and own and own[-1]) and not 0 < depth_of(title) <= own[-1]

    def _opening_score(self, line: str) -> str | None:
        """The attribute that a line starts with. Among spells, "Força 12" is a spell."""
        found = _ATTRIBUTE_LINE.match(line)
        if not found or (self.in_spells and len(found[1]) > 2):
            return None
        return attribute_named(found[1])


def _wording(heading: re.Match[str]) -> str:
    return fold(heading[0]).strip(" :-")


def _blocks(lines: list[str]) -> Iterator[list[str]]:
    block = _Block()
    has_whole_blocks = any(map(_ATTRIBUTE_LINE.match, lines))
    for line in lines:
        among_blocks = has_whole_blocks and any(block.lines[:3])
        label = None if block.headings else _label(line, among_blocks=among_blocks)
        if (end := block.end_before(line, labelled=bool(label))) is not None:
            yield block.lines[:end]
            block = _Block(block.lines[end:])
        if label:
            block.lines = [f"Name: {label}"]  # anything above the first one is the list's title
        block.add(line.partition(":")[2].strip() if label else line, labelled=bool(label))
    yield block.lines


def _holds_stats(line: str) -> bool:
    heading = heading_on(line)
    if heading and heading["name"]:
        return False
    piece = next(pieces(line[heading.end() if heading else 0 :], wrapped=True), "")
    first = next(entries(piece), None)
    if first is None or first.level is None or first.is_planned or is_title(piece):
        return False
    return not is_modifier(first, dash_gives_score=has_scores_after_dashes(line))


def _label(line: str, *, among_blocks: bool = False) -> str | None:
    """The name in "Ann: ST 11, Masonry-12".

    Whole blocks have attacks and prose with colons too, so among them it takes an attribute.
    """
    label, colon, stats = (side.strip() for side in line.partition(":"))
    is_will = fold(label) == "will" and _ATTRIBUTE.match(stats)  # a name, before other scores
    if not colon or heading_on(line) or not (is_will or _is_name(label)):
        return None
    is_attack = re.search(r"\(\d\d?\)$", label) and not _ATTRIBUTE.match(stats)  # "Bite (14)"
    if is_attack or not stats[:1].isalpha() or not _holds_stats(stats):
        return None
    first = next(entries(next(pieces(stats, wrapped=True))))
    if among_blocks:
        is_clean = attribute_named(first.title) or known_skill(first.title)
        is_more = len(re.findall(r"\d+", masked(stats))) > 1
        return label if is_clean and is_more and _ATTRIBUTE.search(stats) else None
    return label if len(first.name.split()) <= 2 or could_be_skill(first) else None
